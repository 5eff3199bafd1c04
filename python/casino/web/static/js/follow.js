// Keeps the record of a game with real cards. The server says what it needs next: a table, a hand or a play.

import { parameters, visit } from "./address.js";
import { get, post } from "./api.js";
import { Board } from "./board.js";
import { PACK } from "./cards.js";
import { Chooser } from "./chooser.js";
import { ask, report, showRules, warn } from "./dialogs.js";
import { button, enable, field, fill, html, panel } from "./dom.js";
import { IN_TURN, nameInput } from "./friends.js";
import { onKeys } from "./keys.js";
import { recordButtons } from "./records.js";
import { rulesForm, seatCounts, STANDARD } from "./rules-form.js";
import { gamePath, savedGames } from "./saved-games.js";
import { logItems, scoresheet } from "./scoresheet.js";
import { keep, setting } from "./settings.js";
import { dressed, percent } from "./words.js";

const TABLE_SIZE = 4;
/** A rank with less chance than this of being held is not listed. */
const LIKELY = 0.05;

export async function start(main) {
  const { game } = parameters();
  const path = `records/${encodeURIComponent(game)}`;
  const state = game && await get(path).catch(report);
  if (state) new FollowPage(game, path).start(main, state);
  else fill(main, await followForm());
}

async function followForm() {
  const chosen = { seats: ["", ""], ...STANDARD, ...setting("newRecord") };
  const names = html("div.seat-fields");
  const nameField = (name, seat) =>
    field(IN_TURN[seat], nameInput(name, ({ target }) => chosen.seats[seat] = target.value));
  const resize = (count) => {
    chosen.seats = Array.from({ length: count }, (_, seat) => chosen.seats[seat] ?? "");
    fill(names, chosen.seats.map(nameField));
  };
  resize(chosen.seats.length);
  const who = [seatCounts(chosen, resize), names, html("p.note", "Give their names. The last one deals first.")];
  const form = rulesForm(await get("options"), chosen, who, "Start following", async (rules) => {
    keep("newRecord", chosen);
    visit("follow", { game: (await post("records", { names: chosen.seats, rules })).id });
  });
  const about = "Play with real cards, and tap each play here. It keeps the score, and gives advice only if you ask.";
  const welcome = html("section.welcome", html("div", html("h1", "Follow a real game"), html("p", about)));
  const unfinished = await savedGames("follow", (game) => game.is_record && !game.is_over);
  return html("div.lobby", welcome, form, unfinished && panel("Or go on with", unfinished));
}

class FollowPage {
  #id;
  #path;
  #state;
  #isBusy = false;
  /** While cards are being named: `prompt`, `count`, `candidates`, the `cards` so far, and the `line` that they end. */
  #naming = null;

  #board = new Board();
  #chooser = new Chooser(this.#board, (move) => this.#send("enter", move.text));
  #chooseCard = this.#board.onCard;
  #hintButton = button("Hint", () => this.#hint().catch(report), ".quiet");
  #undoButton = button("Undo", () => this.#undo(), ".quiet");
  #between = html("div.between");
  #score = html("div");
  #log = html("ol.log", { tabindex: 0, "aria-label": "This round’s moves" });
  #typed = html("input", { type: "text", placeholder: "8S takes A 7", autocapitalize: "off", autocomplete: "off" });

  constructor(id, path) {
    [this.#id, this.#path] = [id, path];
    this.#board.onCard = (card) => this.#naming ? this.#name(card) : this.#chooseCard(card);
    this.#board.actions.prepend(this.#hintButton);
    this.#board.actions.append(this.#undoButton, this.#between);
    onKeys(this.#board.element, { h: () => this.#hintButton.click(), u: () => this.#undoButton.click() });
  }

  start(main, state) {
    const onsubmit = async (event) => {
      event.preventDefault();
      if (await this.#send("enter", this.#typed.value)) this.#typed.value = "";
    };
    const controls = [
      html("form", { onsubmit }, field("Or type any line of the record", this.#typed)),
      html(
        "div.row",
        button("Review", () => this.#review()),
        button("Rules", () => showRules(state.rules)),
        button("New game", () => visit("follow")),
      ),
      recordButtons(gamePath(this.#id)),
    ];
    const side = html("div.side", this.#score, panel("Moves", this.#log), panel("Game", controls));
    fill(main, html("h1.unseen", "Follow"), html("div.workspace", this.#board.element, side));
    this.#present(state);
  }

  /** Resolves to whether the server took it. */
  async #send(action, line) {
    if (this.#isBusy) return false;
    this.#isBusy = true;
    const before = this.#state;
    const state = await post(`${this.#path}/${action}`, { version: before.version, line }).catch(report);
    this.#isBusy = false;
    if (state) warn("");
    this.#present(state ?? before);
    if (state && action === "enter" && before.needs === "play" && state.needs !== "play") this.#endRound();
    return Boolean(state);
  }

  #present(state) {
    const { needs, prompt, hand, sheet, rounds, log } = this.#state = state;
    const title = needs === "play" ? `Round ${rounds}, as the piles stand` : `Round ${rounds}`;
    fill(this.#score, rounds > 0 && panel(title, scoresheet(sheet)));
    fill(this.#log, logItems(log)).scrollTop = this.#log.scrollHeight;
    if (needs === "table") this.#askFor({ prompt, count: TABLE_SIZE, candidates: PACK, line: "table:", cards: [] });
    else if (!hand) this.#awaitPlay();
    else if (hand.seat === null) this.#askWhose();
    else this.#askForHand(hand.seat, hand.cards);
  }

  #awaitPlay() {
    const { needs, prompt, board } = this.#state;
    const review = needs === "over" && button("Review this game", () => this.#review(), ".primary");
    const asked = { play: `${prompt}: which card?`, scores: `${prompt}: type them below.` };
    this.#draw(board, asked[needs] ?? prompt, review);
    this.#chooser.open();
  }

  #askWhose() {
    const { board } = this.#state;
    const whose = ({ name }, seat) => button(name, () => this.#askForHand(seat), ".primary");
    const buttons = [board.seats.map(whose), button("Nobody’s", () => this.#awaitPlay(), ".primary")];
    this.#draw(
      { ...board, candidates: [] },
      "Whose cards can you see? Advice needs them, but the score does not.",
      buttons,
    );
  }

  /** With a `count` below the hand's size, only the cards that were drawn are named. */
  #askForHand(seat, count = this.#state.board.seats[seat].hand_size) {
    const { name, hand_size } = this.#state.board.seats[seat];
    const [prompt, line] = count < hand_size ? [`${name} draws`, ""] : [`${name} holds`, `${seat} holds`];
    this.#askFor({ prompt, count, candidates: this.#state.candidates[seat], line, cards: [] });
  }

  #askFor(naming) {
    const { prompt, count, candidates, cards } = naming;
    const isTable = this.#state.needs === "table";
    const board = { ...this.#state.board, candidates: candidates.filter((card) => !cards.includes(card)) };
    const text = `${prompt}: ${
      cards.length ? `${cards.join(" ")}, and ${count - cards.length} more.` : "tap each one."
    }`;
    const skip = !isTable && button("Skip", () => this.#awaitPlay(), ".quiet");
    this.#draw(isTable ? { ...board, loose: cards, builds: [] } : board, text, skip, naming);
  }

  #name(card) {
    const { count, line, cards } = this.#naming;
    if (!this.#board.picker.cards.includes(card)) {
      for (const each of this.#board.picker.cards) enable(this.#board.cards.get(each), true);
    } else if (cards.push(card) < count) this.#askFor(this.#naming);
    else this.#send("enter", `${line} ${cards.join(" ")}`);
  }

  #draw(board, prompt, buttons, naming = null) {
    const { needs, news, rounds } = this.#state;
    this.#naming = naming;
    this.#board.show(board);
    this.#chooser.close();
    this.#board.element.classList.toggle("looking", naming !== null);
    this.#board.say([...news.map((text) => text.replace(/[^.!]$/, "$&.")), prompt].join(" "));
    fill(this.#between, buttons);
    this.#hintButton.hidden = needs !== "play" || Boolean(buttons);
    enable(this.#undoButton, rounds > 0 || naming?.cards.length > 0);
    this.#chooser.focus();
  }

  #undo() {
    if (this.#naming?.cards.pop()) this.#askFor(this.#naming);
    else this.#send("undo");
  }

  async #hint() {
    const { advice, move, others } = await post(`${this.#path}/hint`, {});
    if (!others) return this.#askForHand(this.#state.board.turn);
    const chance = ([rank, chance]) => chance >= LIKELY && html("li", html("b", rank), " ", percent(chance));
    const likely = (
      { name, ranks },
    ) => [html("h3", `${name} may hold, likeliest first`), html("ul.chances", ranks.map(chance))];
    await ask("Hint", [advice.map((text) => html("p", dressed(text.replace("Hint: ", "")))), others.map(likely)], [
      "Close",
    ]);
    if (move) this.#chooser.suggest(move);
  }

  async #endRound() {
    const { needs, prompt, rounds, sheet } = this.#state;
    const [title, goOn] = needs === "over" ? [prompt, "Close"] : [`Round ${rounds} is over`, "Next round"];
    if (await ask(title, scoresheet(sheet), [goOn, "Review this game"]) === "Review this game") this.#review();
  }

  #review() {
    visit("review", { game: this.#id, seat: this.#state.board.near });
  }
}
