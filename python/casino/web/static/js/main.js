// Starts the place that the address names.

import { parameters, remember } from "./address.js";
import { report } from "./dialogs.js";
import { keep, setting } from "./settings.js";

const PLACES = {
  "play": () => parameters().lesson ? import("./lessons.js") : import("./play.js"),
  "analyse": () => import("./analyse.js"),
  "review": () => import("./review.js"),
  "puzzles": () => import("./puzzles.js"),
  "follow": () => import("./follow.js"),
};

const SYSTEM_IS_DARK = "(prefers-color-scheme: dark)";

function applyTheme() {
  const when = { dark: "all", light: "not all" }[setting("theme")] ?? SYSTEM_IS_DARK;
  document.getElementById("dark").setAttribute("media", when);
}

function switchTheme() {
  const other = matchMedia(SYSTEM_IS_DARK).matches ? "light" : "dark";
  keep("theme", setting("theme") === other ? null : other);
  applyTheme();
}

applyTheme();
document.getElementById("theme").addEventListener("click", switchTheme);

// The cookie stands for the token from now on, so an address that is copied does not give it away.
remember({ ...parameters(), token: null });

const path = location.pathname.split("/").at(-1) || "play";
const link = document.querySelector(`nav a[href="${path}"]`);
link.ariaCurrent = "page";
document.title = `${link.textContent} · Casino`;

const place = await PLACES[path]();
await place.start(document.querySelector("main")).catch(report);
