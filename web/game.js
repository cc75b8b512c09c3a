// The visitor's own Quake files. New ones are kept only once the scene has started with them.

import { box } from "./dom.js";
import { addFile, keepFiles } from "./pkg/gallery.js";
import { discard, prepare } from "./player.js";

/** @typedef {import("./pkg/gallery.js").Exhibit} Exhibit */
/** @typedef {import("./pkg/gallery.js").Show} Show */
/** @typedef {{ name: string, size: number }} Held */

const MOST_MIB = 1024;
const KINDS = /\.(pak|bsp|lmp|lit|mdl)$/i;
/** What to ask for, by the name of the scene's error. */
const LACKS = new Map([
  ["NoMap", "There is no map yet. Drop a .bsp, or a PAK that has maps."],
  ["NoPalette", "The map needs its palette. Drop palette.lmp or pak0.pak too."],
]);

/** @type {Held[]} The files in the module, in its order. */
let held = [];

const isPak = (/** @type {Held} */ { name }) => /\.pak$/i.test(name);
const isMap = (/** @type {Held} */ { name }) => /\.bsp$/i.test(name);
const stem = (/** @type {Held} */ { name }) => name.toLowerCase().replace(/\.\w+$/, "");
const lackOf = (/** @type {unknown} */ error) => error instanceof Error && LACKS.get(error.name);

/** @param {Held[]} files Some of `held`. */
function keep(files) {
  keepFiles(Uint32Array.from(files, (file) => held.indexOf(file)));
  held = files;
  box("kept").textContent = files.map(({ name }) => name).join(", ");
  box("forget").hidden = files.length === 0;
}

export function forgetFiles() {
  keep([]);
}

/** @param {Held[]} files */
function latestOfEachName(files) {
  const last = new Map(files.map((file) => [file.name.toLowerCase(), file]));
  return files.filter((file) => last.get(file.name.toLowerCase()) === file);
}

/**
 * As in a game's folder: archives by their numbers, then loose files.
 * @param {Held[]} files
 */
function argsFor(files) {
  const key = (/** @type {Held} */ pak) => stem(pak).replace(/^pak(?=\d+$)/, "");
  const paks = files.filter(isPak);
  paks.sort((a, b) => key(a).localeCompare(key(b), "en", { numeric: true }));
  return ["--", ...[...paks, ...files.filter((file) => !isPak(file))].map(({ name }) => name)];
}

/**
 * The scene on the files that are kept, or on its built-in level while they are not enough.
 * @param {Exhibit} quake
 * @returns {{ show: Show, message: string }}
 */
export function prepareGame(quake) {
  try {
    return { show: prepare(quake, argsFor(held)), message: "" };
  } catch (error) {
    const message = lackOf(error);
    if (!message) throw error;
    return { show: prepare(quake, []), message };
  }
}

/**
 * Takes files in. If one is broken it throws, and the earlier files stay as they were.
 * @param {Exhibit} quake
 * @param {File[]} files
 * @param {() => boolean} showsOwnMap Asked once the files are read.
 * @returns {Promise<{ show?: Show, message: string, newMaps: boolean }>}
 */
export async function addFiles(quake, files, showsOwnMap) {
  const foreign = files.find(({ name }) => !KINDS.test(name));
  if (foreign) throw new Error(`${foreign.name} is not a .pak, .bsp, .lmp, .lit or .mdl file.`);
  const total = latestOfEachName([...held, ...files]).reduce((sum, { size }) => sum + size, 0);
  if (total > MOST_MIB * 2 ** 20) {
    const names = files.map(({ name }) => name).join(", ");
    throw new Error(`${names}: the files together pass the limit of ${MOST_MIB} MiB.`);
  }
  const contents = await Promise.all(files.map((file) => file.arrayBuffer()));

  const [before, fresh] = [held, files.map(({ name, size }) => ({ name, size }))];
  for (const [index, { name }] of fresh.entries()) {
    addFile(name, new Uint8Array(contents[index] ?? new ArrayBuffer(0)));
  }
  held = [...before, ...fresh];
  const newMaps = fresh.some((file) => isPak(file) || isMap(file));
  // A PAK is meant to be looked at, unless it brings the palette that a map was waiting for.
  const replacesMaps = newMaps && !fresh.some(isMap) && showsOwnMap();
  try {
    return { ...tryFiles(quake, fresh, replacesMaps), newMaps };
  } catch (error) {
    const message = lackOf(error);
    keep(message ? latestOfEachName(held) : before);
    if (!message) throw error;
    return { message, newMaps };
  }
}

/**
 * @param {Exhibit} quake
 * @param {Held[]} fresh
 * @param {boolean} replacesMaps
 * @returns {{ show: Show, message: string }}
 */
function tryFiles(quake, fresh, replacesMaps) {
  const files = latestOfEachName(held).filter((file) => !(replacesMaps && isMap(file)));
  /** @type {Show} */
  let show;
  try {
    show = prepare(quake, argsFor(files));
  } catch (error) {
    if (replacesMaps && lackOf(error)) return tryFiles(quake, fresh, false);
    throw error;
  }

  // A light or a model that had to be left out must not push out a good one of its name.
  const warnings = show.takeWarnings();
  const blames = (/** @type {Held} */ file) =>
    !isPak(file) && !isMap(file) && warnings.some((line) => line.startsWith(`${file.name}: `));
  const [bad, good] = [fresh.filter(blames), fresh.filter((file) => !blames(file))];
  if (bad.length > 0) {
    discard(show);
    keep(held.filter((file) => !bad.includes(file)));
    return { ...tryFiles(quake, good, replacesMaps), message: warnings.join("\n") };
  }

  keep(files);
  const hasMap = (/** @type {Held} */ lit) =>
    files.some((file) => isPak(file) || (isMap(file) && stem(file) === stem(lit)));
  const strays = fresh.filter((file) => /\.lit$/i.test(file.name) && !hasMap(file));
  const hints = strays.map((lit) => `${lit.name} is the light of ${stem(lit)}.bsp. Drop that too.`);
  return { show, message: [...warnings, ...hints].join("\n") };
}
