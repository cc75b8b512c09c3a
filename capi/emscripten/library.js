// What fixedgl needs from the page: to hear when a frame is over, and when the context changes.
// It is an Emscripten JavaScript library. `capi/src/browser.rs` is the other half.

// This runs at link time. Emscripten has each WebGL function as glFoo and as emscripten_glFoo, which
// the layer calls. A program comes to the first only where the layer lacks glFoo, and would then
// draw behind its back. So those say that they are unsupported.
{
  const library = LibraryManager.library;
  const isGl = (name) => /^gl[A-Z]/.test(name);
  const names = Object.keys(library).filter(isGl);
  for (const name of names) {
    const value = library[name];
    library[`emscripten_${name}`] =
      typeof value === "string" && isGl(value) ? `emscripten_${value}` : value;
  }
  for (const name of names.filter((name) => !name.includes("__"))) {
    // It is still Emscripten's own code, which may use its internals.
    delete library[`emscripten_${name}__user`];
    library[name] = new Function(`warnOnce("fixedgl: ${name}: unsupported"); return 0;`);
    library[`${name}__deps`] = ["$warnOnce"];
  }
}

addToLibrary({
  $FixedGL__deps: ["$GL"],
  $FixedGL__postset: "FixedGL.install();",
  $FixedGL: {
    rest: null,
    lose: null,

    install() {
      const { createContext, makeContextCurrent, deleteContext } = GL;
      GL.createContext = (canvas, attributes) => {
        attributes.majorVersion = 2;
        // A program with one buffer counts on its picture to stay. 2 is GLUT_DOUBLE.
        if (typeof GLUT !== "undefined" && !(GLUT.initDisplayMode & 2)) {
          attributes.preserveDrawingBuffer = true;
        }
        return createContext(canvas, attributes);
      };
      GL.makeContextCurrent = (handle) => {
        if (GL.contexts[handle] !== GL.currentContext) FixedGL.rest?.();
        return makeContextCurrent(handle);
      };
      GL.deleteContext = (handle) => {
        FixedGL.lose?.(handle);
        deleteContext(handle);
      };
    },
  },

  fixedgl_watch__deps: ["$FixedGL", "$wasmTable"],
  fixedgl_watch: (rest) => {
    if (!GL.currentContext) return 0;
    FixedGL.rest = wasmTable.get(rest);
    // It runs when the program returns or sleeps, before the browser shows the canvas.
    queueMicrotask(FixedGL.rest);
    return GL.currentContext.handle;
  },

  fixedgl_watch_deletions__deps: ["$FixedGL", "$wasmTable"],
  fixedgl_watch_deletions: (lose) => {
    FixedGL.lose = wasmTable.get(lose);
  },
});
