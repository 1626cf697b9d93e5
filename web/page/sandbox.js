// Where a stranger's code runs: in a worker, in a frame that has no origin and may load nothing.

/** @import { FromWorker, Running } from "../messages.js" */
import { asset } from "./assets.js";
import { make } from "./dom.js";
import { Doorkeeper } from "./doorkeeper.js";

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; worker-src blob:; style-src 'unsafe-inline'";
const STYLE = "html{color-scheme:dark}body{margin:0;overflow:hidden}canvas{display:block;width:100vw;height:100vh}";

/** All that runs in the frame itself. The worker then talks to the page by the port. */
function inFrame() {
  onmessage = ({ source, data: code, ports: [port] }) => {
    if (source !== parent) return;
    onmessage = null;
    const canvas = document.body.appendChild(document.createElement("canvas")).transferControlToOffscreen();
    const worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
    worker.postMessage({ type: "connect", port, canvas }, [port, canvas]);
  };
}

/** @type {Promise<Uint8Array<ArrayBuffer>[]> | undefined} */
let loading;

/**
 * @param {(message: FromWorker) => void} hear It is given only what the doorkeeper lets through.
 * @param {HTMLElement} [screen] Where its picture is to show.
 * @returns {Promise<Running>}
 */
export async function startSandbox(hear, screen) {
  loading ??= Promise.all(["scripts.js", "scripts.wasm"].map(asset));
  const [code, module] = await loading.catch((error) => {
    loading = undefined;
    throw error;
  });
  const srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><style>${STYLE}</style><body><script>(${inFrame})()</${"script"}>`;
  const frame = make("iframe", { srcdoc, inert: true, ariaHidden: "true", className: screen ? "" : "unseen" });
  frame.sandbox.add("allow-scripts");
  const [{ port1: port, port2: theirs }, doorkeeper] = [new MessageChannel(), new Doorkeeper()];
  frame.onload = () => {
    frame.onload = null;
    frame.contentWindow?.postMessage(code, "*", [theirs]);
  };
  (screen ?? document.body).prepend(frame);

  function end() {
    port.onmessage = null;
    port.close();
    frame.remove();
  }

  port.onmessage = (event) => {
    try {
      doorkeeper.admit(event, hear);
    } catch {
      end();
      hear({ type: "failed", message: "the sketch was stopped, since it has tampered with its player", isFatal: true });
    }
  };
  port.postMessage({ type: "load", module });
  return {
    send(message) {
      doorkeeper.note(message);
      port.postMessage(message);
    },
    end,
  };
}
