// Offers cards that may be in a hidden hand, in two taps: a rank, and then one of its cards.

import { nameOfRank, rankOf, RANKS } from "./cards.js";
import { button, enable, fill, html } from "./dom.js";

export class Picker {
  /** The cards of the rank that is open. */
  cards = [];
  element = html("div.picker", { role: "group", "aria-label": "Cards that may be held" });

  #candidates = [];
  #onOpen;

  /** `onOpen(cards, closed)` gives the buttons for the cards that come on show, in place of the `closed` ones. */
  constructor(onOpen) {
    this.#onOpen = onOpen;
  }

  /** Shows the ranks of these cards, or with none, nothing. */
  offer(candidates) {
    [this.#candidates, this.cards] = [candidates, []];
    const key = (rank) => {
      const element = button(rank, () => this.#open(rank), ".rank", { "aria-label": nameOfRank(rank) });
      enable(element, candidates.some((card) => rankOf(card) === rank));
      return element;
    };
    fill(this.element, candidates.length > 0 && html("div.ranks", RANKS.map(key)));
  }

  #open(rank) {
    const closed = this.cards;
    this.offer(this.#candidates);
    this.cards = this.#candidates.filter((card) => rankOf(card) === rank);
    const cards = this.#onOpen(this.cards, closed);
    const back = button("‹", () => this.#open(null), ".quiet.step", { "aria-label": "Another rank" });
    if (rank) fill(this.element, html("div.suits", back, cards));
    (cards[0] ?? this.element.querySelector("button")).focus({ preventScroll: true });
  }
}
