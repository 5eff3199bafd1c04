// Sets up a position by placing cards. It only writes the notation: the server says whether that is a position.

import { post, refusalsTo } from "./api.js";
import { cardButton, PACK } from "./cards.js";
import { button, enable, field, fill, html, panel, select } from "./dom.js";
import { focusNeighbour } from "./keys.js";

const BLANK = { hands: [[], []], piles: [[], []], loose: [], builds: [], stock: [], turn: 0, last: null, more: {} };
const MORE = { rules: "House rules", sweeps: "Sweeps, as 1 / 0", pot: "Pot, as cards=1" };

/** Takes over `main`, starting from a position's fields. Resolves to the new position's text, or `null` to cancel. */
export function editPosition(main, fields) {
  return new Promise((resolve) => new Editor(main, fields ?? BLANK, resolve));
}

const player = (seat) => `Player ${"ABCD"[seat]}`;

function notation({ hands, piles, loose, builds, stock, turn, last, more }) {
  const bySeat = (lists) => lists.map((cards) => cards.join(" ") || "-").join(" / ");
  const build = ({ cards, value, owner }) => `[${cards.join(" ")}${value ? ` =${value}` : ""} @${owner}]`;
  const table = [...loose, ...builds.filter(({ cards }) => cards.length).map(build)].join(" ");
  const fields = { hands: bySeat(hands), table, turn, stock: stock.join(" "), piles: bySeat(piles), last, ...more };
  return Object.entries(fields).filter(([, value]) => (value ?? "") !== "").map((pair) => pair.join(": ")).join("; ");
}

class Editor {
  #fields;
  /** The list of cards that a card of the pack goes to. */
  #target;
  #checking = new AbortController();

  #buttons = new Map(PACK.map((card) => [card, cardButton(card, () => this.#place(card))]));
  #pack = html("div.pack", { role: "group", "aria-label": "Pack" });
  #places = html("div.places");
  #details = html("div.details");
  #verdict = html("p.verdict", { role: "status" });
  #done;

  constructor(main, fields, resolve) {
    this.#done = button("Solve", () => resolve(notation(this.#fields)), ".primary");
    const tools = html(
      "div.row",
      button("Clear", () => this.#reset(BLANK)),
      button("Add a build", () => this.#addBuild()),
      button("Place all the rest", () => this.#placeRest()),
    );
    const help = html("p.note", "Choose a place, then the cards that go there. A placed card goes back when chosen.");
    const finish = html("div.start", this.#verdict, button("Cancel", () => resolve(null)), this.#done);
    const side = html(
      "div.side",
      panel("The pack", help, this.#pack, tools),
      panel("The round", this.#details),
      finish,
    );
    const felt = html("section.felt.editing", { "aria-label": "Places" }, this.#places);
    fill(main, html("h1.unseen", "Place cards"), html("div.workspace.editor", felt, side));
    for (const area of [this.#pack, felt]) {
      area.addEventListener("keydown", (event) => event.target.matches("button") && focusNeighbour(event, area));
    }
    this.#reset(fields);
    this.#places.querySelector("button").focus();
  }

  get #lists() {
    const { hands, piles, loose, builds, stock } = this.#fields;
    return [...hands, ...piles, loose, stock, ...builds.map((build) => build.cards)];
  }

  #reset(fields) {
    this.#fields = structuredClone(fields);
    this.#target = this.#fields.hands[0];
    this.#drawDetails();
    this.#drawPlaces();
  }

  #place(card) {
    const list = this.#lists.find((cards) => cards.includes(card));
    const neighbour = this.#buttons.get(card).parentNode.nextSibling?.firstChild;
    if (list) list.splice(list.indexOf(card), 1);
    else this.#target.push(card);
    this.#drawCards();
    (list || !neighbour ? this.#buttons.get(card) : neighbour).focus({ preventScroll: true });
  }

  #placeRest() {
    const placed = this.#lists.flat();
    this.#target.push(...PACK.filter((card) => !placed.includes(card)));
    this.#drawCards();
  }

  #addBuild() {
    this.#target = [];
    this.#fields.builds.push({ cards: this.#target, value: "", owner: 0 });
    this.#drawPlaces();
  }

  #resize(players) {
    const resized = (lists) => Array.from({ length: players }, (_, seat) => lists[seat] ?? []);
    const { hands, piles, builds } = this.#fields;
    const kept = builds.filter(({ owner }) => owner < players);
    this.#reset({ ...this.#fields, hands: resized(hands), piles: resized(piles), builds: kept, turn: 0, last: null });
    this.#details.querySelector("select").focus();
  }

  /** A control for one of an object's values: a list of options, or else a text box. */
  #control(label, object, key, options) {
    const set = (value) => {
      object[key] = value;
      this.#check();
    };
    const oninput = (event) => set(event.target.value.trim());
    return field(label, options ? select(options, object[key], set) : html("input", { value: object[key], oninput }));
  }

  get #seats() {
    return this.#fields.hands.map((_, seat) => [seat, player(seat)]);
  }

  #drawDetails() {
    const counts = [2, 3, 4].map((count) => [count, count]);
    fill(
      this.#details,
      field("Seats", select(counts, this.#fields.hands.length, (count) => this.#resize(count))),
      this.#control("To move", this.#fields, "turn", this.#seats),
      this.#control("Captured last", this.#fields, "last", [[null, "Not said"], ...this.#seats]),
      Object.entries(MORE).map(([key, label]) => this.#control(label, this.#fields.more, key)),
    );
  }

  /** Where each list of cards is shown. */
  #holders = new Map();

  #drawPlaces() {
    const { hands, piles, loose, builds, stock } = this.#fields;
    this.#holders.clear();
    const place = (name, cards, style = "", controls = null) => {
      const choose = () => {
        this.#target = cards;
        this.#drawCards();
      };
      const chooser = button(name, choose, ".quiet");
      const holder = html("div.held", { onclick: (event) => event.target === holder && choose() });
      this.#holders.set(cards, { chooser, holder });
      return html(
        `div.place${style}`,
        { role: "group", "aria-label": name },
        html("div.row", chooser, controls),
        holder,
      );
    };
    // The notation numbers the seats, so each is announced both ways.
    const ofSeat = (what, style) => (cards, seat) => {
      const element = place(`${player(seat)}’s ${what}`, cards, style);
      element.querySelector("button").ariaLabel = `${player(seat)}’s ${what} (Seat ${seat}’s ${what})`;
      return element;
    };
    const about = (
      build,
    ) => [this.#control("Value", build, "value"), this.#control("Owner", build, "owner", this.#seats)];
    fill(
      this.#places,
      hands.map(ofSeat("hand", "")),
      place("Table", loose, ".wide"),
      builds.map((build, index) => place(`Build ${String.fromCharCode(65 + index)}`, build.cards, "", about(build))),
      place("Stock, top first", stock, ".wide.small"),
      piles.map(ofSeat("pile", ".small")),
    );
    this.#drawCards();
  }

  #drawCards() {
    fill(this.#pack, PACK.map((card) => html("span.slot", this.#buttons.get(card))));
    for (const [cards, { chooser, holder }] of this.#holders) {
      chooser.ariaPressed = String(cards === this.#target);
      fill(holder, cards.map((card) => this.#buttons.get(card)));
    }
    this.#check();
  }

  #check() {
    const say = (text, tone) => {
      fill(this.#verdict, text).dataset.tone = tone;
      enable(this.#done, tone === "plain");
    };
    this.#checking.abort();
    this.#checking = new AbortController();
    enable(this.#done, false);
    post("analysis", { position: notation(this.#fields) }, this.#checking.signal)
      .then(({ notes }) => say(notes.join(" "), "plain"), refusalsTo((message) => say(message, "bad")));
  }
}
