// The guided first game. The address holds the number of the lesson on the board.

import { parameters, remember, visit } from "./address.js";
import { get } from "./api.js";
import { Board } from "./board.js";
import { Chooser } from "./chooser.js";
import { ask } from "./dialogs.js";
import { button, fill, html, panel } from "./dom.js";
import { pause } from "./motion.js";
import { scoresheet } from "./scoresheet.js";
import { dressed } from "./words.js";

export async function start(main) {
  new LessonPage(await get("lessons")).start(main, Number(parameters().lesson) - 1);
}

class LessonPage {
  #course;
  #index = 0;

  #board = new Board();
  #chooser = new Chooser(this.#board, (move) => this.#try(move));
  #lesson = html("section.panel.lesson", { "aria-live": "polite" });
  #sheet = html("div");

  constructor(course) {
    this.#course = course;
    this.#board.actions.prepend(button("Show me", () => this.#showMove(), ".quiet"));
    this.#board.actions.append(button("Leave", () => this.#leave(), ".quiet"));
  }

  start(main, index) {
    const side = html("div.side", this.#lesson, this.#sheet);
    fill(main, html("h1.unseen", "A guided game"), html("div.workspace.with-panel.lessons", this.#board.element, side));
    this.#index = index in this.#course.lessons ? index : 0;
    this.#board.show(this.#current.board);
    this.#teach();
  }

  get #current() {
    return this.#course.lessons[this.#index];
  }

  #teach() {
    const { title, text, task, sheet } = this.#current;
    const count = html("span.note", `${this.#index + 1} of ${this.#course.lessons.length}`);
    fill(this.#lesson, html("div.row", html("h2.title", title), count), html("p", dressed(text)));
    fill(this.#sheet, panel("As the piles stand", scoresheet(sheet)));
    remember({ lesson: this.#index + 1 });
    this.#board.say(task, "good");
    this.#chooser.open();
    this.#chooser.focus();
  }

  #showMove() {
    this.#chooser.suggest(this.#current.plays[0].move);
  }

  async #try(move) {
    const { task, plays: [own, reply] } = this.#current;
    if (move.text !== own.move.text) {
      this.#board.say(`That is allowed, but try this: ${task}`, "good");
      return this.#chooser.open();
    }
    this.#chooser.close();
    await this.#board.play(own, own.board, { isOwn: true });
    await pause(700);
    await this.#board.play(reply, reply.board);
    await pause(900);
    if (this.#index + 1 === this.#course.lessons.length) return this.#finish();
    this.#index += 1;
    this.#teach();
  }

  async #finish() {
    const { title, text, sheet } = this.#course.ending;
    const choice = await ask(title, [html("p", dressed(text)), scoresheet(sheet)], ["Play a real game", "Start again"]);
    if (choice === "Start again") visit("play", { lesson: 1 });
    else this.#leave();
  }

  #leave() {
    visit("play", { new: 1 });
  }
}
