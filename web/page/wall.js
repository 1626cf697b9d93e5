// The wall of seeds, which lies over the stage. The session says what is on it, and other workers draw its pictures.

/** @import { FromWorker } from "../messages.js" */
/** @import { Choosing, SeedCard, Status, WallView, Words } from "../protocol.js" */
import { onEveryCore } from "./crew.js";
import { button, line, list, make, showText } from "./dom.js";

/** In milliseconds. A slider that is still being dragged is not worth starting workers for. */
const SETTLING = 150;

function makeWords() {
  const element = make("p");
  return {
    element,
    show(/** @type {Words} */ { text, emphasis }) {
      showText(element, text);
      [element.title, element.dataset.emphasis] = [text, emphasis];
    },
  };
}

/** @param {import("./sketch.js").Session} session @param {boolean} isScript @param {AbortSignal} closing */
export function makeWall(session, isScript, closing) {
  const choose = (/** @type {Choosing} */ step) => session.send({ do: "choose", step });
  /** Each picture's address, by seed. @type {Map<number, string>} */
  const pictures = new Map();
  /** @type {WallView | null} */
  let view = null;
  /** The plan that the pictures are of, and the seeds that have been begun for it. */
  const drawn = { planNumber: NaN, begun: new Set() };
  /** While workers are drawing, or about to. @type {AbortController | undefined} */
  let drawing;

  /** @param {SeedCard} first */
  function makeCard({ seed }) {
    const picture = make("img", { alt: "" });
    const open = button("", () => choose({ kind: "open", seed }), `open seed ${seed}`);
    const star = button(
      "",
      () => choose({ kind: "star", seed, isOn: star.ariaPressed !== "true" }),
      `star seed ${seed}`,
    );
    const lines = list(make("div"), (/** @type {Words} */ _, place) => String(place), makeWords);
    open.append(picture);
    [open.className, star.className] = ["picture", "star"];
    return {
      element: make("li", {}, open, line(make("span", { className: "wide" }, String(seed)), star), lines.element),
      show(/** @type {SeedCard} */ card) {
        const address = pictures.get(seed);
        if (address && picture.src !== address) picture.src = address;
        [picture.hidden, open.ariaCurrent, star.ariaPressed] = [!address, String(card.isOpen), String(card.isStarred)];
        showText(star, card.isStarred ? "★" : "☆");
        lines.show(card.lines);
      },
    };
  }

  const cards = list(make("ul", { className: "cards small" }), (card) => String(card.seed), makeCard);
  const close = button("close the wall", () => choose({ kind: "toggleWall" }));
  const top = line(make("p", { className: "quiet wide" }, "Choose a picture to play it."), close);
  const element = make(
    "section",
    { className: "wall", ariaLabel: "the wall of seeds", hidden: true },
    top,
    cards.element,
  );

  function rest() {
    drawing?.abort();
    drawing = undefined;
    drawn.begun = new Set(pictures.keys());
  }

  function forget() {
    pictures.forEach((address) => URL.revokeObjectURL(address));
    pictures.clear();
    rest();
  }
  closing.addEventListener("abort", forget);

  /** @param {number} plan @param {number} seed @param {FromWorker} answer */
  function see(plan, seed, answer) {
    if (answer.type === "failed")
      return choose({ kind: "seen", plan, seed, traits: [], trouble: String(answer.message) });
    if (answer.type !== "portrait") return;
    pictures.set(seed, URL.createObjectURL(new Blob([answer.jpeg], { type: "image/jpeg" })));
    choose({ kind: "seen", plan, seed, traits: JSON.parse(answer.traits ?? "[]"), trouble: null });
  }

  const unbegun = () => view?.wanted.find((seed) => !drawn.begun.has(seed));

  return {
    element,
    /** For when the session is started again, and so numbers its plans afresh. */
    forget,
    /** @param {Status} status */
    show({ panel, shape }) {
      view = panel.wall;
      element.hidden = !view;
      if (!view) return rest();
      if (view.planNumber !== drawn.planNumber) {
        forget();
        drawn.planNumber = view.planNumber;
      }
      element.style.setProperty("--aspect", String(Math.min(Math.max(shape.width / shape.height, 2 / 3), 2.5)));
      cards.show(view.cards);
      if (drawing || unbegun() === undefined) return;
      const { signal } = (drawing = new AbortController());
      setTimeout(() => signal.aborted || session.ask({ type: "wall" }), SETTLING);
    },
    /** @param {Extract<FromWorker, { type: "wall" }>} plan */
    async draw({ planNumber, lengths, files }) {
      rest();
      if (!view || planNumber !== drawn.planNumber) return;
      const { signal } = (drawing = new AbortController());
      const next = () => {
        const seed = unbegun();
        drawn.begun.add(seed);
        return seed;
      };
      await onEveryCore(
        { isScript, files, signal },
        next,
        (seed) => ({ type: "portraySeed", seed, lengths }),
        (seed, answer) => see(planNumber, seed, answer),
      );
      if (!signal.aborted) drawing = undefined;
    },
  };
}
