// Runs one scene at a time on the canvas, and remembers how each was left.

import { buildControls, settingsOf, updateControls } from "./controls.js";
import { box, element, make, say } from "./dom.js";

/** @typedef {import("./pkg/gallery.js").Exhibit} Exhibit */
/** @typedef {import("./pkg/gallery.js").Show} Show */
/** @typedef {{ name: string, value: number }[]} Values */

/** Milliseconds between two reports of a moving scene, so that its figures can be read. */
const REPORT_INTERVAL = 150;
const STILL_TIME = Number.parseFloat(new URLSearchParams(location.search).get("time") ?? "");

export const canvas = element("canvas", HTMLCanvasElement);
// Without alpha, as on a desktop, the page does not show through what was blended.
export const webgl = canvas.getContext("webgl2", { alpha: false, antialias: false, stencil: true });

/** @type {{ show: Show, exhibit: Exhibit, time: number, paused?: boolean } | undefined} */
export let running;
/** @type {Map<string, Values>} */
const leftAs = new Map();
let lastFrame = 0;
let lastReport = 0;

/**
 * Starts a scene beside the running one, which is unharmed if this throws.
 * @param {Exhibit} exhibit
 * @param {string[]} args
 * @returns {Show}
 */
export function prepare(exhibit, args) {
  if (!webgl) throw new Error("This browser has no WebGL2.");
  const start = () => exhibit.start(webgl, args);
  return running ? running.show.handOver(start) : start();
}

/** @param {Show} show One that was prepared, and is not to be played. */
export function discard(show) {
  if (running) running.show.handOver(() => show.free());
  else show.free();
}

/**
 * Puts a prepared scene in the running one's place.
 * @param {Exhibit} exhibit
 * @param {Show} show
 * @param {{ fresh?: boolean }} options Unless `fresh`, it gets the settings that it was left with.
 */
export function play(exhibit, show, { fresh }) {
  show.handOver(stop);
  running = { show, exhibit, time: 0 };
  if (fresh) leftAs.delete(exhibit.name);
  restore(leftAs.get(exhibit.name) ?? []);
  buildControls(show, (name, value) => {
    show.set(name, value);
    changed();
  });
  const keys = [...exhibit.keys, "H\thide this text"].map((line) => line.split("\t"));
  const row = (/** @type {string[]} */ [key = "", action = ""]) => [
    make("dt", {}, key),
    make("dd", {}, action),
  ];
  box("keys").replaceChildren(...keys.flatMap(row));
  draw(0);
  changed();
}

export function stop() {
  if (!running) return;
  const { show, exhibit } = running;
  running = undefined;
  leftAs.set(exhibit.name, settingsOf(show));
  show.free();
}

/** @param {Values} values */
export function restore(values) {
  for (const { name, value } of values) {
    // One setting can move another, as a map does its fog, and does so as it is drawn.
    const now = running && settingsOf(running.show).find((setting) => setting.name === name);
    if (!now || now.value === value) continue;
    running?.show.set(name, value);
    draw(0);
  }
}

/** Call this after any input. A still is drawn only then, and twice, so that its figures are warm. */
export function changed() {
  lastReport = 0;
  if (!Number.isFinite(STILL_TIME)) return;
  draw(0);
  draw(0);
  report();
}

export function keepDrawing() {
  new ResizeObserver(changed).observe(box("stage"));
  if (!Number.isFinite(STILL_TIME)) requestAnimationFrame(animate);
}

/** @param {number} now */
function animate(now) {
  requestAnimationFrame(animate);
  const delta = (now - (lastFrame || now)) / 1000;
  lastFrame = now;
  if (running?.paused) return;
  draw(delta);
  if (now - lastReport < REPORT_INTERVAL) return;
  lastReport = now;
  report();
}

/** @param {number} delta Seconds since the last frame. */
function draw(delta) {
  if (!running) return;
  const { clientWidth: width, clientHeight: height } = box("stage");
  // Whole canvas pixels for each of the screen's keep the scenes' labels sharp and readable.
  const scale = devicePixelRatio / Math.max(1, Math.round(devicePixelRatio));
  const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  running.time += delta;
  try {
    const time = Number.isFinite(STILL_TIME) ? STILL_TIME : running.time;
    running.show.draw(time, Math.min(delta, 0.1), canvas.width, canvas.height);
  } catch (error) {
    running = undefined;
    say(`The scene stopped (${error}). Reload the page.`);
  }
}

function report() {
  if (!running) return;
  box("status").textContent = running.show.status().join("\n");
  updateControls(running.show);
  const warnings = running.show.takeWarnings();
  if (warnings.length > 0) say(warnings.join("\n"));
}
