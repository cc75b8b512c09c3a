// Keys, the mouse, fingers and the pad on the screen, passed on to the running scene.

import { box, say } from "./dom.js";
import { canvas, changed, running } from "./player.js";

/** Whether the visitor moves between the controls with Tab, and so wants the focus left alone. */
let tabbing = false;

export function focusScene() {
  if (!tabbing) canvas.focus({ preventScroll: true });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const down = event.type === "keydown";
  if (down && (event.ctrlKey || event.metaKey || event.altKey)) return;
  if (event.key === "Tab") tabbing = true;
  if (event.key === "Escape") say("");

  // A control that has the focus keeps the keys that work it. Letters always go to the scene.
  const worksControls = event.key === " " || event.key.startsWith("Arrow");
  const inControl = event.target !== canvas && event.target !== document.body;
  if (down && worksControls && inControl && tabbing) return;
  if (
    worksControls
      ? !(inControl && tabbing)
      : event.target instanceof HTMLSelectElement && event.key.length === 1
  ) {
    event.preventDefault();
  }
  if (event.repeat) return;
  if (down && event.key.toLowerCase() === "h") box("overlay").hidden = !box("overlay").hidden;
  running?.show.key(event.key, event.code, down);
  changed();
}

function listenToPointers() {
  /** @type {Map<number, PointerEvent>} Touches tell no movement, only where they are. */
  const drags = new Map();
  canvas.addEventListener("pointerdown", (event) => {
    const scale = canvas.width / canvas.clientWidth;
    running?.show.click(event.offsetX * scale, event.offsetY * scale);
    drags.set(event.pointerId, event);
    // Where the browser refuses the lock, dragging still looks around.
    if (running?.exhibit.mouseLook && event.pointerType === "mouse") {
      canvas.requestPointerLock?.()?.catch(() => {});
    }
    focusScene();
    changed();
  });
  addEventListener("pointermove", (event) => {
    const last = drags.get(event.pointerId);
    if (document.pointerLockElement) running?.show.look(event.movementX, event.movementY);
    else if (last) running?.show.look(event.clientX - last.clientX, event.clientY - last.clientY);
    if (last) drags.set(event.pointerId, event);
  });
  for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(end, (event) => drags.delete(event.pointerId));
  }
}

function listenToPad() {
  for (const button of box("pad").querySelectorAll("button")) {
    const hold = (/** @type {boolean} */ down) => () =>
      running?.show.key("", button.dataset.code ?? "", down);
    button.addEventListener("pointerdown", hold(true));
    for (const end of ["pointerup", "pointercancel", "pointerleave"]) {
      button.addEventListener(end, hold(false));
    }
    // A long press would open a menu.
    button.addEventListener("contextmenu", (event) => event.preventDefault());
  }
}

export function listenToInput() {
  addEventListener("keydown", onKey);
  addEventListener("keyup", onKey);
  addEventListener("blur", () => running?.show.releaseKeys());
  const stopTabbing = () => {
    tabbing = false;
  };
  addEventListener("pointerdown", stopTabbing, { capture: true });
  // Once a control has been used, the keys are the scene's again.
  addEventListener("change", focusScene);
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("button, nav a, [type=range]")) focusScene();
  });
  listenToPointers();
  listenToPad();
}
