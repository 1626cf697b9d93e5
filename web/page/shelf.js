// The user's takes in the gallery, each with its picture and its buttons.

/** @import { Card, Change, Group, Offer } from "../protocol.js" */
/** @import { View } from "./dom.js" */
import { button, line, list, make, showText, wordsOf } from "./dom.js";
import { say } from "./notices.js";
import { forgetOtherPortraits, makePortraits } from "./portraits.js";
import { Writer, isTake, openTakes, paths, readAll } from "./store.js";
import { askOnce } from "./workers.js";

/** Which groups the user has opened or folded, by heading. @type {Map<string, boolean>} */
const unfolded = new Map();

/** Makes the change, if there is one, and tidies. @param {[string, Change] | undefined} change @param {AbortSignal} signal */
async function listTakes(change, signal) {
  const all = (await paths()).filter((path) => !path.startsWith("code/"));
  const texts = await readAll(all.filter((path) => isTake(path) || path.startsWith("notes/")));
  if (!change) forgetOtherPortraits(texts);
  if (texts.size === 0) return { groups: [], changed: null };
  // Of a sound or a picture, the name is enough.
  const files = new Map(all.map((path) => [path, texts.get(path) ?? new Uint8Array()]));
  const answer = await askOnce("player", files, { type: "list", toList: { change, open: await openTakes() } }, signal);
  if (answer.type !== "listing") throw new Error("the takes could not be listed");
  await new Writer(texts).write(answer.changes).catch(() => {
    if (change) say("This browser's storage is full or forbidden, so that will not outlast the page.", "alarm");
  });
  return answer.listing;
}

/** @param {AbortSignal} signal */
export function makeShelf(signal) {
  const portraitOf = makePortraits(signal);
  const groups = list(make("div", { className: "shelf" }), (/** @type {Group} */ group) => group.heading, makeGroup);
  let listing = Promise.resolve();

  /** One after another, so that none is made from a stale list. @param {[string, Change]} [change] @param {boolean} [canUndo] */
  function refresh(change, canUndo = true) {
    const show = async () => {
      // A change is made even if the gallery has been left meanwhile.
      const { groups: all, changed } = await listTakes(change, change ? new AbortController().signal : signal);
      groups.show(all);
      if (!changed) return;
      const { said, path, undo } = changed;
      const offer = undo && canUndo ? button("undo", () => refresh([path, undo], false)) : undefined;
      say(`${said}.`, "plain", offer);
      // The button that was pressed has gone with its card.
      if (document.activeElement === document.body) offer?.focus({ preventScroll: true });
    };
    return (listing = listing.then(show).catch((error) => void (signal.aborted || say(wordsOf(error), "alarm"))));
  }

  /** @param {Group} first @returns {View<Group>} */
  function makeGroup({ heading, about, startsOpen }) {
    const cards = list(make("ul", { className: "cards small" }), (/** @type {Card} */ card) => card.path, makeCard);
    const summary = make("summary");
    const open = unfolded.get(heading) ?? startsOpen;
    const element = make(
      "details",
      { open },
      summary,
      about && make("p", { className: "quiet" }, about),
      cards.element,
    );
    element.ontoggle = () => unfolded.set(heading, element.open);
    return {
      element,
      show(group) {
        showText(summary, `${heading} (${group.cards.length})`);
        cards.show(group.cards);
      },
    };
  }

  /** @param {Card} first @returns {View<Card>} */
  function makeCard({ path, when }) {
    const title = make("span");
    const href = `#${new URLSearchParams({ kept: path })}`;
    const link = make("a", { href }, portraitOf(path), title, make("span", { className: "quiet" }, when));
    const offers = list(line(), (/** @type {Offer} */ offer) => offer.text, makeOffer);

    /** @param {Offer} first @returns {View<Offer>} */
    function makeOffer({ text, change }) {
      const element = button(text, () => (typeof change === "string" ? refresh([path, change]) : rename(element)));
      return { element, show: () => (element.ariaLabel = `${text} ${title.textContent}`) };
    }

    /** @param {HTMLElement} pressed */
    function rename(pressed) {
      const old = title.textContent;
      const field = make("input", { type: "text", value: old, ariaLabel: "its new name" });
      field.onblur = () => {
        offers.element.hidden = false;
        field.onblur = null;
        field.remove();
        if (field.value !== old) refresh([path, { rename: field.value }]);
      };
      field.onkeydown = (event) => {
        if (event.key === "Escape") field.value = old;
        else if (event.key !== "Enter" || event.isComposing) return;
        event.preventDefault();
        field.blur();
        pressed.focus();
      };
      link.after(field);
      field.focus();
      field.select();
      offers.element.hidden = true;
    }

    return {
      element: make("li", {}, link, offers.element),
      show(card) {
        showText(title, card.title);
        offers.show(card.offers);
      },
    };
  }

  return { element: groups.element, refresh: () => refresh() };
}
