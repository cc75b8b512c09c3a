// Starts capi/examples/orrery.c, as Emscripten built it.

import { box, make, say } from "./dom.js";

Object.assign(globalThis, { Module: { canvas: box("canvas"), onAbort: say } });
const script = make("script", { src: "pkg/orrery.js" });
script.addEventListener("error", () =>
  say("It has not been built. Install Emscripten or micromamba, and run scripts/web again."),
);
document.body.append(script);
