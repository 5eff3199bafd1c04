// A form that starts a game: its fields for the number of seats and for the rules, which the server checks as they change.

import { post, refusalsTo } from "./api.js";
import { showRules } from "./dialogs.js";
import { button, fill, html, panel } from "./dom.js";
import { capitalised, dressed } from "./words.js";

export const STANDARD = { game: "", words: [], numbers: {} };

/**
 * The form, with a panel for `who` plays and a button with that `label`. It keeps `chosen` up to date, which has `seats`
 * and the fields of `STANDARD`. `begin(rules)` returns a promise, whose refusal is shown.
 */
export function rulesForm(options, chosen, who, label, begin) {
  const rules = () => {
    const numbers = Object.entries(chosen.numbers).filter(([, number]) => number).map((pair) => pair.join("="));
    return [chosen.game, ...chosen.words, ...numbers].join(" ").trim() || "standard";
  };
  const verdict = html("p.verdict", { role: "status" });
  const say = (text, tone) => fill(verdict, text).dataset.tone = tone;
  const refused = refusalsTo((message) => say(message, "bad"));
  let checking = new AbortController();
  const onchange = () => {
    checking.abort();
    checking = new AbortController();
    post("rules", { rules: rules(), players: chosen.seats.length }, checking.signal)
      .then(({ text }) => say(`Rules: ${text}`, "plain"), refused);
  };
  const onsubmit = (event) => {
    event.preventDefault();
    checking.abort();
    begin(rules()).catch(refused);
  };
  onchange();
  return html(
    "form.new-game",
    { onchange, onsubmit },
    panel("Who plays", who),
    panel("Which game", gameChoices(options, chosen), houseRules(options, chosen)),
    html(
      "div.start",
      verdict,
      button("Read the rules", () => showRules(rules())),
      html("button.button.primary", label),
    ),
  );
}

export function seatCounts(chosen, resize) {
  const counts = [2, 3, 4].map((count) =>
    choice("radio", "players", count === chosen.seats.length, () => resize(count), `${count} players`)
  );
  return html("div.segments", { role: "radiogroup", "aria-label": "Seats" }, counts);
}

function gameChoices({ games }, chosen) {
  const about = html("p.note");
  const lines = { "": "The common Anglo-American game.", ...games };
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

export function choice(type, name, checked, onchange, ...label) {
  return html("label.check", html("input", { type, name, checked, onchange }), html("span", label));
}
