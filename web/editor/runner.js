// From a change to the piece: the code is stored, then tried, and kept as a version if it runs.

/** @import { Code } from "../messages.js" */
/** @import { CodeStatus } from "../protocol.js" */
/** @import { Project, Suspect } from "./project.js" */

/**
 * @typedef {object} Standing
 * @property {"trying" | "running" | "refused" | "failed" | "held"} state
 * @property {string | null} trouble
 * @property {string[]} warnings
 * @property {string[]} console
 * @property {boolean} isStored
 */

/** In milliseconds: the least time between two runs, how long a silence is a hang, and when a picture is taken again. */
const [GAP, SILENCE, SECOND_LOOK] = [30, 1500, 3000];
const hasHung = (/** @type {string | null} */ trouble) => /endless loop|out of memory/.test(trouble ?? "");

export class Runner {
  /** While a number is being dragged, no version is kept. */
  isSliding = false;
  /** @type {Standing} */
  standing;
  /** What the player was last given. @type {{ edit: number, code: Code, isSettled: boolean }} */
  #tried;
  /** What is still to be done. @type {{ isHurried: boolean } | undefined} */
  #due;
  /** @type {Promise<void> | undefined} */
  #working;
  #silence = 0;
  #secondLook = 0;
  #stored;

  /** @param {Project} project @param {(standing: Standing) => void} show */
  constructor(project, show) {
    this.project = project;
    this.show = show;
    this.first = this.#stored = project.code;
    this.#tried = { edit: 0, code: project.code, isSettled: Boolean(project.suspect) };
    const state = project.suspect ? "held" : "trying";
    this.standing = { state, trouble: null, warnings: [], console: [], isStored: true };
  }

  get isUnsaved() {
    return this.#stored !== this.project.code;
  }

  /** @param {Code} code */
  change(code) {
    // The code as it came is a version too.
    const isFirst = !this.project.id && this.standing.state === "running";
    this.project.code = code;
    this.run(true);
    if (isFirst) this.#keep(this.first);
  }

  /** @param {boolean} isHurried */
  run(isHurried) {
    this.#due = { isHurried };
    this.#working ??= this.#work().finally(() => (this.#working = undefined));
  }

  async #work() {
    const { project } = this;
    while (this.#due) {
      const [{ isHurried }, { code }] = [this.#due, project];
      this.#due = undefined;
      project.seed = project.bench.seed() ?? project.seed;
      // What is not the user's own yet is stored only once they change it.
      const saving = project.id || code !== this.first ? this.#save(project.suspect ?? "new") : undefined;
      this.#update({ state: "trying" });
      await saving;
      this.#tried = { edit: this.#tried.edit + 1, code, isSettled: false };
      project.bench.run(code, this.#tried.edit, project.seed, isHurried);
      await new Promise((resolve) => setTimeout(resolve, GAP));
    }
  }

  /** @param {number} edit @param {CodeStatus} status */
  report(edit, { isBeingTried, refusal, failure, warnings, console }) {
    clearTimeout(this.#silence);
    this.#silence = setTimeout(() => document.hidden || this.#suspect(this.#atWork), SILENCE);
    // After a stop, the last version that worked runs on, and knows nothing of the one that stopped it.
    if (this.standing.state === "held") return this.#update({ console });
    if (edit !== this.#tried.edit || isBeingTried) return;
    const { code, isSettled } = this.#tried;
    this.#tried.isSettled = true;
    if (!isSettled && !refusal && !this.isSliding && this.project.id) this.#keep(code);
    if (code !== this.project.code) return;
    const trouble = refusal ?? failure;
    this.#suspect(hasHung(failure) ? "running" : hasHung(refusal) ? "new" : undefined);
    const state = refusal ? "refused" : failure ? "failed" : "running";
    this.#update({ state, trouble, warnings: refusal ? [] : warnings, console });
  }

  /** @param {number} edit @param {string} trouble */
  refuse(edit, trouble) {
    if (edit !== this.#tried.edit) return;
    this.#tried.isSettled = true;
    this.#suspect(hasHung(trouble) ? "running" : undefined);
    this.#update({ state: "failed", trouble, warnings: [] });
  }

  /** @param {string} trouble */
  stop(trouble) {
    const suspect = this.#atWork;
    this.#tried.isSettled = true;
    this.#suspect(suspect);
    this.#update({ state: "held", trouble, warnings: [] });
    return suspect === "new";
  }

  async close() {
    clearTimeout(this.#silence);
    clearTimeout(this.#secondLook);
    await this.#working;
  }

  /** @param {Code} code */
  #keep(code) {
    const { project } = this;
    const time = project.keepVersion(code);
    const portray = () => project.bench.portray().then((jpeg) => jpeg && project.keepPicture(time, jpeg));
    portray();
    // A piece that has only just started shows little.
    clearTimeout(this.#secondLook);
    this.#secondLook = setTimeout(() => code === this.#tried.code && portray(), SECOND_LOOK);
  }

  /** @returns {Suspect} */
  get #atWork() {
    return this.#tried.isSettled ? "running" : "new";
  }

  /** @param {Suspect | undefined} suspect */
  #suspect(suspect) {
    const { project } = this;
    const seed = project.bench.seed() ?? project.seed;
    if (!project.id || this.#due || (suspect === project.suspect && seed === project.seed)) return;
    project.seed = seed;
    this.#save(suspect);
  }

  /** @param {Suspect | undefined} suspect */
  async #save(suspect) {
    const { code } = Object.assign(this.project, { suspect });
    const isStored = await this.project.save();
    if (isStored) this.#stored = code;
    this.#update({ isStored });
  }

  /** @param {Partial<Standing>} changes */
  #update(changes) {
    const standing = { ...this.standing, ...changes };
    if (JSON.stringify(standing) !== JSON.stringify(this.standing)) this.show((this.standing = standing));
  }
}
