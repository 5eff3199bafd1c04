// The analysis board. The address holds all of its state: a position, a line of moves from it, and how far along.

import { parameters, remember, visit } from "./address.js";
import { post, refusalsTo } from "./api.js";
import { Board } from "./board.js";
import { Chooser } from "./chooser.js";
import { button, enable, field, filePicker, fill, html, panel, select } from "./dom.js";
import { editPosition } from "./editor.js";
import { Evaluation } from "./evaluation.js";
import { onKeys } from "./keys.js";
import { scoresheet } from "./scoresheet.js";
import { dressed } from "./words.js";

export function start(main) {
  return new AnalysisPage(main).start();
}

function fromAddress() {
  const { position = "", line = "", at, scores = "", seat } = parameters();
  const moves = line ? line.split(",") : [];
  return { position, scores, line: moves, at: Number(at ?? moves.length), seat: seat ? Number(seat) : null };
}

class AnalysisPage {
  #main;
  /** What was last asked for, and the server's answer to it. */
  #question = null;
  #answer = null;
  #asking = new AbortController();
  /** Whether the game score is the user's own, and did not just come with a position. */
  #isScoreTyped = Boolean(parameters().scores);

  #board = new Board();
  #chooser = new Chooser(this.#board, (move) => this.#follow([move.text], 1));
  #evaluation = new Evaluation(this.#board, (moves, count) => this.#follow(moves, count));
  #back = button("‹", () => this.#step(this.#question.at - 1), ".quiet.step", { "aria-label": "Back" });
  #forward = button("›", () => this.#next(), ".quiet.step", { "aria-label": "Forward" });
  #seat = button("Take a seat", () => this.#playOn());
  #text = html("textarea", { id: "position", rows: 2, spellcheck: "false", autocapitalize: "off" });
  #scores = html("input", { placeholder: "none", size: 5 });
  #problem = html("p.verdict", { role: "status", "data-tone": "bad" });
  #eyes = html("div");
  #line = html("div");
  #sheet = html("div");
  #page;

  constructor(main) {
    this.#main = main;
    this.#board.actions.prepend(this.#back);
    this.#board.actions.append(this.#forward);
    const onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      if (event.target === this.#text) this.#setUp(this.#text.value);
      else this.#go({});
    };
    for (const input of [this.#text, this.#scores]) input.addEventListener("keydown", onkeydown);
    this.#scores.addEventListener("input", () => this.#isScoreTyped = this.#scores.value.trim() !== "");
    const setUp = html(
      "section.panel.set-up",
      html("div.field", html("label", { for: "position" }, "Position"), this.#text),
      this.#problem,
      html(
        "div.row",
        button("Place cards", () => this.#edit()),
        filePicker("Open a file", (file) => this.#upload(file)),
        this.#seat,
        field("Game score", this.#scores),
        this.#eyes,
      ),
    );
    const side = html("div.side", this.#evaluation.element, this.#line, this.#sheet);
    this.#page = [
      html("h1.unseen", "Analyse"),
      html("div.workspace.with-panel.analysis", this.#board.element, side, setUp),
    ];
    onKeys(this.#board.element, { ArrowLeft: () => this.#back.click(), ArrowRight: () => this.#forward.click() });
    addEventListener("popstate", () => this.#go(fromAddress(), { isRemembered: true }));
  }

  async start() {
    const asked = fromAddress();
    await this.#go(asked, { isRemembered: true });
    if (this.#answer) return;
    const problem = this.#problem.textContent;
    await this.#go({ position: "", scores: "", line: [], at: 0, seat: null }, { isRemembered: true });
    fill(this.#main, this.#page);
    this.#text.value = asked.position;
    fill(this.#problem, problem);
  }

  #refused = refusalsTo((message) => fill(this.#problem, message));

  /** Puts a new position on the board. A score that came with the old one goes with it. */
  #setUp(position, scores = this.#isScoreTyped ? this.#scores.value : "") {
    return this.#go({ position, scores, line: [], at: 0, seat: null });
  }

  #step(at) {
    return this.#go({ at });
  }

  /** Goes on along the line or, at its end, along the best one. */
  #next() {
    const { line, at } = this.#question;
    if (at < line.length) this.#step(at + 1);
    else if (this.#evaluation.bestLine.length) this.#follow(this.#evaluation.bestLine, 1);
  }

  /** Puts moves in place of the rest of the line, and steps through `count` of them. */
  #follow(moves, count) {
    const { line, at } = this.#question;
    const isOnLine = moves.every((move, index) => move === line[at + index]);
    return this.#go({ line: isOnLine ? line : [...line.slice(0, at), ...moves], at: at + count });
  }

  async #go(changes, { isRemembered = false } = {}) {
    this.#asking.abort();
    const { signal } = this.#asking = new AbortController();
    const question = { ...this.#question, scores: this.#scores.value, ...changes };
    const answer = await post("analysis", question, signal).catch(this.#refused);
    if (!answer) return;

    const isNew = answer.root !== this.#answer?.root;
    const isNextPlay = !isNew && question.at === this.#question.at + 1;
    const { root: position, scores, line, at } = answer;
    [this.#question, this.#answer] = [{ ...question, position, scores, line, at }, answer];
    const address = { ...this.#question, line: line.join(","), at: at === line.length ? null : at };
    if (!isRemembered) remember(address, { isStep: isNew });

    if (!this.#board.element.isConnected) fill(this.#main, this.#page);
    this.#drawSide();
    this.#evaluation.start(this.#question, answer);
    this.#board.show(answer.board, () => isNextPlay ? answer.play.seat : null);
    this.#board.say(
      [answer.play && `${answer.play.text}.`, ...answer.play?.news ?? [], answer.prompt].join(" ").trim(),
    );
    this.#chooser.open();
  }

  #drawSide() {
    const { text, scores, notes, board, sheet, is_view } = this.#answer;
    const { line, at, seat } = this.#question;
    this.#text.value = text;
    this.#scores.value = scores;
    fill(this.#problem);
    this.#seat.hidden = is_view || board.turn === null;
    enable(this.#back, at > 0);
    enable(this.#forward, at < line.length || board.turn !== null);

    const hadFocus = this.#eyes.contains(document.activeElement);
    const eyes = [[null, "Every card"], ...board.seats.map(({ name }, number) => [number, `${name}’s view`])];
    const list = select(eyes, seat, (seat) => this.#go({ seat }));
    fill(this.#eyes, !is_view && field("Show", list));
    if (hadFocus) list.focus();

    const step = (label, index) =>
      html("li", button(dressed(label), () => this.#step(index), ".move", { "aria-current": index === at && "step" }));
    fill(this.#line, line.length > 0 && panel("Line", html("ol.line", ["Start", ...line].map(step))));
    const assumed = notes.length > 0 && html("p.note", notes.join(" "));
    const title = board.turn === null ? "The score" : "As the piles stand";
    fill(this.#sheet, panel(title, scoresheet(sheet), assumed));
  }

  async #edit() {
    this.#evaluation.stop();
    const position = await editPosition(this.#main, this.#answer.fields);
    await (position ? this.#setUp(position, this.#scores.value) : this.#go({}));
  }

  #upload(file) {
    post("positions", file).then((found) => this.#setUp(found.text), this.#refused);
  }

  /** Starts a game from the position on the board, with the user in the seat to move. */
  #playOn() {
    post("games", { start: this.#answer.text, scores: this.#scores.value }).then(
      ({ id }) => visit("play", { game: id }),
      this.#refused,
    );
  }
}
