// The list of kept maps.
import { make, part } from "./page.js";
import { folder, summaries } from "./store.js";

/** @import {Summary} from "./store.js" */

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Summary} summary */
function addressOf({ id, key, address }) {
  const query = new URLSearchParams(address);
  query.set(key ? "kept" : "file", id);
  return query;
}

/**
 * @param {string | undefined} shownId
 * @param {{open: (address: URLSearchParams) => void, forget: (summary: Summary) => void}} actions
 */
export function showKept(shownId, { open, forget }) {
  const item = (/** @type {Summary} */ summary) => {
    const title = addressOf(summary).get("title") ?? (summary.title || "Untitled");
    const when = DATES.format(summary.updated);
    return make(
      "li",
      {},
      make("button", { className: "open", ariaCurrent: `${summary.id === shownId}`, onclick: () => open(addressOf(summary)) }, title, make("small", {}, when)),
      make("button", { className: "forget", ariaLabel: `Remove ${title}`, title: "Remove", onclick: () => forget(summary) }, "×"),
    );
  };
  part("kept-maps").replaceChildren(...summaries().map(item));
  part("kept-folder").textContent = folder() ?? "this browser. Clearing the site’s data removes them, so download the saved map of any that you treasure.";
  part("kept").hidden = summaries().length === 0;
}
