// The people of a game: their names, and the invitations that seat them at other devices.

import { isGuest, post } from "./api.js";
import { ask, report, warn } from "./dialogs.js";
import { button, field, fill, html, panel } from "./dom.js";

export const IN_TURN = ["Plays first", "Plays second", "Plays third", "Plays fourth"];

export function nameInput(value, onchange) {
  return html("input", { type: "text", value, maxlength: 30, placeholder: "Optional", autocomplete: "off", onchange });
}

/** The panel for a game with several people. */
export class People {
  #path;
  #seats = "";
  #names = html("div.names");
  #offer = html("div.invite");

  inviteButton = button("Invite", () => this.#invite().catch(report));
  element = html("div");

  constructor(path) {
    this.#path = path;
  }

  /** With `hasButton` false, the caller shows `inviteButton` elsewhere. */
  show({ people, result }, { hasButton }) {
    const here = people.filter((person) => person.is_here);
    const seats = here.map((person) => person.seat).join();
    if (people.length < 2) return;
    if (seats !== this.#seats) { // Otherwise a name that is being typed would be lost.
      this.#seats = seats;
      fill(this.#names, here.map((person, index) => this.#nameField(person, here.length > 1 && index + 1)));
      fill(this.element, panel("People", this.#names, this.#offer));
    }
    const isOffered = hasButton && !isGuest && !result;
    if (isOffered === this.#offer.contains(this.inviteButton)) return;
    fill(this.#offer, isOffered && [this.inviteButton, html("small", "Each person plays on their own device.")]);
  }

  #nameField({ seat, name }, number) {
    const rename = ({ target }) =>
      post(`${this.#path}/name`, { seat, name: target.value }).then(() => warn(""), report);
    const whose = ["Your", "First person’s", "Second person’s", "Third person’s", "Fourth person’s"][Number(number)];
    return field(`${whose} name`, nameInput(name, rename));
  }

  async #invite() {
    const { invitations, is_local, port } = await post(`${this.#path}/invite`, {});
    const how = "Let each friend scan their code, or send them its address. Whoever opens it sees that seat’s cards.";
    const content = [
      is_local ? onlyLocal(port) : html("p", how),
      invitations.map((invitation) => this.#draw(html("section.invitation"), invitation)),
      !is_local && troubleshooting(port),
    ];
    await ask("Play with friends", content, ["Close"]);
  }

  #draw(section, { seat, name, address }) {
    const box = html("input", { type: "text", readonly: true, value: address, onfocus: () => box.select() });
    const said = html("small", { role: "status" });
    const copy = () => {
      box.select();
      // The newer clipboard needs HTTPS, except at localhost.
      fill(said, document.execCommand("copy") ? "Copied." : "Copy it from the box.");
    };
    const renew = async () => {
      const { invitations } = await post(`${this.#path}/invite`, { seat });
      this.#draw(section, invitations[0]).querySelector("input").focus();
    };
    const revoke = async () => {
      await post(`${this.#path}/revoke`, { seat });
      const again = button("Make a new one", () => renew().catch(report));
      fill(section, html("div", html("h3", name), html("p", "That address no longer works. The seat waits."), again));
      again.focus();
    };
    return fill(
      section,
      html("img", { src: `api/qr-code?${new URLSearchParams({ text: address })}`, alt: `QR code for ${name}` }),
      html(
        "div",
        html("h3", name),
        field("Invitation", box),
        html("p.choices", button("Copy", copy), button("Revoke", () => revoke().catch(report)), said),
      ),
    );
  }
}

function onlyLocal(port) {
  return html(
    "p.reach",
    html("b", "Other devices cannot reach this computer yet."),
    " To let in those on your network, stop Casino with Ctrl-C, run ",
    html("code", `casino web --host 0.0.0.0 --port ${port}`),
    " and press Invite again. The game is kept.",
  );
}

function troubleshooting(port) {
  return html(
    "details",
    html("summary", "If the address does not open"),
    html(
      "p",
      `Put both devices on the same Wi-Fi, and not on a guest network. Let this computer’s firewall admit port ${port}. `,
      "If this computer is on several networks, start Casino with ",
      html("code", "--host"),
      " and its address on the right one.",
    ),
  );
}
