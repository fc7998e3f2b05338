// The socket to the host. It finds its way back by itself, and never holds a press for later.

import { recall, remember } from "./dom.js";

// The host pings twice a second.
const SILENCE_MS = 2200;
const GLANCE_MS = 200;
const RETRY_MS = 400;
const LONGEST_HANDLER_LAG_MS = 250;

const [, first = "", second = ""] = location.pathname.split("/");
export const isTableScreen = first.toLowerCase() === "host";

let code = isTableScreen ? "" : first || recall("code") || "";
const token = isTableScreen ? "" : recall("token") || newToken();
const key = (isTableScreen && second) || recall("key") || "";
let [socket, heardMs, retry, isLive] = [null, 0, 0, null];
let listeners = {};

export function connect(onParts, onLink) {
  listeners = { onParts, onLink };
  open();
  setInterval(() => performance.now() - heardMs > SILENCE_MS && reopen(), GLANCE_MS);
  // A phone that slept may leave its socket looking open, and its clock has to be mapped again.
  document.addEventListener("visibilitychange", () => document.hidden || open());
  addEventListener("pageshow", (event) => event.persisted && open());
  addEventListener("online", open);
}

/** Whether it went. */
export function send(message) {
  const canSend = socket?.readyState === WebSocket.OPEN;
  if (canSend) socket.send(JSON.stringify(message));
  return canSend;
}

export function greet(typedCode = "") {
  code = typedCode || code;
  send({ type: "hello", token, code: code.slice(0, 100), key: key.slice(0, 100) });
}

/** The host has accepted them. A key on a television's address bar would be everyone's. */
export function keepCredentials(you) {
  if (you.code && code) remember("code", code);
  if (!you.host || !isTableScreen || !second) return;
  remember("key", key);
  history.replaceState(history.state, "", "/host");
}

/** When it happened, by the clock that answers pings. Some browsers' events drift off it in sleep. */
export function timeOf(event) {
  const lagMs = performance.now() - event.timeStamp;
  return lagMs >= 0 && lagMs < LONGEST_HANDLER_LAG_MS ? event.timeStamp : performance.now();
}

/** An HTTP request with this page's rights. It throws the host's own words. */
export async function fetchApi(path, options = {}) {
  const headers = { "X-Key": key, "X-Token": token, "X-Language": document.documentElement.lang };
  const response = await fetch(`/api/${path}`, { ...options, headers });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

function open() {
  clearTimeout(retry);
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  heardMs = performance.now();
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onopen = () => {
    send({ type: "speak", language: document.documentElement.lang });
    greet();
  };
  socket.onmessage = ({ data }) => {
    heardMs = performance.now();
    const parts = JSON.parse(data);
    if (parts.ping) send({ type: "pong", at: heardMs });
    setLive(true);
    listeners.onParts(parts);
  };
  socket.onclose = () => {
    setLive(false);
    retry = setTimeout(open, RETRY_MS);
  };
}

function reopen() {
  setLive(false);
  open();
}

function setLive(live) {
  if (live !== isLive) listeners.onLink((isLive = live));
}

/** Not randomUUID, which a plain HTTP page does not have. */
function newToken() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const made = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  remember("token", made);
  return made;
}
