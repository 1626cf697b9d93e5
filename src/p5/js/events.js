// Events, and whatever can listen to them.

/** @import { Loose } from "./types.d.ts" */
import { clock } from "./clock.js";
import { host, ignore, isOld } from "./host.js";
import { attempt } from "./slips.js";

export class Event {
  /** @param {string} type */
  constructor(type, details = {}) {
    this.type = type;
    this.timeStamp = clock.now;
    /** @type {Loose} */
    this.target = null;
    Object.assign(this, details);
  }
}
ignore(Event.prototype, "preventDefault stopPropagation stopImmediatePropagation");

export class Listeners {
  /** @type {{ type: string, listener: Loose, once: boolean }[]} */
  _listeners = [];

  /** @type {(type: string, listener: Loose, options?: { once?: boolean }) => void} */
  addEventListener(type, listener, options) {
    if (!isOld && String(type).startsWith("key")) host.listenToKeys();
    this._listeners.push({ type, listener, once: !isOld && Boolean(options?.once) });
  }

  /** @type {(type: string, listener: Loose) => void} */
  removeEventListener(type, listener) {
    this._listeners = this._listeners.filter((known) => known.type !== type || known.listener !== listener);
  }

  /** @param {string} type */
  _hears(type) {
    return this._listeners.some((known) => known.type === type);
  }

  /** @type {(event: Event, target?: Loose) => boolean} */
  dispatchEvent(event, target = this) {
    Object.assign(event, { target }, isOld ? {} : { currentTarget: target });
    for (const { type, listener, once } of this._listeners.filter((known) => known.type === event.type)) {
      if (once) this.removeEventListener(type, listener);
      attempt(() => (listener?.handleEvent ? listener.handleEvent(event) : listener.call(target, event)));
    }
    attempt(() => target[`on${event.type}`]?.(event));
    return true;
  }

  /** @type {(type: string, details?: object, target?: Loose) => void} */
  _fire(type, details = {}, target = this) {
    this.dispatchEvent(newEvent(type, details), target);
  }
}

/** @type {(type: string, details: object) => Loose} */
export const newEvent = (type, details) =>
  isOld ? { type, preventDefault() {}, stopPropagation() {}, ...details } : new Event(type, details);

/** Those of the window and of the document. */
export const windowListeners = new Listeners();
