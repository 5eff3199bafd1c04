// Shows a round: the seats, their hands and piles, and the table. It draws what the server sends, and decides nothing.

import { cardBack, cardButton } from "./cards.js";
import { enable, fill, html } from "./dom.js";
import { fitCards } from "./fit.js";
import { fly, flyCopy, isStill, pause } from "./motion.js";
import { Picker } from "./picker.js";
import { capitalised, countOf, dressed } from "./words.js";

const box = (element) => element.getBoundingClientRect();

export class Board {
  /** What is on show, as the server sent it. */
  state = null;
  /** The button of each card on show. A card keeps its button as it moves, and so keeps the focus. */
  cards = new Map();
  /** It is called with `null` when the picker shows other cards. */
  onCard = (_card) => {};
  /** It offers the state's `candidates`, if it has any. */
  picker = new Picker((cards, closed) => {
    for (const card of closed) this.cards.delete(card);
    const buttons = cards.map((card) => this.#card(card));
    this.onCard(null);
    return buttons;
  });

  #seats = [];
  #said = { text: "", tone: "plain" };
  #captionText = "";
  #rivals = html("div.rivals");
  #near = html("div.near");
  #stock = html("div.stock");
  #table = html("div.table", { role: "group", "aria-label": "Table" });
  #caption = html("p.caption", { role: "status" });
  #banner = html("p.banner", { "aria-hidden": "true" });

  actions = html("div.actions");
  element = html(
    "section.felt",
    { "aria-label": "Board" },
    [this.#rivals, this.#stock, this.#table, this.#caption, this.#near, this.actions, this.#banner],
  );

  constructor() {
    new ResizeObserver(() => fitCards(this.#table)).observe(this.#table);
  }

  say(text, tone = "plain") {
    this.#said = { text, tone };
    this.complain(null);
  }

  /** Shows a refusal in place of what was said, until that is brought back with `null`. */
  complain(message) {
    const { text, tone } = message ? { text: message, tone: "bad" } : this.#said;
    if (text === this.#captionText) return; // A screen reader would read it out again.
    this.#captionText = text;
    fill(this.#caption, html("span", dressed(text))).dataset.tone = tone;
  }

  /** Outlines the cards of a move, or with `null` none. */
  mark(move) {
    for (const [card, button] of this.cards) {
      button.classList.toggle("marked", card === move?.card || Boolean(move?.cards.includes(card)));
    }
  }

  /** Draws a state. Cards glide to their new places, and `destination(card)` is the seat that wins one that goes. */
  async show(state, destination = (_card) => null) {
    const focused = this.element.querySelector(":focus");
    const before = new Map([...this.cards].map(([card, { firstChild }]) => [card, [firstChild, box(firstChild)]]));
    this.#draw(state);
    focused?.focus({ preventScroll: true });
    if (isStill()) return;

    const flights = [];
    let dealt = 0;
    for (const [card, { firstChild: face }] of this.cards) {
      const from = before.get(card)?.[1];
      flights.push(fly(face, from ?? box(this.#stock.firstChild), box(face), { delay: from ? 0 : 12 * dealt++ }));
    }
    for (const [card, [face, from]] of before) {
      const seat = this.cards.has(card) ? null : this.#seats[destination(card)];
      if (seat) flights.push(flyCopy(face, from, box(seat.querySelector(".pile"))));
    }
    await Promise.all(flights);
  }

  /** Shows a play happening, and then the state after it. `isOwn` spares the wait for a move that the user knows. */
  async play({ seat, move, text, news, headline, leftovers, leftovers_to }, after, { isOwn = false } = {}) {
    const played = this.cards.get(move.card) ?? this.#turnUp(seat, move.card);
    this.say(text);
    this.mark(move);
    if (!isOwn) await pause(move.cards.length ? 1100 : 650);
    if (move.kind === "capture" && !isStill()) {
      const { x, y, width } = box(this.cards.get(move.cards[0]).firstChild);
      const onTop = { x: x + width / 5, y: y + width / 4, width };
      await fly(played.firstChild, box(played.firstChild), onTop, { fill: "forwards" });
    }
    await this.show(after, (card) => {
      if (move.kind === "capture" && (card === move.card || move.cards.includes(card))) return seat;
      return leftovers.includes(card) ? leftovers_to : null;
    });
    if (news.length) this.say([`${text}.`, ...news].join(" "));
    if (headline) await this.#announce(headline);
  }

  async #announce(text) {
    this.#banner.textContent = text;
    await pause(1200);
    this.#banner.textContent = "";
  }

  /** Puts a card of a hidden hand face up. */
  #turnUp(seat, card) {
    this.#seats[seat].querySelector(".hand > .back")?.remove();
    return this.#seats[seat].querySelector(".hand").appendChild(this.#card(card));
  }

  #draw(state) {
    this.state = state;
    const kept = this.cards;
    this.cards = new Map();
    const card = (code) => this.#card(code, kept.get(code));

    this.#seats = state.seats.map((seat, number) => seatElement(seat, number === state.turn, card));
    const [near, ...rivals] = this.#seats.map((_, step) => this.#seats[(state.near + step) % this.#seats.length]);
    this.picker.offer(state.candidates ?? []);
    fill(this.#near, this.picker.element, near);
    fill(this.#rivals, rivals).dataset.count = rivals.length;
    fill(this.#table, state.loose.map(card), state.builds.map((build) => buildElement(build, state, card)));
    fill(this.#stock, cardBack(), state.notes.map((note) => html("span.chip", capitalised(note))));
    this.#stock.classList.toggle("last", state.is_last_deal);
    fitCards(this.#table);
  }

  #card(card, button = cardButton(card, () => this.onCard(card))) {
    const face = button.firstChild;
    for (const animation of face.getAnimations()) animation.cancel();
    button.classList.remove("marked");
    enable(button, false);
    face.dataset.counts = this.state.counts[card] ?? "";
    this.cards.set(card, button);
    return button;
  }
}

function seatElement({ name, hand, hand_size, pile_size, score, is_partner }, isToMove, card) {
  const hidden = { role: "img", "aria-label": countOf(hand_size, "hidden card") };
  const pile = { role: "img", "aria-label": `${countOf(pile_size, "card")} won` };
  return html(
    `div.seat${isToMove ? ".to-move" : ""}${hand ? ".open" : ""}${is_partner ? ".partner" : ""}`,
    { role: "group", "aria-label": is_partner ? `${name}, the partner` : name },
    html("div.player", html("span.name", name), score !== null && html("span.score", { title: "Score" }, score)),
    hand ? html("div.hand", hand.map(card)) : html("div.hand", hidden, Array.from({ length: hand_size }, cardBack)),
    html("div.pile", pile, pile_size > 0 && cardBack(), html("span.size", pile_size)),
  );
}

function buildElement({ cards, value, owner, kind }, state, card) {
  const { name } = state.seats[owner];
  return html(
    `div.build.${kind}${owner === state.near ? ".own" : ""}`,
    { role: "group", "aria-label": `A ${kind} build of ${value}, owned by ${name}` },
    cards.map(card),
    html(
      "span.tag",
      { "aria-hidden": "true" },
      html("b", kind === "multiple" ? `${value}s` : value),
      html("span", name),
    ),
  );
}
