// The gallery page: it chooses among the scenes of examples/gallery.rs.
// `#NAME` picks a scene. `?time=SECONDS` shows one moment, as `--screenshot --time` does.

import { settingsOf } from "./controls.js";
import { hasCosts, measureCosts } from "./costs.js";
import { box, element, make, say } from "./dom.js";
import { addFiles, forgetFiles, prepareGame } from "./game.js";
import { focusScene, listenToInput } from "./input.js";
import init, { Exhibit } from "./pkg/gallery.js";
import { canvas, keepDrawing, play, prepare, running, stop, webgl } from "./player.js";

const LOST = "The browser took the WebGL context away. The scene restarts when it comes back.";

/** @type {Exhibit[]} */
let exhibits = [];
/** Whether quake, when it last started, had a map of the visitor's. */
let showsOwnMap = false;
/** Drops are taken one after another. */
let opening = Promise.resolve();

/** @param {string} hash */
function exhibitAt(hash) {
  const exhibit = exhibits.find(({ name }) => `#${name}` === hash) ?? exhibits[0];
  if (!exhibit) throw new Error("The gallery has no scenes.");
  return exhibit;
}

/**
 * @param {Exhibit} exhibit
 * @param {import("./pkg/gallery.js").Show} show
 * @param {{ message: string, fresh?: boolean }} options
 */
function present(exhibit, show, { message, fresh }) {
  say(message);
  for (const link of box("scenes").querySelectorAll("a")) {
    link.ariaCurrent = String(link.hash === `#${exhibit.name}`);
  }
  if (exhibit.name === "quake") showsOwnMap = settingsOf(show).some(({ name }) => name === "map");
  box("about").textContent = exhibit.about;
  box("pad").hidden = !exhibit.mouseLook;
  box("compare").hidden = !hasCosts(show);
  box("costs").hidden = true;
  play(exhibit, show, { fresh });
  focusScene();
}

/** Starts the scene that the address names. */
function start({ fresh = false } = {}) {
  if (webgl?.isContextLost()) return say(LOST);
  try {
    const exhibit = exhibitAt(location.hash);
    const { show, message } =
      exhibit.name === "quake" ? prepareGame(exhibit) : { show: prepare(exhibit, []), message: "" };
    present(exhibit, show, { message, fresh });
  } catch (error) {
    say(error);
  }
}

/** @param {FileList | null | undefined} list */
function open(list) {
  // Copied at once, since the browser empties the list when the event is over.
  const files = [...(list ?? [])];
  const take = async () => {
    const quake = exhibitAt("#quake");
    const { show, message, newMaps } = await addFiles(quake, files, () => showsOwnMap);
    if (!show) return say(message);
    if (running?.exhibit !== quake) history.pushState(null, "", "#quake");
    present(quake, show, { message, fresh: newMaps || !showsOwnMap });
  };
  if (files.length > 0) opening = opening.then(take).catch(say);
}

function listen() {
  addEventListener("hashchange", () => start());
  box("reset").addEventListener("click", () => start({ fresh: true }));
  box("compare").addEventListener("click", () => measureCosts().catch(say));
  box("settings").addEventListener("submit", (event) => event.preventDefault());
  box("forget").addEventListener("click", () => {
    forgetFiles();
    showsOwnMap = false;
    if (running?.exhibit.name === "quake") start({ fresh: true });
    else say("");
  });

  const chooser = element("chooser", HTMLInputElement);
  chooser.addEventListener("change", () => {
    open(chooser.files);
    // Or choosing the same file again would be no change.
    chooser.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files);
  });

  canvas.addEventListener("webglcontextlost", (event) => {
    // This asks the browser to restore it.
    event.preventDefault();
    stop();
    say(LOST);
  });
  canvas.addEventListener("webglcontextrestored", () => start());
}

async function main() {
  box("close").addEventListener("click", () => say(""));
  if (!webgl) throw new Error("This browser has no WebGL2.");
  await init();
  exhibits = Exhibit.all();
  const links = exhibits.map(({ name, about }) =>
    make("a", { href: `#${name}`, title: about }, name),
  );
  box("scenes").prepend(...links);
  listen();
  listenToInput();
  start();
  keepDrawing();
}

main().catch(say);
