// The gallery page: it feeds the scenes of examples/gallery.rs with time, input and files.
// `#NAME` picks a scene. `?time=SECONDS` shows one moment, as `--screenshot --time` does.

import init, { addFile, Exhibit } from "./pkg/gallery.js";

const LARGEST_FILE_MIB = 256;
const LOST = "The browser took the WebGL context away. The scene restarts when it comes back.";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

const canvas = element("canvas", HTMLCanvasElement);
const stage = element("stage", HTMLElement);
const controls = element("controls", HTMLFormElement);
const hold = element("hold", HTMLInputElement);
const alpha = element("alpha", HTMLInputElement);
const stillTime = Number.parseFloat(new URLSearchParams(location.search).get("time") ?? "");
// Without alpha, as on a desktop, the page does not show through what was blended.
const webgl = canvas.getContext("webgl2", { alpha: false, antialias: false, stencil: true });

/** @type {Exhibit[]} */
let exhibits = [];
/** @type {{ show: import("./pkg/gallery.js").Show, exhibit: Exhibit, time: number } | undefined} */
let running;
/** @type {{ map?: string, palette?: string }} */
const dropped = {};
let lastFrame = 0;

/** @param {unknown} message */
function say(message) {
  element("message", HTMLElement).textContent =
    message instanceof Error ? message.message : String(message);
}

function stop() {
  const show = running?.show;
  running = undefined;
  show?.free();
}

function start() {
  stop();
  const exhibit = exhibits.find(({ name }) => `#${name}` === location.hash) ?? exhibits[0];
  if (!exhibit || !webgl) return;
  for (const link of document.querySelectorAll("a")) {
    link.ariaCurrent = String(link.hash === `#${exhibit.name}`);
  }
  for (const control of controls.querySelectorAll("[data-scenes]")) {
    const scenes = control.getAttribute("data-scenes") ?? "";
    control.toggleAttribute("disabled", !scenes.split(" ").includes(exhibit.name));
    control.parentElement?.setAttribute("title", `For ${scenes.replaceAll(" ", ", ")}`);
  }
  element("about", HTMLElement).textContent = exhibit.about;
  if (webgl.isContextLost()) return say(LOST);

  const { map, palette } = exhibit.name === "quake" ? dropped : {};
  if (map && !palette) return say(`${map} needs its palette. Drop palette.lmp too.`);
  const args = map ? [`--palette=${palette}`, "--", map] : [];
  try {
    running = { show: exhibit.start(webgl, args), exhibit, time: 0 };
    say(palette && !map ? "That is the palette. Now drop a map." : "");
    canvas.focus({ preventScroll: true });
    applyControls();
  } catch (error) {
    say(error);
  }
}

/** @param {number} delta Seconds since the last frame. */
function draw(delta) {
  if (!running) return;
  const [width, height] = [stage.clientWidth, stage.clientHeight];
  // Whole canvas pixels for each of the screen's keep the overlay's text sharp and readable.
  const scale = devicePixelRatio / Math.max(1, Math.round(devicePixelRatio));
  const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  running.time += delta;
  try {
    running.show.draw(
      Number.isFinite(stillTime) ? stillTime : running.time,
      Math.min(delta, 0.1),
      canvas.width,
      canvas.height,
    );
  } catch (error) {
    running = undefined;
    say(`The scene stopped (${error}). Reload the page.`);
  }
}

/** @param {number} now */
function animate(now) {
  draw((now - lastFrame) / 1000);
  lastFrame = now;
  requestAnimationFrame(animate);
}

/** A still is drawn only when something changes, and twice, so that its statistics are warm. */
function redrawStill() {
  if (!Number.isFinite(stillTime)) return;
  draw(0);
  draw(0);
}

function applyControls() {
  running?.show.control(
    element("fog", HTMLSelectElement).value || undefined,
    2 ** element("thickness", HTMLInputElement).valueAsNumber,
    hold.checked ? alpha.valueAsNumber : undefined,
    element("method", HTMLSelectElement).value || undefined,
  );
  redrawStill();
}

/** @param {Iterable<File>} files */
async function open(files) {
  // Copied first, since the browser empties the list once the event is over.
  for (const file of [...files]) {
    const isMap = /\.bsp$/i.test(file.name);
    if (!isMap && !/\.lmp$/i.test(file.name)) {
      throw new Error(`${file.name} is neither a map (.bsp) nor a palette (.lmp).`);
    }
    if (file.size > LARGEST_FILE_MIB * 2 ** 20) {
      throw new Error(`${file.name} is larger than ${LARGEST_FILE_MIB} MiB.`);
    }
    addFile(file.name, new Uint8Array(await file.arrayBuffer()));
    dropped[isMap ? "map" : "palette"] = file.name;
  }
  history.replaceState(null, "", "#quake");
  start();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const down = event.type === "keydown";
  if (down && (event.ctrlKey || event.metaKey || event.altKey)) return;
  if (event.key === " " || event.key.startsWith("Arrow")) event.preventDefault();
  if (!event.repeat) running?.show.key(event.key, event.code, down);
  redrawStill();
}

function listen() {
  addEventListener("hashchange", () => {
    delete dropped.map;
    start();
  });
  new ResizeObserver(redrawStill).observe(stage);
  alpha.addEventListener("input", () => {
    hold.checked = true;
  });
  controls.addEventListener("input", applyControls);
  controls.addEventListener("reset", () => setTimeout(applyControls));

  const chooser = element("files", HTMLInputElement);
  chooser.addEventListener("change", () => open(chooser.files ?? []).catch(say));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer?.files.length) open(event.dataTransfer.files).catch(say);
  });

  canvas.addEventListener("keydown", onKey);
  canvas.addEventListener("keyup", onKey);
  canvas.addEventListener("blur", () => running?.show.releaseKeys());
  canvas.addEventListener("pointerdown", (event) => {
    const scale = canvas.width / canvas.clientWidth;
    running?.show.click(event.offsetX * scale, event.offsetY * scale);
    // Where the browser refuses the lock, dragging still looks around.
    if (running?.exhibit.mouseLook) canvas.requestPointerLock?.()?.catch(() => {});
    redrawStill();
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.buttons || document.pointerLockElement)
      running?.show.look(event.movementX, event.movementY);
  });

  canvas.addEventListener("webglcontextlost", (event) => {
    // This asks the browser to restore it.
    event.preventDefault();
    stop();
    say(LOST);
  });
  canvas.addEventListener("webglcontextrestored", start);
}

async function main() {
  if (!webgl) throw new Error("This browser has no WebGL2.");
  await init();
  exhibits = Exhibit.all();
  for (const { name, about } of exhibits) {
    const link = Object.assign(document.createElement("a"), {
      href: `#${name}`,
      textContent: name,
      title: about,
    });
    element("scenes", HTMLElement).append(link);
  }
  listen();
  start();
  if (!Number.isFinite(stillTime)) requestAnimationFrame(animate);
}

main().catch(say);
