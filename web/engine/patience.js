// How long a script's frame may last.

/** In seconds: what a frame is given, and the least that it is given while its code is being typed. */
const [USUAL, LEAST] = [10, 0.7];
/** A large picture takes long to draw, and a download can be cancelled. */
const FOR_A_DOWNLOAD = 300;

let [most, isHurried, slowest] = [USUAL, false, 0];

export const allowForADownload = () => void (most = FOR_A_DOWNLOAD);

/** Half-typed code often never ends, and the next key should not have to wait for it. @param {boolean} isOn */
export const hurry = (isOn) => void (isHurried = isOn);

export const patience = () => (isHurried ? Math.min(Math.max(3 * slowest, LEAST), most) : most);

/** Of a frame that did end. @param {number} milliseconds */
export const noteFrame = (milliseconds) => void (slowest = Math.max(slowest, milliseconds / 1000));
