// The libraries that we stand in for. Those that export are answered with our own exports.

/** @import { Loose } from "./types.d.ts" */
import { api, global, ignore } from "./host.js";
import { DatGUI, GUI, Pane, QuickSettings } from "./panels.js";
import { Recording, saveExport } from "./saving.js";
import { hooks } from "./sketch.js";
import { soundLibrary } from "./analysis.js";

const PLOT_SETTINGS = `DefaultStrokeWeight DefaultStrokeColor BackgroundColor MergeNamedGroups InkscapeCompatibility Indent
  GroupByStrokeColor FlattenTransforms CoordinatePrecision TransformPrecision PointRadius ExportPolylinesAsPaths DocumentSize`;

function plotSvg() {
  const plot = { name: /** @type {string | null} */ ("output.svg"), dpi: 96, isRecording: false };
  /** @type {Record<string, Loose>} */
  const own = {
    setSvgResolutionDPI: (/** @type {number} */ dpi) => void (plot.dpi = dpi),
    setSvgResolutionDPCM: (/** @type {number} */ dots) => void (plot.dpi = dots * 2.54),
    /** @type {(sketch: unknown, name?: string | null) => void} */
    beginRecordSvg(sketch, name = typeof sketch === "string" ? sketch : "output.svg") {
      Object.assign(plot, { name, isRecording: true });
    },
    endRecordSvg() {
      if (plot.isRecording && plot.name) saveExport(plot.name, { kind: "plot", dpi: plot.dpi > 0 ? plot.dpi : 96 });
      plot.isRecording = false;
      return "";
    },
    isRecordingSVG: () => plot.isRecording,
    getDefaultStrokeColor: () => "black",
    ...{ SVG_INDENT_NONE: 0, SVG_INDENT_SPACES: 1, SVG_INDENT_TABS: 2, SVG_UNITS_IN: 0, SVG_UNITS_CM: 1 },
  };
  ignore(own, PLOT_SETTINGS.replace(/\s+/g, " ").replace(/\w+/g, "setSvg$&"));
  ignore(own, "pauseRecordSvg beginSvgGroup endSvgGroup injectSvgHeaderAttribute injectSvgDef");
  // It has had both spellings.
  Object.keys(own).forEach((name) => (own[name.replace("Svg", "SVG")] ??= own[name]));
  Object.assign(global, own, { p5plotSvg: own });
}

function svg() {
  Object.assign(api, { SVG: "svg", loadSVG: api.loadImage });
  ignore(api, "pushSVGGroup popSVGGroup");
}

function capture() {
  const usual = { format: "webm", duration: null };
  /** @type {Recording | undefined} */
  let recording;
  const recorder = {
    get state() {
      return recording?.isOn ? "capturing" : "idle";
    },
    async start(options = {}) {
      const { format, duration } = { ...usual, ...options };
      if (!recording?.isOn) recording = new Recording("capture", format, duration ?? Infinity);
    },
    stop: async () => recording?.stop(),
  };
  (hooks.post ??= []).push(() => recording?.count());
  global.P5Capture = {
    setDefaultOptions: (/** @type {object} */ options) => void Object.assign(usual, options),
    getInstance: () => recorder,
  };
}

class CCapture {
  /** @type {Recording | undefined} */
  _recording = undefined;

  constructor({ format = "webm", name = "capture", framerate = 60, frameLimit = 0, timeLimit = 0 } = {}) {
    this.start = () => {
      if (!this._recording?.isOn)
        this._recording = new Recording(name, format, frameLimit || timeLimit * framerate || Infinity);
    };
  }

  capture() {
    this._recording?.count();
  }

  stop() {
    this._recording?.stop();
  }
}
ignore(CCapture.prototype, "save on");

/**
 * By their names in `libraries.rs`.
 * @type {Record<string, () => unknown>}
 */
const LIBRARIES = {
  ...{ svg, plotSvg, capture, sound: () => (soundLibrary.isLoaded = true) },
  ccapture: () => (global.CCapture = CCapture),
  gui: () => Object.assign(global, { lil: { GUI }, dat: { GUI: DatGUI } }),
  quicksettings: () => (global.QuickSettings = QuickSettings),
  tweakpane: () => (global.Tweakpane = Object.assign(Pane, { Pane })),
};

/** @param {string} name */
export function standIn(name) {
  LIBRARIES[name]?.();
}
