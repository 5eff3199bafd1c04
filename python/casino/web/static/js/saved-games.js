// The list of the games in the data folder.

import { visit } from "./address.js";
import { get } from "./api.js";
import { report } from "./dialogs.js";
import { button, html } from "./dom.js";

export const gamePath = (id) => `games/${encodeURIComponent(id)}`;

/** A damaged game counts, so that it is reported and not passed over. */
export const isToContinue = (game) => game.can_continue || (game.problem && !game.is_record);

/** The games that pass a test, each a button that opens it at `place`; or `null` if there are none. */
export async function savedGames(place, isWanted) {
  const list = html("ul.games");
  const load = async (offset) => {
    const { games, next } = await get("games", { offset });
    list.append(...games.filter(isWanted).map((game) => html("li", entry(game, place))));
    if (next === null) return;
    const more = html("li", button("Older games", () => load(next).then(() => more.remove(), report)));
    list.append(more);
  };
  await load(0);
  return list.childElementCount ? list : null;
}

function entry({ id, sides, scores, rules, saved, is_over, problem }, place) {
  if (problem) return html("p.note", problem);
  const when = new Date(1000 * saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return html(
    "button.game",
    { type: "button", onclick: () => visit(place, { game: id }) },
    html("span", html("b", sides.join(" against ")), " ", html("small", `${when} · ${rules}`)),
    html("span", html("b", scores.join(" – ")), " ", html("small", is_over ? "finished" : "unfinished")),
  );
}
