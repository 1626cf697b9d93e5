// One row for each parameter.

import { button, field, make, menu, picker, row, showChoice, showValue } from "./dom.js";
import { microphoneButton } from "./microphone.js";
import { numberControl } from "./number.js";

/** @typedef {import("../messages.js").Setting} Setting */
/** @typedef {{ element: HTMLElement, show: (setting: Setting) => void }} Control */

/**
 * @param {import("../messages.js").Declaration} param
 * @param {number} index
 * @param {import("../messages.js").Declarations} sketch
 * @param {import("./sketch.js").Session} session
 * @returns {Control}
 */
export function makeControl(param, index, sketch, session) {
  const set = (/** @type {string} */ value) => session.send({ do: "set", index, value });
  const filePicker = (/** @type {string[]} */ endings) =>
    picker("file", `a file for ${param.label}`, endings, (files) =>
      session.sendWith(files, (value) => ({ do: "set", index, value })),
    );

  /** @returns {Control} */
  const bare = () => {
    if (param.type === "number" || param.type === "integer")
      return numberControl(param, set, (motion) => session.send({ do: "move", index, motion }));
    if (param.own_colors) return paletteControl(param, set, filePicker(sketch.paletteEndings));
    if (param.type === "boolean") {
      const box = make("input", { type: "checkbox", onchange: () => set(String(box.checked)) });
      return { element: row(param.label, box), show: ({ value }) => (box.checked = value === true) };
    }
    if (param.type === "choice" || param.type === "file") {
      const [select, isFile] = [menu(param.choices, set), param.type === "file"];
      const element = row(
        param.label,
        select,
        isFile && filePicker(param.endings),
        isFile && param.endings.includes("wav") && microphoneButton(index, session),
      );
      return { element, show: ({ value }) => showChoice(select, String(value)) };
    }
    const input = field({ type: param.type === "color" ? "color" : "text" }, set);
    return {
      element: row(param.label, input),
      show: ({ value }) => showValue(input, String(value).slice(0, param.type === "color" ? 7 : undefined)),
    };
  };

  const { element, show } = bare();
  const main = element.querySelector("input, select");
  main?.setAttribute("name", param.name);
  return {
    element,
    show(setting) {
      element.hidden = !setting.applies;
      const help = setting.help + (param.restarts ? " A change starts over." : "");
      if (element.title !== help) main?.setAttribute("aria-description", (element.title = help));
      show(setting);
    },
  };
}

/** @param {import("../messages.js").Declaration} param @param {(value: string) => void} set @param {HTMLElement} filePicker @returns {Control} */
function paletteControl(param, set, filePicker) {
  const select = menu(param.choices, set);
  /** @type {HTMLInputElement[]} */
  const swatches = [];
  const colors = () => swatches.map((swatch) => swatch.value);
  const add = button("+", () => set([...colors(), colors().at(-1)].join()), "add a colour");
  const remove = button("−", () => set(colors().slice(0, -1).join()), "take the last colour away");
  const pasted = field({ placeholder: "paste colours or coolors.co", ariaLabel: "your own colours" }, (text) => {
    if (text.trim()) set(text);
    pasted.value = "";
  });
  const element = row(param.label, select, filePicker);
  element.append(make("div", { className: "line wrapped" }, add, remove), make("div", { className: "line" }, pasted));
  return {
    element,
    show({ value, colors: listed }) {
      showChoice(select, param.choices.includes(String(value)) ? String(value) : "your own");
      const all = listed?.split(", ") ?? [];
      swatches.splice(all.length).forEach((swatch) => swatch.remove());
      while (swatches.length < all.length) {
        const swatch = field(
          { type: "color", ariaLabel: swatches.length ? `colour ${swatches.length}` : "background" },
          () => set(colors().join()),
        );
        add.before(swatch);
        swatches.push(swatch);
      }
      all.forEach((color, at) => showValue(swatches[at], color));
    },
  };
}
