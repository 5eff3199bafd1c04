// A saved game, move by move: the chance of winning, the mistakes, and a second try at each.

import { parameters, remember, visit } from "./address.js";
import { post, refusalsTo, stream } from "./api.js";
import { Board } from "./board.js";
import { Chooser } from "./chooser.js";
import { report } from "./dialogs.js";
import { button, field, filePicker, fill, html, panel, select } from "./dom.js";
import { Graph } from "./graph.js";
import { onKeys } from "./keys.js";
import { recordButtons } from "./records.js";
import { gamePath, savedGames } from "./saved-games.js";
import { scoresheet } from "./scoresheet.js";
import { countOf, dressed, percent } from "./words.js";

export async function start(main) {
  const { game, seat, move } = parameters();
  const answers = !game ? null : stream(`${gamePath(game)}/review`, { seat: seat ? Number(seat) : null });
  const outline = await answers?.next().catch(report);
  if (outline) return new ReviewPage(game).start(main, outline.value, answers, move ? Number(move) : null);

  const upload = (file) => post("uploads", file).then(({ id }) => visit("review", { game: id }), report);
  const games = await savedGames("review", () => true) ?? html("p.note", "There are none yet. Play a game first.");
  const about = html("p", "See how your chance of winning went, where you lost points, and what was better.");
  const welcome = html(
    "section.welcome",
    html("div", html("h1", "Review a game"), about, filePicker("Open a file", upload, ".primary")),
  );
  const text = html("textarea", { rows: 3, spellcheck: "false", autocapitalize: "off" });
  const paste = [field("Record", text), html("div.row", button("Review it", () => upload(new Blob([text.value]))))];
  fill(main, html("div.lobby", welcome, panel("Or paste a record", paste), panel("Saved games", games)));
}

class ReviewPage {
  #id;
  #path;
  #seat = null;
  #canPlayOn = false;
  /** The moves judged so far, in the order played, and the one on the board. */
  #moves = [];
  #shown = null;

  #board = new Board();
  #chooser = new Chooser(this.#board, (move) => this.#judge(move).catch(report));
  #graph = new Graph((move) => this.#show(move));
  #back = button("‹", () => this.#step(-1), ".quiet.step", { "aria-label": "Back" });
  #forward = button("›", () => this.#step(1), ".quiet.step", { "aria-label": "Forward" });
  #status = html("p.note", { role: "status" }, "Reviewing…");
  #verdict = html("div");
  #mistakes = html("ol.moves");
  #sheet = html("div");

  constructor(id) {
    this.#id = id;
    this.#path = gamePath(id);
    this.#board.actions.prepend(this.#back);
    this.#board.actions.append(this.#forward);
    this.#board.element.classList.add("looking");
    onKeys(this.#board.element, { ArrowLeft: () => this.#step(-1), ArrowRight: () => this.#step(1) });
  }

  /** Draws the outline of a `game`, then its moves as the `answers` bring them. `wanted` is the number of one to show. */
  async start(main, game, answers, wanted) {
    [this.#seat, this.#canPlayOn] = [game.seat, game.can_play_on];
    const seats = game.names.map((name, number) => [number, name]);
    const whose = field("The moves of", select(seats, game.seat, (seat) => visit("review", { game: this.#id, seat })));
    const chart = html(
      "section.panel.chart",
      html("div.row", html("h2", "Chance of winning"), whose),
      this.#graph.element,
    );
    const mistakes = panel("Mistakes", this.#status, this.#mistakes);
    const side = html("div.side", this.#verdict, mistakes, this.#sheet, panel("Record", recordButtons(this.#path)));
    fill(main, html("h1.unseen", "Review"), html("div.workspace.with-panel.review", chart, this.#board.element, side));

    chart.ariaBusy = "true";
    this.#graph.frame(game);
    try {
      for await (const move of answers) this.#add(move, wanted);
      const count = countOf(this.#moves.filter((move) => move.is_mistake).length, "mistake");
      fill(
        this.#status,
        `${count} in ${countOf(this.#moves.length, "move")}, by what could be seen at the time. ${game.note}`,
      );
    } catch (error) {
      refusalsTo((message) => fill(this.#status, message))(error);
    }
    chart.ariaBusy = "false";
    const worst = this.#moves.toSorted((a, b) => b.is_mistake - a.is_mistake || b.drop - a.drop)[0];
    if (worst && !parameters().move) this.#show(worst, { isChosen: false });
  }

  #add(move, wanted) {
    const index = this.#moves.filter((each) => each.number < move.number).length;
    const row = this.#moves.slice(0, index).filter((each) => each.is_mistake).length;
    this.#moves.splice(index, 0, move);
    this.#graph.add(move, this.#moves);
    if (move.is_mistake) this.#mistakes.insertBefore(this.#row(move), this.#mistakes.children[row] ?? null);
    fill(this.#status, `Reviewing round ${move.round}…`);
    if (!this.#shown || move.number === wanted) this.#show(move, { isChosen: false });
  }

  #row(move) {
    const label = html("span", dressed(move.move.text), " ", html("small", `Round ${move.round}, play ${move.play}`));
    const value = html("span.value", move.cost);
    return html("li", button([label, " ", value], () => this.#show(move), ".move", { "data-number": move.number }));
  }

  #step(by) {
    const move = this.#moves[this.#moves.indexOf(this.#shown) + by];
    if (move) this.#show(move);
  }

  #show(move, { isChosen = true } = {}) {
    this.#shown = move;
    if (isChosen) remember({ game: this.#id, seat: this.#seat, move: move.number });
    this.#board.element.classList.add("looking");
    this.#board.show(move.board);
    this.#chooser.close();
    this.#board.mark(move.move);
    this.#board.say(move.text);
    this.#graph.select(move);
    for (const row of this.#mistakes.querySelectorAll("button")) {
      row.ariaCurrent = Number(row.dataset.number) === move.number ? "step" : null;
    }
    fill(this.#sheet, panel("As the piles stood", scoresheet(move.sheet)));
    const chances = `Chance of winning: ${percent(move.win_chance)}` +
      (move.is_mistake ? `, where ${percent(move.best_win_chance)} was possible.` : ".");
    fill(
      this.#verdict,
      panel(
        `Round ${move.round}, play ${move.play}`,
        html(
          "p.title.verdict",
          { "data-tone": move.is_mistake ? "bad" : "good" },
          move.is_mistake ? "A mistake" : "A sound move",
        ),
        move.is_mistake && html("p", dressed(move.explanation)),
        html("p.note", chances, move.hindsight && [" ", dressed(move.hindsight)]),
        html(
          "div.row",
          button("Try it again", () => this.#retry(), ".primary"),
          button("Analyse it", () => visit("analyse", move.analysis)),
          this.#canPlayOn && button("Play on", () => this.#branch().catch(report)),
        ),
      ),
    );
  }

  #retry() {
    remember({ game: this.#id, seat: this.#seat, move: this.#shown.number });
    this.#board.element.classList.remove("looking");
    this.#board.element.scrollIntoView({ block: "nearest" });
    this.#board.mark(null);
    this.#board.say("Choose a move, and see how it compares.");
    this.#chooser.open();
    this.#board.element.querySelector(".to-move .card").focus({ preventScroll: true });
  }

  async #judge(move) {
    const shown = this.#shown;
    const verdict = await post(`${this.#path}/retry`, { round: shown.round, play: shown.play, move: move.text });
    if (shown !== this.#shown) return;
    this.#chooser.open();
    this.#board.mark(verdict.is_mistake ? null : move);
    this.#board.say(verdict.text, verdict.is_mistake ? "bad" : "good");
  }

  /** Starts a new game that is this one up to the move on the board. */
  async #branch() {
    const { round, play } = this.#shown;
    visit("play", { game: (await post(`${this.#path}/branch`, { round, play })).id });
  }
}
