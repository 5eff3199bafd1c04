// A game. The server keeps it; this page asks for each change, and shows it happening.

import { parameters, remember, visit } from "./address.js";
import { Disconnected, get, post } from "./api.js";
import { Board } from "./board.js";
import { Chooser } from "./chooser.js";
import { ask, report, showKeys, showRules, warn } from "./dialogs.js";
import { button, enable, field, fill, html, panel, select } from "./dom.js";
import { onKeys } from "./keys.js";
import { PACES, pause } from "./motion.js";
import { newGameForm } from "./new-game.js";
import { gamePath, isToContinue } from "./saved-games.js";
import { scoresheet } from "./scoresheet.js";
import { keep, setting } from "./settings.js";
import { dressed } from "./words.js";

/** How often to look for a move made in another tab, or for a server that has come back. */
const POLL_MS = 1500;

export async function start(main) {
  const asked = parameters();
  const id = asked.new ? null : asked.game ?? (await get("games")).games.find(isToContinue)?.id;
  const game = id && await get(gamePath(id)).catch(report);
  if (!game) return fill(main, await newGameForm());
  remember({ game: id });
  await new GamePage(id).start(main, game);
}

class GamePage {
  #id;
  #path;
  #game = null;
  #isBusy = false;
  #isDisconnected = false;

  #board = new Board();
  #chooser = new Chooser(this.#board, (move) => this.#run(() => this.#move(move, setting("tutor"))));
  #hintButton = button("Hint", () => this.#run(() => this.#hint()), ".quiet");
  #undoButton = button("Undo", () => this.#run(() => this.#undo()), ".quiet");
  #between = html("div.between");
  #score = html("div");
  #log = html("ol.log", { tabindex: 0, "aria-label": "This round’s moves" });

  constructor(id) {
    this.#id = id;
    this.#path = gamePath(id);
    this.#board.actions.prepend(this.#hintButton);
    this.#board.actions.append(this.#undoButton, this.#between);
    onKeys(this.#board.element, {
      h: () => this.#hintButton.click(),
      u: () => this.#undoButton.click(),
      r: () => this.#showRules(),
      "?": showKeys,
    });
  }

  async start(main, game) {
    const tutor = html("input", {
      type: "checkbox",
      checked: setting("tutor"),
      onchange: (event) => keep("tutor", event.target.checked),
    });
    const controls = [
      html(
        "div.row",
        button("New game", () => visit("play", { new: 1 })),
        button("Rules", () => this.#showRules()),
        button("Keys", showKeys),
      ),
      html("label.check", tutor, html("span", "Tutor: warn me before a blunder")),
      field("Pace", select(PACES, setting("pace"), (pace) => keep("pace", pace))),
    ];
    const side = html("div.side", this.#score, panel("Moves", this.#log), panel("Game", controls));
    fill(main, html("h1.unseen", "Play"), html("div.workspace", this.#board.element, side));
    await this.#run(() => this.#present(game));
    while (true) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      await this.#poll().catch((error) => this.#report(error));
    }
  }

  /** Does one thing at a time. Afterwards the computers play, until the game waits for a person again. */
  async #run(task) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.#chooser.close();
    this.#drawControls();
    let suggestion;
    try {
      warn("");
      suggestion = await task();
      while (this.#game.waits_for === "computer") await this.#present(await this.#send("advance"));
    } catch (error) {
      this.#report(error);
    } finally {
      this.#isBusy = false;
      this.#chooser.open();
      if (suggestion) this.#chooser.suggest(suggestion);
      this.#drawControls();
    }
  }

  #send(action, body = {}) {
    return post(`${this.#path}/${action}`, { version: this.#game.version, ...body });
  }

  #report(error) {
    this.#isDisconnected = error instanceof Disconnected;
    report(error);
  }

  async #poll() {
    const known = this.#game;
    if (this.#isBusy || document.hidden) return;
    const game = await get(this.#path, { version: known.version });
    const isBehind = game.version !== known.version || game.waits_for === "computer" || this.#isDisconnected;
    if (this.#game === known && isBehind) {
      this.#isDisconnected = false;
      await this.#run(() => this.#present(game));
    }
  }

  async #move(move, tutor) {
    const answer = await this.#send("move", { move: move.text, tutor });
    if (answer.warning) {
      const choice = await ask("Are you sure?", html("p", dressed(answer.warning)), ["Think again", "Go ahead"]);
      return choice === "Go ahead" ? this.#move(move, false) : null;
    }
    await this.#present(answer, { isOwn: !answer.is_stale });
    if (answer.is_stale) warn("The game had moved on in another window, so that move was not played.");
    else if (answer.waits_for === "computer") await pause(350);
  }

  async #hint() {
    const answer = await this.#send("hint");
    if (answer.is_stale) return this.#present(answer);
    this.#board.say(answer.text, "good");
    return answer.move;
  }

  async #undo() {
    const answer = await this.#send("undo");
    await this.#present(answer);
    if (!answer.is_stale) this.#board.say("Your move is taken back.");
  }

  async #reveal() {
    await this.#present(await this.#send("reveal"));
  }

  #showRules() {
    showRules(this.#game.rules);
  }

  /** Brings the page up to a state of the game, by way of the play that led to it if that is the only one. */
  async #present(game, options) {
    const { play } = game;
    this.#game = game;
    if (play) await this.#board.play(play, play.round_end?.board ?? game.board, options);
    if (play?.round_end && !game.result) {
      await ask(play.round_end.title, scoresheet(play.round_end.sheet), ["Next round"]);
    }
    if (!play || play.round_end) {
      this.#board.say(game.prompt);
      const dealing = this.#board.show(game.board);
      if (game.waits_for === "computer") await dealing;
    } else if (game.waits_for === "reveal") this.#board.say(`${play.text}. ${game.prompt}`);
    this.#drawSide();
    if (game.result && play) {
      const content = [scoresheet(game.sheet), html("p.note", game.seed)];
      if (await ask(game.result, content, ["Review this game", "Close"]) === "Review this game") this.#review();
    }
  }

  #review() {
    visit("review", { game: this.#id });
  }

  #drawSide() {
    const { sheet, earlier_sheet, log, result, seed, title } = this.#game;
    const earlier = earlier_sheet && html("details", html("summary", "The round before"), scoresheet(earlier_sheet));
    fill(this.#score, panel(title, scoresheet(sheet), result ? html("p.note", seed) : earlier));
    fill(
      this.#log,
      log.map(({ text, news }) => html("li", dressed(text), news.map((line) => html("small", dressed(line))))),
    );
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  #drawControls() {
    const waitsFor = this.#isBusy ? null : this.#game.waits_for;
    enable(this.#hintButton, waitsFor === "person");
    enable(this.#undoButton, !this.#isBusy && this.#game.can_undo);
    fill(
      this.#between,
      waitsFor === "reveal" && button("Show my cards", () => this.#run(() => this.#reveal()), ".primary"),
      waitsFor === "nobody" && button("Review this game", () => this.#review(), ".primary"),
    );
    if (waitsFor) this.#chooser.focus();
  }
}
