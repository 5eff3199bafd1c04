// The form for a new game: who plays, and under which rules.

import { visit } from "./address.js";
import { get, post, refusalsTo } from "./api.js";
import { cardFace } from "./cards.js";
import { showRules } from "./dialogs.js";
import { button, field, fill, html, panel, select } from "./dom.js";
import { isToContinue, savedGames } from "./saved-games.js";
import { keep, setting } from "./settings.js";
import { capitalised, dressed } from "./words.js";

export async function newGameForm() {
  const options = await get("options");
  const chosen = setting("newGame") ?? { seats: [options.human, options.opponent], game: "", words: [], numbers: {} };
  const rules = () => {
    const numbers = Object.entries(chosen.numbers).filter(([, number]) => number).map((pair) => pair.join("="));
    return [chosen.game, ...chosen.words, ...numbers].join(" ").trim() || "standard";
  };

  const verdict = html("p.verdict", { role: "status" });
  const say = (text, tone) => fill(verdict, text).dataset.tone = tone;
  const refused = refusalsTo((message) => say(message, "bad"));
  let checking = new AbortController();
  const check = () => {
    checking.abort();
    checking = new AbortController();
    post("rules", { rules: rules(), players: chosen.seats.length }, checking.signal)
      .then(({ text }) => say(`Rules: ${text}`, "plain"), refused);
  };
  const begin = (event) => {
    event.preventDefault();
    keep("newGame", chosen);
    post("games", { seats: chosen.seats, rules: rules() }).then(({ id }) => visit("/play", { game: id }), refused);
  };
  check();

  const form = html(
    "form.new-game",
    { onchange: check, onsubmit: begin },
    panel("Who plays", seatFields(options, chosen)),
    panel("Which game", gameChoices(options, chosen), houseRules(options, chosen)),
    html(
      "div.start",
      verdict,
      button("Read the rules", () => showRules(rules())),
      html("button.button.primary", "Start game"),
    ),
  );
  const unfinished = await savedGames("/play", isToContinue);
  const others = unfinished && panel("Or go on with", unfinished);
  return html("div.lobby", welcome(options, setting("newGame") !== null), form, others);
}

function welcome({ introduction }, hasPlayed) {
  const [first, ...rest] = introduction;
  // A way to play reads as in "Trail: leave the card on the table."
  const ways = rest.map((text) => text.match(/^(\w+): (.*)/)).filter(Boolean);
  const way = ([, name, text]) => html("li", html("b", name), dressed(capitalised(text)));
  const fan = html("div.fan", ["AC", "2S", "QH", "10D"].map((card) => html("span.card", cardFace(card))));
  const how = html(
    "details",
    { open: !hasPlayed },
    html("summary", "How a turn goes"),
    html("ul.ways", ways.map(way)),
    html("p", dressed(rest.slice(ways.length).join(" "))),
  );
  const about = html("p", first.replace(/:$/, "."));
  return html(
    "section.welcome",
    html("div", html("h1", hasPlayed ? "A new game" : "Welcome to Casino"), about),
    fan,
    how,
  );
}

function seatFields({ human, levels, opponent }, chosen) {
  const lines = { [human]: "someone at this screen", ...levels };
  const names = Object.keys(lines).map((name) => [name, name === human ? "A person" : capitalised(name)]);
  const seats = html("div.seat-fields");
  const seatField = (name, seat) => {
    const line = html("small", capitalised(lines[name]));
    const choose = (name) => {
      chosen.seats[seat] = name;
      fill(line, capitalised(lines[name]));
    };
    return html("div", field(`Seat ${seat}`, select(names, name, choose)), line);
  };
  const resize = (count) => {
    chosen.seats = Array.from(
      { length: count },
      (_, seat) => chosen.seats[seat] in lines ? chosen.seats[seat] : opponent,
    );
    fill(seats, chosen.seats.map(seatField));
  };
  resize(chosen.seats.length);
  const counts = [2, 3, 4].map((count) =>
    choice("radio", "players", count === chosen.seats.length, () => resize(count), `${count} players`)
  );
  return [html("div.segments", { role: "radiogroup", "aria-label": "Seats" }, counts), seats];
}

function gameChoices({ games }, chosen) {
  const about = html("p.note");
  const lines = { "": "The Anglo-American game, as it is taught above.", ...games };
  const choose = (name) => {
    chosen.game = name;
    fill(about, dressed(lines[name]));
  };
  choose(chosen.game);
  const choices = Object.keys(lines).map((name) =>
    choice("radio", "game", name === chosen.game, () => choose(name), capitalised(name || "standard"))
  );
  return [html("div.segments", { role: "radiogroup", "aria-label": "Named games" }, choices), about];
}

function houseRules({ words, numbers }, chosen) {
  const word = ([name, line]) => {
    const toggle = () => {
      chosen.words = chosen.words.includes(name)
        ? chosen.words.filter((each) => each !== name)
        : [...chosen.words, name];
    };
    return choice(
      "checkbox",
      name,
      chosen.words.includes(name),
      toggle,
      html("b", name),
      " ",
      html("small", dressed(line)),
    );
  };
  const number = ([name, line]) => {
    const oninput = (event) => chosen.numbers[name] = event.target.value;
    const input = html("input", { type: "number", min: 0, placeholder: "N", value: chosen.numbers[name], oninput });
    return html("label.check", input, html("span", html("b", name), " ", html("small", line)));
  };
  const isUsed = chosen.words.length > 0 || Object.values(chosen.numbers).some(Boolean);
  return html(
    "details",
    { open: isUsed },
    html("summary", "House rules"),
    html("div.house-rules", Object.entries(words).map(word)),
    html("div.house-rules", Object.entries(numbers).map(number)),
  );
}

function choice(type, name, checked, onchange, ...label) {
  return html("label.check", html("input", { type, name, checked, onchange }), html("span", label));
}
