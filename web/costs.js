// Times the three fade methods on this browser, with no wait for the display between frames.

import { settingsOf } from "./controls.js";
import { box, element, make } from "./dom.js";
import { canvas, changed, restore, running, webgl } from "./player.js";

/** @typedef {import("./pkg/gallery.js").Show} Show */

const METHODS = ["texture", "vertex", "uniform"];
const ROUNDS = 5;
/** A turn lasts at least this many frames and milliseconds: a browser's clock is coarse. */
const LEAST_FRAMES = 4;
const LEAST_MS = 150;

/** @param {Show} show */
export function hasCosts(show) {
  const names = settingsOf(show).map(({ name }) => name);
  return names.includes("fade method") && names.includes("alpha");
}

/**
 * Waits for the GPU. WebGL's `finish` need not.
 * @param {Show} show
 */
function finish(show) {
  show.handOver(() =>
    webgl?.readPixels(0, 0, 1, 1, webgl.RGBA, webgl.UNSIGNED_BYTE, new Uint8Array(4)),
  );
}

/**
 * @param {Show} show
 * @param {number} time
 * @returns {number[]} For one frame: bytes, milliseconds to issue it, and milliseconds in all.
 */
function turn(show, time) {
  const frame = (/** @type {number} */ number) => {
    show.set("alpha", 0.3 + (number % 40) / 100);
    const began = performance.now();
    show.draw(time, 0, canvas.width, canvas.height);
    return performance.now() - began;
  };
  frame(39);
  finish(show);
  const began = performance.now();
  let [frames, issuing] = [0, 0];
  while (frames < LEAST_FRAMES || performance.now() - began < LEAST_MS) {
    // Ever longer stretches, so that the waits count for little.
    const last = Math.max(LEAST_FRAMES, 2 * frames);
    while (frames < last) issuing += frame(frames++);
    finish(show);
  }
  const whole = performance.now() - began;
  frame(frames);
  frame(frames + 1);
  return [show.bytesUploaded(), issuing / frames, whole / frames];
}

export async function measureCosts() {
  const measured = running;
  if (!measured || measured.paused) return;
  const { show, time } = measured;
  const before = settingsOf(show);
  const choices = before.find(({ name }) => name === "fade method")?.choices ?? [];
  const turns = METHODS.map(() => /** @type {number[][]} */ ([]));
  const button = element("compare", HTMLButtonElement);
  measured.paused = button.disabled = true;
  try {
    for (let round = 0; round < ROUNDS; round += 1) {
      for (const [index, method] of METHODS.entries()) {
        await new Promise(requestAnimationFrame);
        if (running !== measured) return;
        // With no stage free, the texture method would fall back to another.
        show.set("texture stages", 8);
        show.set("fade method", choices.indexOf(method));
        turns[index]?.push(turn(show, time));
      }
    }
  } finally {
    measured.paused = button.disabled = false;
  }
  restore(before);
  changed();

  const rows = turns.map((own, index) => {
    // Means, since a clock that counts whole milliseconds is right only on average.
    const mean = (/** @type {number} */ digits, /** @type {number} */ column) => {
      const sum = own.reduce((sum, figures) => sum + (figures[column] ?? 0), 0);
      return make("td", {}, (sum / ROUNDS).toFixed(digits));
    };
    return make("tr", {}, make("th", {}, METHODS[index] ?? ""), ...[0, 2, 2].map(mean));
  });
  element("costs", HTMLTableElement).tBodies[0]?.replaceChildren(...rows);
  box("costs").hidden = false;
}
