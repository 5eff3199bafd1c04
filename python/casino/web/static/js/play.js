// A game. The server keeps it; this page asks for each change, and shows it happening.

import { parameters, remember, visit } from "./address.js";
import { Disconnected, get, isGuest, post, Revoked } from "./api.js";
import { Board } from "./board.js";
import { Changes } from "./changes.js";
import { Chooser } from "./chooser.js";
import { ask, report, showKeys, showRules, warn } from "./dialogs.js";
import { button, enable, field, fill, html, panel, select } from "./dom.js";
import { People } from "./friends.js";
import { onKeys } from "./keys.js";
import { PACES, pause } from "./motion.js";
import { newGameForm } from "./new-game.js";
import { recordButtons } from "./records.js";
import { gamePath, isToContinue } from "./saved-games.js";
import { logItems, scoresheet } from "./scoresheet.js";
import { keep, setting } from "./settings.js";
import { dressed } from "./words.js";

export async function start(main) {
  if (isGuest) {
    document.querySelector("nav").replaceChildren(); // An invitation opens no other place.
    return new GamePage("game").start(main, await get("game"));
  }
  const asked = parameters();
  const id = asked.new ? null : asked.game ?? (await get("games")).games.find(isToContinue)?.id;
  const game = id && await get(gamePath(id)).catch(report);
  if (!game) return fill(main, await newGameForm());
  remember({ game: id });
  await new GamePage(gamePath(id)).start(main, game);
}

/** Whether the next play comes by asking for it: it is the computer's, or was made before the page heard of it. */
const isAdvancing = (game) => game.waits_for === "computer" || game.waits_for === "replay";

class GamePage {
  #path;
  #game = null;
  #isBusy = false;
  #isDisconnected = false;
  #missedChange = false;
  #changes;
  #people;

  #board = new Board();
  #chooser = new Chooser(this.#board, (move) => this.#run(() => this.#move(move, setting("tutor"))));
  #hintButton = button("Hint", () => this.#run(() => this.#hint()), ".quiet");
  #undoButton = button("Undo", () => this.#run(() => this.#undo()), ".quiet");
  #between = html("div.between");
  #tutor = html(
    "label.check",
    html("input", {
      type: "checkbox",
      checked: setting("tutor"),
      onchange: ({ target }) => keep("tutor", target.checked),
    }),
    html("span", "Tutor: warn me before a blunder"),
  );
  #score = html("div");
  #log = html("ol.log", { tabindex: 0, "aria-label": "This round’s moves" });

  constructor(path) {
    this.#path = path;
    this.#changes = new Changes(path, () => this.#refresh());
    this.#people = new People(path);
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
    const controls = [
      html(
        "div.row",
        !isGuest && button("New game", () => visit("play", { new: 1 })),
        button("Rules", () => this.#showRules()),
        button("Keys", showKeys),
      ),
      recordButtons(this.#path),
      this.#tutor,
      field("Pace", select(PACES, setting("pace"), (pace) => keep("pace", pace))),
    ];
    const side = html(
      "div.side",
      this.#people.element,
      this.#score,
      panel("Moves", this.#log),
      panel("Game", controls),
    );
    fill(main, html("h1.unseen", "Play"), html("div.workspace", this.#board.element, side));
    this.#game = game;
    this.#changes.start();
    await this.#run(() => this.#present(game));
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
      while (isAdvancing(this.#game)) await this.#present(await this.#send("advance"));
    } catch (error) {
      this.#report(error);
    } finally {
      this.#isBusy = false;
      this.#chooser.open();
      if (suggestion) this.#chooser.suggest(suggestion);
      this.#drawControls();
      if (this.#missedChange) this.#refresh();
    }
  }

  #send(action, body = {}) {
    return post(`${this.#path}/${action}`, { version: this.#game.version, ...body });
  }

  #report(error) {
    this.#isDisconnected = error instanceof Disconnected;
    if (this.#isDisconnected) this.#changes.reconnectSoon();
    if (!(error instanceof Revoked)) return report(error);
    this.#changes.stop();
    fill(document.querySelector("main"), html("div.lobby", html("h1", "No seat here"), html("p", error.message)));
  }

  /** Catches up with whatever has changed elsewhere. Cards that have been chosen stay so, if nobody has moved. */
  async #refresh() {
    this.#missedChange = this.#isBusy;
    if (this.#isBusy) return;
    const known = this.#game;
    const game = await get(this.#path, { version: known.version }).catch((error) => this.#report(error));
    if (!game) return;
    if (this.#isBusy || this.#game !== known) return this.#refresh();
    const hasMoved = game.version !== known.version;
    const hasNewPeople = JSON.stringify(game.people) !== JSON.stringify(known.people);
    if (!(hasMoved || hasNewPeople || isAdvancing(game) || this.#isDisconnected)) return;
    this.#isDisconnected = false;
    const chosen = !hasMoved && this.#chooser.chosen;
    await this.#run(() => this.#present(game).then(() => chosen));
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

  /** Brings the page up to a state of the game, by way of any play that led to it. */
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
    } else if (game.people.length > 1 && !isAdvancing(game)) {
      this.#board.say(
        [`${play.text}.`, ...play.news, game.waits_for === "person" ? "Your turn." : game.prompt].join(" "),
      );
    }
    this.#drawSide();
    if (game.result && play) {
      const content = [scoresheet(game.sheet), html("p.note", game.seed)];
      const choices = isGuest ? ["Close"] : ["Review this game", "Close"];
      if (await ask(game.result, content, choices) === "Review this game") this.#review();
    }
  }

  #review() {
    visit("review", { game: parameters().game });
  }

  #drawSide() {
    const { sheet, earlier_sheet, log, result, seed, title } = this.#game;
    const earlier = earlier_sheet && html("details", html("summary", "The round before"), scoresheet(earlier_sheet));
    fill(this.#score, panel(title, scoresheet(sheet), result ? html("p.note", seed) : earlier));
    fill(this.#log, logItems(log)).scrollTop = this.#log.scrollHeight;
  }

  #drawControls() {
    const waitsFor = this.#isBusy ? null : this.#game.waits_for;
    enable(this.#hintButton, waitsFor === "person" && this.#game.gives_help);
    enable(this.#undoButton, !this.#isBusy && this.#game.can_undo);
    if (!this.#game.gives_help) { for (const help of [this.#hintButton, this.#undoButton, this.#tutor]) help.remove(); }
    fill(
      this.#between,
      waitsFor === "reveal" && button("Show my cards", () => this.#run(() => this.#reveal()), ".primary"),
      waitsFor === "reveal" && this.#people.inviteButton,
      waitsFor === "nobody" && !isGuest && button("Review this game", () => this.#review(), ".primary"),
    );
    this.#people.show(this.#game, { hasButton: waitsFor !== "reveal" });
    if (waitsFor) this.#chooser.focus();
  }
}
