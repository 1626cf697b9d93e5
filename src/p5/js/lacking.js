// What is not here. Each is named when a sketch calls it, and the manual lists them from this table.

import { lack } from "./host.js";

/** By what they need: functions, and after `p5.` classes. */
export const LACKING = {
  WebGL: `rotateX rotateY rotateZ plane box sphere cylinder cone ellipsoid torus camera perspective linePerspective ortho frustum
    createCamera setCamera orbitControl debugMode noDebugMode ambientLight specularColor directionalLight pointLight imageLight
    panorama lights lightFalloff spotLight noLights loadModel model createModel beginGeometry endGeometry buildGeometry
    freeGeometry loadShader createShader createFilterShader shader resetShader texture textureMode textureWrap normalMaterial
    ambientMaterial emissiveMaterial specularMaterial shininess metalness createFramebuffer clearDepth
    p5.Camera p5.Geometry p5.Shader p5.Framebuffer`,
  "a camera or a microphone": "createCapture p5.AudioIn p5.SoundRecorder saveSound",
  "video, or a page's sound": "createVideo createAudio p5.MediaElement",
  "the network": "httpGet httpPost httpDo XMLHttpRequest WebSocket EventSource",
  "the analysis of sound": "p5.Amplitude p5.FFT p5.PeakDetect",
  "sound effects": `p5.Reverb p5.Delay p5.Distortion p5.Filter p5.LowPass p5.HighPass p5.BandPass p5.EQ p5.Compressor p5.Convolver
    p5.Gain p5.Panner3D createConvolver`,
  "synthesisers and sequencers":
    "p5.MonoSynth p5.PolySynth p5.Pulse p5.SoundLoop p5.Part p5.Phrase p5.Score AudioContext",
  "these parts of a browser": "Worker WebAssembly OffscreenCanvas Path2D",
  "these parts of p5.js 2":
    "spline splineProperty splineProperties textWeight textProperty textDirection fontAscent fontDescent fontBounds textBounds strokeMode worldToScreen screenToWorld loadBlob",
};

/** @param {string} prefix */
export function stubs(prefix) {
  const all = Object.entries(LACKING).flatMap(([needs, names]) => names.split(/\s+/).map((name) => [name, needs]));
  const own = all.filter(([name]) => name.startsWith("p5.") === (prefix === "p5."));
  const stub = (/** @type {string} */ name, /** @type {string} */ needs) =>
    function () {
      lack(`${needs}, and so no \`${name}\``);
    };
  return Object.fromEntries(own.map(([name, needs]) => [name.slice(prefix.length), stub(name, needs)]));
}
