// What a module gets when it imports p5.js.

import { global } from "./host.js";

export default global.p5;
