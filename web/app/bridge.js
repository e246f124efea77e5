// All that the game asks of the browser. src/system/web/bridge.rs declares the same functions.

export { onControl, showControls, takeControlRequest } from "./mirror.js";
export { mayEraseStorage, onUpdate, updateIfReady } from "./offline.js";

const STORAGE_PREFIX = "hypertac/";
const SEAT_COOKIE = "hypertac-seat";
const NO_GRAPHICS = "This browser cannot draw the board, because WebGL 2 is missing or turned off. " +
  "Turn on its hardware acceleration, or open this link in a current Chrome, Edge, Firefox or Safari.";

const TICKER = "setInterval(() => postMessage(0), 500)";

let compiled, workerScript, audio, icons;
/** @type {Set<WebSocket>} */
const sockets = new Set();

/** @param {{module: WebAssembly.Module, worker: string, icon: string}} loaded @param {HTMLCanvasElement} canvas */
export function attach({ module, worker, icon }, canvas) {
  compiled = module;
  workerScript = worker;
  const dotted = icon.replace("</svg>", `<circle cx="74%" cy="26%" r="25%" fill="#ff5d47"/></svg>`);
  icons = [icon, dotted].map((svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`);
  canvas.addEventListener("webglcontextlost", reload);
  // A phone plays only through audio that was started by a touch.
  for (const gesture of ["pointerup", "keydown"]) {
    addEventListener(gesture, () => (audio ??= new AudioContext()).resume(), { capture: true });
  }
  // The page let go of its saved game when it was left.
  addEventListener("pageshow", (event) => event.persisted && reload());
  // A browser may keep a page that has been left, and its player would seem to be still there.
  addEventListener("pagehide", () => sockets.forEach((socket) => socket.close()));
  // Only a launch reads the address.
  addEventListener("hashchange", reload);
}

export function reveal() {
  document.getElementById("cover").hidden = true;
  document.querySelector("canvas").focus();
  performance.mark("first frame");
}

/** @param {string} why */
export function fail(why) {
  document.getElementById("cover").hidden = false;
  document.querySelector("progress").hidden = true;
  document.getElementById("message").textContent =
    why === "graphics" ? NO_GRAPHICS : `Hypertac has stopped. Your game is saved, so reload the page. (${why})`;
}

/** Everything is saved, so this mends whatever has been lost. It waits until somebody is looking. */
export function reload() {
  if (document.hidden) document.addEventListener("visibilitychange", reload, { once: true });
  else location.reload();
}

export const seconds = () => performance.now() / 1000;
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const every = (ms, callback) => void setInterval(callback, ms);
export const listen = (event, callback) => addEventListener(event, callback);
export const isHidden = () => document.hidden;
export const hasFingers = () => matchMedia("(pointer: coarse)").matches;
export const announce = (text) => void (document.getElementById("announcer").textContent = text);

/** A browser runs a hidden page's timers only once a minute, but not a worker's. @param {() => void} callback */
export function whileHidden(callback) {
  const script = URL.createObjectURL(new Blob([TICKER], { type: "text/javascript" }));
  let ticker;
  const follow = () => {
    ticker?.terminate();
    ticker = document.hidden ? Object.assign(new Worker(script), { onmessage: () => callback() }) : undefined;
  };
  document.addEventListener("visibilitychange", follow);
  follow();
}

/** @param {boolean} isCalling */
export function callPlayer(isCalling) {
  document.title = isCalling ? "Your turn · Hypertac" : "Hypertac";
  document.querySelector("link[rel=icon]").href = icons[Number(isCalling)];
}

export function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
}

export const isServed = () => "served" in document.documentElement.dataset;
export const address = (part) => location[part];
export const setAddress = (url) => history.replaceState(null, "", url);

// Storage is for one port, and a host may come back on another. A cookie is for all, and this one for one room.
export const seatCookie = () => document.cookie.match(`${SEAT_COOKIE}=([0-9a-f.]+)`)?.[1];
export function setSeatCookie(value) {
  document.cookie = `${SEAT_COOKIE}=${value}; Path=${location.pathname}; Max-Age=${7 * 24 * 3600}; SameSite=Strict`;
}

const shelf = (isForTab) => (isForTab ? sessionStorage : localStorage);
export const read = (isForTab, name) => shelf(isForTab).getItem(STORAGE_PREFIX + name) ?? undefined;
export const write = (isForTab, name, text) => shelf(isForTab).setItem(STORAGE_PREFIX + name, text);
export const remove = (isForTab, name) => shelf(isForTab).removeItem(STORAGE_PREFIX + name);
export const names = () =>
  Object.keys(localStorage).filter((key) => key.startsWith(STORAGE_PREFIX)).map((key) => key.slice(STORAGE_PREFIX.length));

/** navigator.clipboard is missing on a plain http address, and this works on both. @param {string} text */
export function copy(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    // The game would take this for Ctrl+C, and it is in the middle of a frame.
    event.stopImmediatePropagation();
  };
  const current = window.event;
  if (current?.type === "copy" || current?.type === "cut") return fill(current);
  addEventListener("copy", fill, { capture: true });
  document.execCommand("copy");
  removeEventListener("copy", fill, { capture: true });
}

export const askForText = (question) => pause(0).then(() => prompt(question) ?? "");

/** @returns {Promise<Uint8Array | undefined>} at most `mostBytes` of the file chosen */
export function chooseFile(mostBytes) {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    input.onchange = () => resolve(input.files[0].slice(0, mostBytes).arrayBuffer().then((it) => new Uint8Array(it)));
    input.oncancel = () => resolve(undefined);
    input.click();
  });
}

/** @param {string} name @param {Uint8Array} bytes */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Float32Array} samples @param {number} sampleRate */
/** On paper the pages take the game's place. They stay, since a phone's dialog does not say when it is done. */
export function printPages(svgPages, paper) {
  document.getElementById("pages")?.remove();
  const pages = Object.assign(document.createElement("div"), { id: "pages" });
  pages.innerHTML = `<style>
    @page { size: ${paper}; margin: 0 }
    @media screen { #pages { display: none } }
    @media print {
      html, body { position: static; height: auto; overflow: visible; background: white }
      body > :not(#pages) { display: none !important }
      #pages > svg { display: block; width: 100%; height: 99vh; break-inside: avoid }
    }
  </style>${svgPages}`;
  document.body.append(pages);
  // Not from inside a frame, which the dialog would hold up.
  setTimeout(() => print());
}

export function play(samples, sampleRate) {
  if (audio?.state !== "running") return;
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start();
}

/** A worker or a socket, whose texts wait to be taken. An empty one says that it has opened, and null that it has ended. */
class Inbox {
  waiting = [];

  constructor(source, wake) {
    this.source = source;
    const hear = (text) => {
      this.waiting.push([text, seconds()]);
      wake();
    };
    source.onopen = () => hear("");
    source.onmessage = ({ data }) => hear(String(data));
    source[source instanceof Worker ? "onerror" : "onclose"] = () => hear(null);
  }

  take() {
    return this.waiting.shift();
  }

  send(text) {
    if (this.source instanceof Worker) this.source.postMessage(text);
    else this.source.send(text);
  }

  end() {
    if (this.source instanceof Worker) this.source.terminate();
    else this.source.close();
  }
}

export function openSocket(url, protocol, wake) {
  const socket = new WebSocket(url, protocol);
  sockets.add(socket);
  socket.addEventListener("close", () => sockets.delete(socket));
  return new Inbox(socket, wake);
}

export function startWorker(wake) {
  const worker = new Worker(workerScript, { type: "module" });
  worker.postMessage(compiled);
  return new Inbox(worker, wake);
}

/** For a worker. */
export const reply = (text) => postMessage(text);
