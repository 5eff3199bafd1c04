// Puzzles, one after another. The address holds the seed and the rules of the one on the board.

import { parameters, remember, visit } from "./address.js";
import { get, post } from "./api.js";
import { Board } from "./board.js";
import { Chooser } from "./chooser.js";
import { report, warn } from "./dialogs.js";
import { button, field, fill, html, panel, select } from "./dom.js";
import { pause } from "./motion.js";
import { scoresheet } from "./scoresheet.js";
import { keep, setting } from "./settings.js";
import { capitalised, dressed } from "./words.js";

export function start(main) {
  return new PuzzlePage().start(main);
}

class PuzzlePage {
  #rules = parameters().rules ?? "standard";
  #puzzle = null;
  #isFirstTry = true;
  /** Counts the times that the board was set up, so that a line being played out knows when to stop. */
  #setting = 0;
  /** Resolves when no play is being shown. */
  #still = Promise.resolve();

  #board = new Board();
  #chooser = new Chooser(this.#board, (move) => this.#answer(move.text).catch(report));
  #task = html("div");
  #line = html("div");
  #sheet = html("div");
  #streak = html("p.note");

  async start(main) {
    const names = new Set(["standard", ...Object.keys((await get("options")).games), this.#rules]);
    const rules = select([...names].map((name) => [name, capitalised(name)]), this.#rules, (name) => {
      this.#rules = name;
      this.#next();
    });
    const more = panel("Puzzles", field("Rules", rules), this.#streak);
    const side = html("div.side", this.#task, this.#line, this.#sheet, more);
    fill(main, html("h1.unseen", "Puzzles"), html("div.workspace.with-panel", this.#board.element, side));
    await this.#load(parameters().seed);
  }

  #next() {
    this.#load().catch(report);
  }

  async #load(seed = null) {
    this.#puzzle = await post("puzzles", { seed, rules: this.#rules });
    this.#isFirstTry = true;
    warn("");
    remember({ seed: this.#puzzle.seed, rules: this.#rules === "standard" ? null : this.#rules });
    await this.#setUp();
  }

  async #setUp() {
    this.#setting += 1;
    await this.#still;
    const { board, sheet, task } = this.#puzzle;
    this.#board.show(board);
    this.#board.say("Find the one best move.");
    this.#chooser.open();
    fill(this.#line);
    fill(this.#sheet, panel("As the piles stand", scoresheet(sheet)));
    this.#drawTask("plain", "Your move", task, [
      button("Show the answer", () => this.#answer(null).catch(report)),
      button("Skip", () => this.#next()),
    ]);
  }

  /** Tries a move, or with `null` gives up, and plays out what follows. */
  async #answer(move) {
    const mine = this.#setting += 1;
    this.#chooser.close();
    const question = { seed: this.#puzzle.seed, rules: this.#puzzle.rules, move };
    const { is_right, verdict, plays, sheet } = await post("puzzles/answer", question).catch((error) => {
      this.#chooser.open();
      throw error;
    });
    if (mine !== this.#setting) return;
    if (this.#isFirstTry) keep("streak", is_right && move ? setting("streak") + 1 : 0);
    this.#isFirstTry = false;

    const [tone, title] = !move ? ["plain", "The answer"] : is_right ? ["good", "Solved!"] : ["bad", "Not that one"];
    this.#drawTask(tone, title, verdict, [
      !is_right && button("Try again", () => this.#setUp(), ".primary"),
      button("Next puzzle", () => this.#next(), is_right ? ".primary" : ""),
      button("Analyse it", () => visit("analyse", { position: this.#puzzle.position })),
    ]);
    const items = plays.map((play) => html("li", dressed(play.text)));
    fill(this.#line, panel(is_right ? "Best play" : "How your move turns out", html("ol.plays", items)));
    for (const [index, play] of plays.entries()) {
      for (const item of items) item.ariaCurrent = item === items[index] ? "step" : null;
      await (this.#still = this.#board.play(play, play.board, { isOwn: move && !index }));
      await pause(250);
      if (mine !== this.#setting) return;
    }
    this.#board.say(verdict, tone);
    fill(this.#sheet, panel("The score", scoresheet(sheet)));
  }

  #drawTask(tone, title, text, buttons) {
    const hadFocus = this.#task.contains(document.activeElement);
    const heading = html("h2.title.verdict", { "data-tone": tone }, title);
    fill(this.#task, html("section.panel", heading, html("p", dressed(text)), html("div.row", buttons)));
    fill(this.#streak, `Solved in a row, at the first try: ${setting("streak")}.`);
    if (hadFocus) this.#task.querySelector("button").focus({ preventScroll: true });
  }
}
