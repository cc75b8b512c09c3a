// A control for each of a scene's settings. The values live in the scene alone, and the controls
// are told of them after each frame, so a key and a menu cannot disagree.

import { box, make } from "./dom.js";

/** @typedef {import("./pkg/gallery.js").Show} Show */
/** @typedef {Omit<import("./pkg/gallery.js").Setting, "free" | typeof Symbol.dispose>} Setting */

/** @type {Map<string, (value: number) => void>} */
const displays = new Map();

/**
 * @param {Show} show
 * @returns {Setting[]}
 */
export function settingsOf(show) {
  return show.settings().map((setting) => {
    const { name, kind, value, choices, min, max, step } = setting;
    setting.free();
    return { name, kind, value, choices, min, max, step };
  });
}

/**
 * @param {Show} show
 * @param {(name: string, value: number) => void} change
 */
export function buildControls(show, change) {
  displays.clear();
  const rows = settingsOf(show).map((setting) => {
    const { parts, read, display } = controlFor(setting);
    const row = make("label", {}, make("span", {}, setting.name), ...parts);
    row.addEventListener("input", () => change(setting.name, read()));
    displays.set(setting.name, display);
    return row;
  });
  box("settings").replaceChildren(...rows);
}

/** @param {Show} show */
export function updateControls(show) {
  for (const { name, value } of settingsOf(show)) displays.get(name)?.(value);
}

/**
 * @param {Setting} setting
 * @returns {{ parts: HTMLElement[], read: () => number, display: (value: number) => void }}
 */
function controlFor({ name, kind, choices, min, max, step }) {
  if (kind === "choice") {
    const menu = make("select", { name }, ...choices.map((choice) => new Option(choice)));
    // An open menu would lose its place if it were set again to what it has.
    let shown = -1;
    const display = (/** @type {number} */ value) => {
      if (shown !== value) menu.selectedIndex = shown = value;
    };
    const read = () => {
      shown = menu.selectedIndex;
      return shown;
    };
    return { parts: [menu], read, display };
  }
  if (kind === "switch") {
    const input = make("input", { name, type: "checkbox" });
    const display = (/** @type {number} */ value) => {
      input.checked = value > 0;
    };
    return { parts: [input], read: () => Number(input.checked), display };
  }
  if (kind === "color") {
    const input = make("input", { name, type: "color" });
    const display = (/** @type {number} */ value) => {
      input.value = `#${value.toString(16).padStart(6, "0")}`;
    };
    return { parts: [input], read: () => Number.parseInt(input.value.slice(1), 16), display };
  }

  const [toSlider, fromSlider] = kind === "ratios" ? [Math.log, Math.exp] : [Number, Number];
  // The scene's 0.1 has 32 bits, and would put every step a little off.
  const end = (/** @type {number} */ value) => toSlider(value).toPrecision(7);
  const range = { min: end(min), max: end(max), step: `${step || "any"}` };
  const slider = make("input", { name, type: "range", ...range });
  const figure = make("span", { className: "figure" });
  const display = (/** @type {number} */ value) => {
    slider.valueAsNumber = toSlider(value);
    slider.ariaValueText = figure.textContent = `${Number(value.toFixed(value < 100 ? 2 : 0))}`;
  };
  return { parts: [slider, figure], read: () => fromSlider(slider.valueAsNumber), display };
}
