// Takes a game away as a record.

import { get } from "./api.js";
import { ask, report } from "./dialogs.js";
import { button, fill, html } from "./dom.js";

/** The buttons for the game at that path. */
export function recordButtons(path) {
  const said = html("small", { role: "status" });
  const withText = (use) => () => get(`${path}/record`).then(({ record }) => use(`${record}\n`), report);
  const copy = async (text) => {
    try {
      await navigator.clipboard.writeText(text);
      fill(said, "Copied.");
    } catch { // The clipboard needs HTTPS, except at localhost.
      const box = html(
        "textarea",
        { readonly: true, rows: 12, "aria-label": "Record", onfocus: () => box.select() },
        text,
      );
      ask("Copy the record from here", box, ["Close"]);
    }
  };
  const download = (text) => {
    const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
    html("a", { href, download: "casino-record.txt" }).click();
  };
  return html(
    "div.row.records",
    button("Copy record", withText(copy)),
    button("Download record", withText(download)),
    said,
  );
}
