// Made from the Rust types by `UPDATE_DOCS=1 scripts/test generated`. Do not edit it.

/**
 * What a page needs to know of a sketch.
 */
export type About = { name: string, about: string, controls: string,
/**
 * Those that it has claimed.
 */
keys: Array<string>, tools: Array<Tool>, };

export type Act = "touch" | "change";

/**
 * In order of frame, and cheap to copy.
 */
export type Acts = Array<[number, Act]>;

/**
 * Trouble that lasts. It shows even when the panel is hidden.
 */
export type Alarm = { trouble: string, advice: string, };

/**
 * Heights are from 0 to 1.
 */
export type Bar = { name: string, seen: number, expected: number,
/**
 * The two as figures, if there is room for them.
 */
figures: [string, string] | null, };

export type Card = { path: string, title: string, when: string,
/**
 * For its buttons.
 */
offers: Array<Offer>, };

export type Change = { "rename": string } | "star" | "unstar" | "forget" | "bringBack" | "delete";

/**
 * What to say of a change, and how to take it back.
 */
export type Changed = { said: string, path: string, undo: Change | null, };

/**
 * A step in choosing among seeds.
 */
export type Choosing = { "kind": "toggleWall" } | { "kind": "open", seed: number, } | { "kind": "back" } | { "kind": "star", seed: number, isOn: boolean, } | { "kind": "remember", seeds: Array<number>, } | { "kind": "more" } | { "kind": "seen", plan: number, seed: number, traits: Array<[string, string]>, trouble: string | null, } | { "kind": "saveStarred" } | { "kind": "saveTraits" };

export type Claim = "resume" | "import";

/**
 * The in and out marks, each as a count of frames played.
 */
export type Clip = { start: number | null, end: number | null, };

export type ClipEdge = "start" | "end";

/**
 * How the code that was last given has fared.
 */
export type CodeStatus = {
/**
 * Whether it is still catching up.
 */
isBeingTried: boolean,
/**
 * Why it has not taken over from the last that worked.
 */
refusal: string | null,
/**
 * Why the code that did take over has stopped.
 */
failure: string | null, warnings: Array<string>, console: Array<string>, };

export type Command = { "do": "gesture", gesture: Gesture, } | { "do": "enter", field: Field, text: string, } | { "do": "recorded", index: number, wav: Array<number>, } | { "do": "open", path: string, } | { "do": "markClip", edge: ClipEdge, at: number | null, } | { "do": "clearClip" } | { "do": "midi", bytes: Array<number>, } | { "do": "midiDevices", names: Array<string>, } | { "do": "restoreKnobs", text: string, } | { "do": "tap" } | { "do": "toggleBlack" } | { "do": "glide", preset: number, } | { "do": "resetParams" } | { "do": "togglePause" } | { "do": "oneFrame" } | { "do": "seek", frames: number, } | { "do": "restart" } | { "do": "newSeed" } | { "do": "choose", step: Choosing, } | { "do": "resize", width: number, height: number, } | { "do": "save" } | { "do": "savePicture" } | { "do": "saveKeepsake" } | { "do": "savePreset" } | { "do": "toggleRecording" } | { "do": "cancel", path: string, };

export type Control = {
/**
 * What a screen reader calls it. No two on a line have the same.
 */
name: string,
/**
 * If it is empty, the row's help serves.
 */
help: string,
/**
 * Whether it takes the room that the others on its line leave.
 */
isWide: boolean, widget: Widget,
/**
 * What was typed in it and would not do. It is left there to be mended.
 */
refused: string | null, };

/**
 * What a button does. All but the first are things that only a front end can do.
 */
export type Deed = { "kind": "command", command: Command, } | { "kind": "pickFile", field: Field | null, endings: Array<string>, } | { "kind": "listen", index: number, } | { "kind": "copyText", text: string, } | { "kind": "copyLink" } | { "kind": "download" } | { "kind": "downloadStarred" } | { "kind": "gallery" } | { "kind": "help" };

/**
 * A file that another worker is to make.
 */
export type Download = { name: string,
/**
 * Whether the browser's own encoders make it.
 */
isVideo: boolean,
/**
 * Whether it takes the player that runs scripts.
 */
isOfScript: boolean,
/**
 * Those of the site's own files that it is made from.
 */
siteFiles: Array<string>,
/**
 * Whether it carries the take, but not the sounds and pictures that the take needs.
 */
lacksCopies: boolean,
/**
 * If there are any, each is made by a worker of its own, which is told only that one. `name` then has a place for it.
 */
seeds: Array<number>, };

export type Emphasis = "plain" | "quiet" | "accent" | "alarm";

/**
 * Something that one of the panel's controls sets. A front end only hands it back, and need not know what it means.
 */
export type Field = "seed" | "preset" | "presetName" | "shape" | "song" | "onEdit" | { "param": [number, ParamField] } | { "motion": [number, MotionField] } | { "save": SaveField } | { "wall": WallField } | { "live": LiveField } | { "knob": Learner };

/**
 * A script whose saves are to be followed.
 */
export type Followed = { name: string, entry: string, };

/**
 * Keys go by their names in a take.
 */
export type Gesture = { "pointer": [number, number] } | { "press": [[number, number], MouseButton] } | { "release": [[number, number], MouseButton] } | { "key": string } | { "keyUp": string } | { "wheel": [number, number] };

export type Group = { heading: string, about: string, startsOpen: boolean,
/**
 * Newest first.
 */
cards: Array<Card>, };

/**
 * An open file, a draft or an ffmpeg. It is given up when this is dropped.
 */
export type Handle = number;

/**
 * What the user might do next.
 */
export type HintWords = { usual: string, byTouch: string, };

/**
 * A control that can learn a knob.
 */
export type Learner = { "param": number } | { "switch": Switch };

/**
 * What a command will still need once a script has begun to run.
 */
export type Leave = { "of": "file", path: string, } | { "of": "sketch", source: string, root: string | null, home: string, } | { "of": "output", path: string, isFolder: boolean, replaces: boolean, } | { "of": "saved", path: string, };

export type Link = { address: string,
/**
 * Whether some programs will cut it.
 */
isLong: boolean, };

export type Listing = { groups: Array<Group>, changed: Changed | null, };

export type LiveField = "sketch" | "bpm" | "bars" | "midi" | "listen" | "gain" | "smoothing";

export type MenuItem = { text: string,
/**
 * What choosing it enters.
 */
value: string,
/**
 * Why it cannot be chosen just now.
 */
obstacle: string | null, };

export type MenuLook = "list" | "cards" | "wave" | "litWave";

export type MotionField = "kind" | "from" | "to" | "period" | "periodUnit" | "keyframes";

export type MouseButton = "left" | "right";

export type Offer = { text: string,
/**
 * The user is first asked for the title of a [`Change::Rename`].
 */
change: Change, };

export type Panel = {
/**
 * The buttons beside the sketch's name.
 */
top: Array<Control>,
/**
 * The part that scrolls.
 */
sections: Array<Section>,
/**
 * How to save. They are out of sight until they are asked for.
 */
saveOptions: Array<Row>,
/**
 * The exports under way, and then the buttons that save. They never scroll out of view.
 */
foot: Array<Row>, transport: Transport, alarms: Array<Alarm>,
/**
 * While it is open, it is in place of the canvas.
 */
wall: WallView | null, };

export type ParamField = "value" | "slider" | "press" | "x" | "y" | { "swatch": number };

export type Report = { status: Status,
/**
 * What has happened since the last report.
 */
news: Array<Words>,
/**
 * If it is a script.
 */
code: CodeStatus | null, };

export type Request = { "do": "words" } | { "do": "variable", name: string, } | { "do": "print", text: string, } | { "do": "tell", text: string, } | { "do": "progress", share: number | null, } | { "do": "allow", leave: Leave, } | { "do": "seal", seconds: number, tooSlow: string, } | { "do": "frame", isUnderWay: boolean, } | { "do": "stamp", path: string, } | { "do": "list", folder: string, } | { "do": "real", path: string, } | { "do": "target", path: string, } | { "do": "isSame", one: string, other: string, } | { "do": "open", path: string, } | { "do": "read", handle: Handle, at: number, length: number, } | { "do": "create", path: string, replaces: boolean, } | { "do": "scratch", beside: string, } | { "do": "write", handle: Handle, } | { "do": "finish", handle: Handle, isWorthKeeping: boolean, } | { "do": "close", handle: Handle, } | { "do": "encoders" } | { "do": "ffmpeg", parts: Array<[string, string]>, } | { "do": "end", handle: Handle, } | { "do": "wait", handle: Handle, } | { "do": "give", name: string, isOfScript: boolean, } | { "do": "serve", at: number, onEdit: string, script: Followed | null, } | { "do": "stepped", state: object, };

export type Row = {
/**
 * It tells the row from its neighbours, while they come and go.
 */
key: string,
/**
 * Without one, the controls have the panel's whole width.
 */
label: string | null,
/**
 * What `-p` calls the parameter, if the label says otherwise.
 */
paramName: string | null, help: string, lines: Array<Array<Control>>,
/**
 * Why what was last entered in it would not do.
 */
trouble: string | null, };

export type SaveField = "kind" | "recordedKind" | "shortSide" | "paper" | "dpi" | "noGuides" | "noBackground" | "loop" | "pens" | "penWidth" | "margin" | "hatch" | "singleStroke" | "plotter" | "bleed" | "cropMarks";

export type Section = {
/**
 * One with a title can be folded.
 */
title: string | null, startsOpen: boolean, rows: Array<Row>, };

export type SeedCard = { seed: number, lines: Array<Words>, isOpen: boolean, isStarred: boolean, };

export type Size = { width: number, height: number, };

export type Status = { sketch: About, seed: number, shape: Size,
/**
 * Red, green and blue.
 */
background: [number, number, number],
/**
 * For round the canvas. It differs just enough from the background to show the paper's edge.
 */
surround: [number, number, number],
/**
 * How many frames have been played, or will have been once the seek is done.
 */
position: number, length: number, isPaused: boolean, isSeeking: boolean, isExporting: boolean, takeFile: string,
/**
 * Whether the take has only been looked at. Its file is then yet to be written.
 */
isViewed: boolean,
/**
 * Whether some take could not be written to its file.
 */
isUnsaved: boolean,
/**
 * How many commands have been answered.
 */
obeyed: number,
/**
 * In a page, it is not in the picture.
 */
hint: HintWords | null, panel: Panel,
/**
 * What is remembered of the sketch's knobs, for a front end that keeps that itself.
 */
knobs: string, wantsMidi: boolean, };

/**
 * One that is not the sketch's own.
 */
export type Switch = "Presets" | "Next" | "Tap" | "Black";

/**
 * A card in the gallery.
 */
export type Title = { name: string, about: string,
/**
 * If it is a script.
 */
code: string | null, };

export type ToList = {
/**
 * What to do first, to which take.
 */
change?: [string, Change] | null,
/**
 * The takes that any tab has open. If that is not known, nothing is tidied away.
 */
open?: Array<string> | null, };

/**
 * What a page asks to have opened.
 */
export type ToOpen = { source: string,
/**
 * The folder that a script's files are in, if that is not its own.
 */
root?: string | null, preset?: string | null, seed?: string | null,
/**
 * Without it, a take is only viewed, since the page can open it again.
 */
claim?: Claim | null,
/**
 * How many frames to skip. More than any take can have means all that this one has.
 */
at: number, paused: boolean, onEdit?: string | null, };

/**
 * A button that a touch screen shows beside the canvas. Most choose what a finger does from then on.
 *
 * ```
 * use wanderbook::{Key, Tool};
 *
 * const TOOLS: &[Tool] = &[Tool::left("paint"), Tool::right("erase"), Tool::key("clear", Key::Backspace)];
 * ```
 */
export type Tool = { name: string, does: ToolUse, };

export type ToolUse = "pointer" | "left" | "right" | "arrows" | { "key": string };

export type Transport = { pause: Control, acts: Acts, clip: Clip,
/**
 * The position and the length, as times.
 */
clock: string,
/**
 * A word for each thing that is going on, such as a seek or a recording.
 */
underWay: Array<Control>,
/**
 * What to say while there is no news.
 */
standing: string, clipButtons: Array<Control>, };

export type WallField = "length" | "onlyStars" | { "filter": number };

export type WallView = {
/**
 * When it changes, the pictures so far are out of date.
 */
planNumber: number,
/**
 * The seeds that have yet to be drawn, the most wanted first.
 */
wanted: Array<number>, cards: Array<SeedCard>, };

/**
 * One that has a `field` answers a change with `Command::Enter`.
 */
export type Widget = { "kind": "words" } & Words | { "kind": "button", text: string, emphasis: Emphasis, deed: Deed | null, } | { "kind": "text", field: Field, text: string, hint: string, onEnter: Command | null, } | { "kind": "number", field: Field, number: number, range: [number, number], isWhole: boolean, speed: number, } | { "kind": "slider", field: Field, stop: number, lastStop: number, valueText: string, } | { "kind": "menu", field: Field, text: string, look: MenuLook, items: Array<MenuItem>, } | { "kind": "toggle", field: Field, isOn: boolean, text: string, } | { "kind": "color", field: Field, color: string, hasOpacity: boolean, } | { "kind": "progress", text: string, share: number, } | { "kind": "bars", title: string, bars: Array<Bar>, } | { "kind": "curves", title: string, curves: Array<Array<number>>, } | { "kind": "wheel", colors: Array<[number, number, number]>, arrow: [number, number], };

export type Words = { text: string, emphasis: Emphasis, };
