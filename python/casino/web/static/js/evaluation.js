// What the moves on the analysis board are worth: exactly, as the solver finds out, or by one seat's view.

import { refusalsTo, stream } from "./api.js";
import { button, fill, html } from "./dom.js";
import { countOf, dressed, percent, signed } from "./words.js";

const OUTCOMES = { 1: "wins the game", 0: "the game goes on", "-1": "loses the game" };

export class Evaluation {
  /** The moves of optimal play from the position, once they are known. */
  bestLine = [];

  #board;
  #onLine;
  #working = new AbortController();
  #title = html("h2");
  #headline = html("div.headline");
  #status = html("p.note", { role: "status" });
  #moves = html("ol.moves");
  #line = html("div");

  element = html("section.panel.evaluation", this.#title, this.#headline, this.#status, this.#moves, this.#line);

  /** `onLine(moves, count)` is called when the user picks the first `count` moves of a line. */
  constructor(board, onLine) {
    this.#board = board;
    this.#onLine = onLine;
    addEventListener("pagehide", () => this.stop());
  }

  stop() {
    this.#working.abort();
    this.#working = new AbortController();
  }

  async start(question, { board, is_view }) {
    this.stop();
    const { signal } = this.#working;
    const isAdvice = is_view || question.seat !== null;
    this.bestLine = [];
    for (const part of [this.#headline, this.#status, this.#moves, this.#line]) fill(part);
    fill(this.#title, isAdvice ? "Advice" : "Exact values");
    this.element.ariaBusy = "true";
    try {
      if (board.turn === null) fill(this.#status, "The round is over.");
      else if (isAdvice) await this.#advise(stream("advise", question, signal));
      else await this.#solve(stream("solve", question, signal));
    } catch (error) {
      refusalsTo((message) => fill(this.#status, dressed(message)))(error);
    }
    if (!signal.aborted) this.element.ariaBusy = "false";
  }

  async #solve(answers) {
    const rows = new Map();
    let side;
    for await (const answer of answers) {
      if (answer.moves) {
        side = answer.side;
        for (const move of answer.moves) rows.set(move.text, this.#row(move, "…"));
        fill(this.#moves, [...rows.values()]);
      } else if (answer.bounds) {
        const [lower, upper] = answer.bounds.map((bound) => signed(bound));
        this.#announce(`${lower} to ${upper}`, `The lead for ${side} lies in this range`);
        if (answer.nodes) fill(this.#status, `Solving: ${countOf(answer.nodes, "position")} so far.`);
      } else if (answer.line) {
        this.#announce(signed(answer.value), `The lead for ${side}, with best play`, OUTCOMES[answer.outcome]);
        fill(this.#status, "Valuing each move…");
        this.#drawLine(answer.line);
      } else if (answer.move) {
        const row = rows.get(answer.move);
        row.dataset.best = answer.is_best;
        fill(row.querySelector(".value"), signed(answer.value));
        fill(row.querySelector("small"), answer.outcome ? OUTCOMES[answer.outcome] : null);
      } else {
        fill(this.#moves, answer.order.map((move) => rows.get(move)));
        fill(this.#status, answer.summary);
      }
    }
  }

  async #advise(answers) {
    fill(this.#status, "Thinking…");
    for await (const { advice, values, outlook, summary, doubts } of answers) {
      fill(this.#status, summary);
      if (!advice.length) return;
      const chance = ({ win_chance }) =>
        (win_chance ?? null) === null ? null : `${percent(win_chance)} to win the game`;
      const about = (each) => [each.reason, chance(each)].filter(Boolean).join("; ");
      this.#announce(values[0], outlook, chance(advice[0]));
      fill(this.#moves, advice.map((each, index) => this.#row(each.move, values[index], about(each))));
      fill(this.#line, doubts.map((text) => html("p.note", dressed(text))));
      this.#moves.firstChild.dataset.best = true;
      this.bestLine = [advice[0].move.text];
    }
  }

  #announce(value, meaning, remark) {
    fill(
      this.#headline,
      html("output", { "aria-label": "Value" }, value),
      html("span", meaning, remark && `: ${remark}`),
    );
  }

  #row(move, value, about = "") {
    const mark = () => this.#board.mark(move);
    const unmark = () => this.#board.mark(null);
    const label = [
      html("span", dressed(move.text), " ", html("small", dressed(about))),
      " ",
      html("span.value", value),
    ];
    const listeners = { onpointerenter: mark, onfocus: mark, onpointerleave: unmark, onblur: unmark };
    return html("li", button(label, () => this.#onLine([move.text], 1), ".move", listeners));
  }

  #drawLine(line) {
    this.bestLine = line;
    const step = (move, index) => html("li", button(dressed(move), () => this.#onLine(line, index + 1), ".move"));
    fill(this.#line, html("h3", "Best play"), html("ol.line", line.map(step)));
  }
}
