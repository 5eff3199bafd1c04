// Puts a move together on a board: a card of the hand, table cards, then an action. The server says where each can lead.

import { post, refusalsTo } from "./api.js";
import { enable, fill, html } from "./dom.js";
import { focusNeighbour, onKeys, usesKeyboard } from "./keys.js";

const NOTHING = { moves: [], addable: [], refusals: {}, dead_end: null };

export class Chooser {
  #board;
  #onMove;
  #isOpen = false;
  #card = null;
  #cards = [];
  #choice = NOTHING;
  /** Resolves once `#choice` is that of the cards chosen. */
  #answered = Promise.resolve();
  #asking = new AbortController();

  #capture = this.#action("Capture", () => this.#act("capture"));
  #builds = html("span.builds");
  #trail = this.#action("Trail", () => this.#act("trail"));

  constructor(board, onMove) {
    this.#board = board;
    this.#onMove = onMove;
    board.onCard = (card) => this.#toggle(card);
    fill(board.actions, this.#capture, this.#builds, this.#trail);
    board.element.addEventListener("keydown", (event) => focusNeighbour(event, board.element));
    // A click leaves no focus behind, so that the arrows still step through a line or a game.
    board.element.addEventListener(
      "click",
      (event) => event.pointerType === "mouse" && event.target.closest("button")?.blur(),
    );
    onKeys(board.element, {
      ...Object.fromEntries([1, 2, 3, 4].map((key) => [key, () => this.#press(this.#hand[key - 1])])),
      a: () => this.#card && this.#choose(this.#card, this.#cards, { fill: true }),
      c: () => this.#act("capture"),
      b: () => this.#act("build"),
      t: () => this.#act("trail"),
      Escape: () => this.#isOpen && this.#choose(null, []),
    });
    this.#draw();
  }

  /** Lets the user choose, if the board's state has a hand to play from. */
  open() {
    this.#isOpen = this.#board.state.view !== null;
    this.#choose(null, []);
  }

  close() {
    this.#isOpen = false;
    this.#choose(null, []);
  }

  /** Chooses a move's cards, and leaves the action to the user. */
  suggest(move) {
    if (this.#isOpen) this.#choose(move.card, move.cards);
  }

  /** After a move, the keyboard goes on from the hand, or from a button that must be pressed first. */
  focus() {
    if (!usesKeyboard || !document.activeElement.matches("body, .action, .felt .card")) return;
    this.#board.element.querySelector(".between .primary, .picker button, .to-move .card")?.focus({
      preventScroll: true,
    });
  }

  /** The cards chosen so far, as `suggest` takes them, or `null`. */
  get chosen() {
    return this.#card && { card: this.#card, cards: this.#cards };
  }

  get #hand() {
    const { state, picker } = this.#board;
    return this.#isOpen ? state.seats[state.turn].hand ?? picker.cards : [];
  }

  get #table() {
    const { state } = this.#board;
    return this.#isOpen ? [...state.loose.map((card) => [card]), ...state.builds.map((build) => build.cards)] : [];
  }

  /** The arrows go on from the card that a key has chosen. */
  #press(card) {
    this.#board.cards.get(card)?.focus({ preventScroll: true });
    this.#toggle(card);
  }

  #toggle(card) {
    const whole = this.#table.find((cards) => cards.includes(card));
    if (whole) {
      const others = this.#cards.filter((each) => !whole.includes(each));
      this.#choose(this.#card, this.#cards.includes(card) ? others : [...others, ...whole]);
    } else if (card === null || this.#hand.includes(card)) {
      this.#choose(card === this.#card ? null : card, this.#card ? [] : this.#cards);
    }
  }

  #choose(card, cards, options = {}) {
    this.#asking.abort();
    this.#asking = new AbortController();
    [this.#card, this.#cards, this.#choice] = [card, cards, { ...this.#choice, moves: [] }];
    if (!card) this.#choice = NOTHING;
    this.#draw();
    if (!card) return this.#board.complain(null);
    const question = { view: this.#board.state.view, card, cards, ...options };
    this.#answered = post("choice", question, this.#asking.signal).then((choice) => {
      [this.#cards, this.#choice] = [choice.cards, choice];
      this.#draw();
      this.#board.complain(choice.dead_end);
    }, refusalsTo((message) => this.#board.complain(message)));
  }

  async #act(kind, value) {
    await this.#answered;
    if (!this.#isOpen) return;
    const move = this.#choice.moves.find((each) => each.kind === kind && (!value || each.value === value));
    if (move) this.#onMove(move);
    else this.#board.complain(this.#choice.refusals[kind] ?? "Choose a card from your hand first.");
  }

  /** Unlike other buttons, one that is not lit still answers, with the reason. */
  #action(label, onclick) {
    return html("button.action", { type: "button", "aria-disabled": "true", onclick }, label);
  }

  #draw() {
    const { moves, addable } = this.#choice;
    const builds = moves.filter((move) => move.kind === "build");
    const lit = builds.map(({ value }) => this.#action(`Build ${value}`, () => this.#act("build", value)));
    for (const button of lit) enable(button, true);
    const unlit = this.#board.state?.has_builds && this.#action("Build", () => this.#act("build"));
    fill(this.#builds, lit.length ? lit : unlit);
    enable(this.#capture, moves.some((move) => move.kind === "capture"));
    enable(this.#trail, moves.some((move) => move.kind === "trail"));

    for (const [card, button] of this.#board.cards) {
      const isHeld = this.#hand.includes(card);
      const isInPlay = isHeld || this.#table.some((cards) => cards.includes(card));
      const isChosen = card === this.#card || this.#cards.includes(card);
      const fits = addable.includes(card);
      const isOut = isHeld ? !this.#board.state.playable.includes(card) : isInPlay && this.#choice !== NOTHING && !fits;
      enable(button, isInPlay);
      button.ariaPressed = String(isChosen);
      button.ariaDescription = fits ? "fits" : null;
      button.classList.toggle("lit", fits);
      button.classList.toggle("dim", isOut && !isChosen);
    }
  }
}
