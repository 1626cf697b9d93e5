// What is not here. Each is named when a sketch calls it, and the manual lists them from this table.

import { lack } from "./host.js";

/** By what they need: functions, and after `p5.` classes. */
export const LACKING = {
  WebGL: `rotateX rotateY rotateZ plane box sphere cylinder cone ellipsoid torus camera perspective linePerspective ortho frustum
    createCamera setCamera orbitControl debugMode noDebugMode ambientLight specularColor directionalLight pointLight imageLight
    panorama lights lightFalloff spotLight noLights loadModel model createModel beginGeometry endGeometry buildGeometry
    freeGeometry loadShader createShader createFilterShader shader resetShader texture textureMode textureWrap normalMaterial
    ambientMaterial emissiveMaterial specularMaterial shininess metalness createFramebuffer clearDepth strokeMode
    p5.Camera p5.Geometry p5.Shader p5.Framebuffer`,
  "a camera, or recording": "createCapture p5.SoundRecorder saveSound",
  video: "createVideo p5.MediaElement",
  "the network": "httpGet httpPost httpDo",
  sequencers: "p5.Part p5.Phrase p5.Score",
  WebAssembly: "WebAssembly",
};

/** @type {(names: string[], needs: string, prefix?: string) => Record<string, () => never>} */
export function stubsOf(names, needs, prefix = "") {
  const stub = (/** @type {string} */ name) =>
    function () {
      return lack(`${needs}, and so no \`${name}\``);
    };
  return Object.fromEntries(names.map((name) => [name.slice(prefix.length), stub(name)]));
}

/** @param {string} prefix */
export function stubs(prefix) {
  const own = (/** @type {string} */ names) =>
    names.split(/\s+/).filter((name) => name.startsWith("p5.") === (prefix === "p5."));
  return Object.assign({}, ...Object.entries(LACKING).map(([needs, names]) => stubsOf(own(names), needs, prefix)));
}
