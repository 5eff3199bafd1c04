// The form for a new game: who plays, and under which rules.

import { visit } from "./address.js";
import { get, post } from "./api.js";
import { cardFace } from "./cards.js";
import { button, field, fill, html, panel, select } from "./dom.js";
import { IN_TURN, nameInput } from "./friends.js";
import { rulesForm, seatCounts, STANDARD } from "./rules-form.js";
import { isToContinue, savedGames } from "./saved-games.js";
import { keep, setting } from "./settings.js";
import { capitalised, dressed } from "./words.js";

export async function newGameForm() {
  const options = await get("options");
  const chosen = { seats: [options.human, options.opponent], names: [], ...STANDARD, ...setting("newGame") };
  if (options.is_opponent_named) {
    chosen.seats = chosen.seats.map((kind) => kind === options.human ? kind : options.opponent);
  }
  const form = rulesForm(options, chosen, seatFields(options, chosen), "Start game", async (rules) => {
    keep("newGame", chosen);
    const names = chosen.seats.map((kind, seat) => kind === options.human && chosen.names[seat]?.trim() || null);
    visit("play", { game: (await post("games", { seats: chosen.seats, names, rules })).id });
  });
  const unfinished = await savedGames("play", isToContinue);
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
  const learn = button("Learn by playing", () => visit("play", { lesson: 1 }), hasPlayed ? ".quiet" : ".primary");
  const offer = html("p.offer", learn, html("span", "New to Casino? A guided game takes three minutes."));
  return html(
    "section.welcome",
    html("div", html("h1", hasPlayed ? "A new game" : "Welcome to Casino"), about, offer),
    fan,
    how,
  );
}

function seatFields({ human, levels, opponent }, chosen) {
  const lines = { [human]: "at this screen, or invited to another", ...levels };
  const names = Object.keys(lines).map((
    name,
  ) => [name, name === human ? "A person" : name.includes(":") ? name : capitalised(name)]);
  const seats = html("div.seat-fields");
  const seatField = (name, seat) => {
    const line = html("small");
    const called = field("Name", nameInput(chosen.names[seat], ({ target }) => chosen.names[seat] = target.value));
    const about = html("div");
    const choose = (name) => {
      chosen.seats[seat] = name;
      fill(about, fill(line, capitalised(lines[name])), name === human && called);
    };
    choose(name);
    return html("div", field(IN_TURN[seat], select(names, name, choose)), about);
  };
  const resize = (count) => {
    chosen.seats = Array.from(
      { length: count },
      (_, seat) => chosen.seats[seat] in lines ? chosen.seats[seat] : opponent,
    );
    fill(seats, chosen.seats.map(seatField));
  };
  resize(chosen.seats.length);
  return [seatCounts(chosen, resize), seats];
}
