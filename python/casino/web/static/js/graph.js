// The chance of winning through a game. The curve is SVG, and each mistake is a button that lies on it.

import { fill, html, svg } from "./dom.js";

export class Graph {
  #onMove;
  #game = null;
  #moves = [];
  #area = svg("polygon.area");
  #curve = svg("polyline.curve");
  #cursor = html("span.cursor");

  element = html("div.graph", { role: "group", "aria-label": "Graph of the chance of winning" });

  constructor(onMove) {
    this.#onMove = onMove;
  }

  /** Draws the axes, for a game of so many `plays` whose `rounds` begin at those plays. */
  frame(game) {
    this.#game = game;
    const picture = svg(
      "svg",
      {
        viewBox: "0 0 100 100",
        preserveAspectRatio: "none",
        "aria-hidden": "true",
        onclick: (event) => this.#pick(event),
      },
      [this.#area, svg("line.even", { x1: 0, x2: 100, y1: 50, y2: 50 }), this.#curve],
    );
    const rounds = game.rounds.map((first, index) => this.#placed(html("span.round", `Round ${index + 1}`), first, 1));
    const scale = [1, 0.5, 0].map((chance) => this.#placed(html("span.scale", `${100 * chance}%`), 0, chance));
    fill(this.element, picture, rounds, scale, this.#cursor);
  }

  /** Takes in one more move. `moves` is all of them so far, in order. */
  add(move, moves) {
    this.#moves = moves;
    const { plays, final_chance } = this.#game;
    const points = moves.map(({ number, win_chance }) => this.#point(number, win_chance));
    points.unshift([0, points[0][1]]);
    if (final_chance !== null && moves.at(-1).round === this.#game.rounds.length) {
      points.push(this.#point(plays, final_chance));
    }
    this.#curve.setAttribute("points", points.join(" "));
    this.#area.setAttribute("points", [[0, 100], ...points, [points.at(-1)[0], 100]].join(" "));
    if (!move.is_mistake) return;
    const name = `Mistake in round ${move.round}, play ${move.play}`;
    const dot = html("button.mistake", { type: "button", "aria-label": name, title: name, tabindex: -1 });
    dot.addEventListener("click", () => this.#onMove(move));
    dot.style.setProperty("--drop", Math.min(1, Math.max(0, move.drop) * 8));
    this.element.append(this.#placed(dot, move.number, move.win_chance));
  }

  select(move) {
    this.#placed(this.#cursor, move.number, 1);
  }

  #pick(event) {
    const { x, width } = this.element.getBoundingClientRect();
    const distance = (move) => Math.abs(move.number - this.#game.plays * (event.clientX - x) / width);
    const nearest = this.#moves.toSorted((a, b) => distance(a) - distance(b))[0];
    if (nearest) this.#onMove(nearest);
  }

  #point(play, chance) {
    return [100 * play / Math.max(1, this.#game.plays), 100 * (1 - chance)];
  }

  #placed(element, play, chance) {
    const [x, y] = this.#point(play, chance);
    Object.assign(element.style, { left: `${x}%`, top: `${y}%` });
    return element;
  }
}
