// Loads the game behind a progress bar, and starts it.

import init, { start } from "./hypertac.js";
import { attach, fail, hasFingers } from "./bridge.js";

const [canvas, progress] = ["canvas", "progress"].map((name) => document.querySelector(name));

/** @returns {Promise<WebAssembly.Module>} */
async function load() {
  const response = await fetch(new URL("hypertac_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      progress.value += chunk.length;
      stream.enqueue(chunk);
    },
  });
  // Not every static host knows the media type, which compiling as it arrives requires.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
}

// Ctrl with these, and these alone, are the game's keys before they are the browser's.
const KEYS_WITH_CONTROL = ["l", "y", "z"];
const KEYS = ["F1", "F11"];
canvas.addEventListener("keydown", (event) => {
  const keys = event.ctrlKey || event.metaKey ? KEYS_WITH_CONTROL : KEYS;
  if (keys.includes(event.key)) event.preventDefault();
});

// A phone that is emulated gives this size wrongly, and a real one draws as well without it.
if (hasFingers()) delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;

if (!("WebGL2RenderingContext" in window) && !navigator.gpu) {
  fail("graphics");
} else {
  try {
    const module = await load();
    await init({ module_or_path: module });
    attach(module, canvas);
    start(canvas);
  } catch (error) {
    fail(String(error));
  }
}
