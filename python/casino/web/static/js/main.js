// Starts the place that the address names.

import { parameters, remember } from "./address.js";
import { report } from "./dialogs.js";
import { keep, setting } from "./settings.js";

const PLACES = {
  "/play": () => import("./play.js"),
  "/analyse": () => import("./analyse.js"),
  "/review": () => import("./review.js"),
  "/puzzles": () => import("./puzzles.js"),
};

function applyTheme() {
  document.documentElement.style.colorScheme = setting("theme");
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = system === "dark" ? "light" : "dark";
  keep("theme", setting("theme") === other ? null : other);
  applyTheme();
}

applyTheme();
document.getElementById("theme").addEventListener("click", switchTheme);

// The cookie stands for the token from now on, so an address that is copied does not give it away.
remember({ ...parameters(), token: null });

const path = location.pathname === "/" ? "/play" : location.pathname;
const link = document.querySelector(`nav a[href="${path}"]`);
link.ariaCurrent = "page";
document.title = `${link.textContent} · Casino`;

const place = await PLACES[path]();
await place.start(document.querySelector("main")).catch(report);
