// What has just happened, and the downloads under way. They lie over whichever screen is shown, and move nothing in it.

import { button, line, make } from "./dom.js";

/** In milliseconds. */
const NEWS_LASTS = 9000;
const MOST_SHOWN = 3;

export const tray = make("div");
const news = make("div", { role: "status" });
document.body.append(make("div", { className: "notices" }, tray, news));

/**
 * Trouble stays until the user does something else, and other news for a while.
 * @param {string} text
 * @param {import("../protocol.js").Emphasis} [emphasis]
 * @param {HTMLButtonElement} [offer]
 */
export function say(text, emphasis = "plain", offer) {
  const words = make("p", { className: "wide" }, text);
  const notice = line(words, offer, emphasis === "alarm" && button("×", () => notice.remove(), "dismiss"));
  notice.dataset.emphasis = emphasis;
  offer?.addEventListener("click", () => notice.remove());
  for (const old of [...news.children]) if (old.firstChild?.textContent === text) old.remove();
  news.append(notice);
  if (news.children.length > MOST_SHOWN) news.firstChild?.remove();
  if (emphasis !== "alarm") setTimeout(() => notice.remove(), NEWS_LASTS);
}

export function forgetTrouble() {
  for (const notice of news.querySelectorAll("[data-emphasis=alarm]")) notice.remove();
}
