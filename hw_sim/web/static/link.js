// The socket to the simulator. It reconnects by itself, and never holds a press for later.

const RETRY_MS = 1000;
const MOST_INPUTS_A_MESSAGE = 32;
// The server beats at least every 0.4 s, with the time by its clock.
const SILENCE_MS = 1500;
const KEPT_BEATS = 100;
const LONGEST_TIE_MS = 300;
const TOO_MANY_MESSAGES = 1008;

const inputs = [];
const undecided = new Set();
let socket = null;
let listeners = {};
let link = null; // "live" or "lost", once that is known
let silence = 0;
let early = []; // sent while the first connection is being made
let offsetsMs = []; // from this page's clock to the server's, as each beat showed it
let dropped = null; // why something was never sent, to be said once the link is back

export function connect(onParts, onLink) {
  listeners = { onParts, onLink };
  open();
  awaitBeat();
}

export function send(message) {
  if (link === null && socket.readyState !== WebSocket.OPEN) early.push(message);
  else if (link === "lost" && !offsetsMs.length) dropped ??= "late";
  else socket.send(JSON.stringify({ ...message, sent_ms: serverNowMs() }));
}

/** The beat that was least delayed knows best. The server drops a press that has waited too long. */
function serverNowMs() {
  return offsetsMs.length ? performance.now() + Math.max(...offsetsMs) : null;
}

/** A scenario action, with the time at which it happened. Those of one moment travel together. */
export function act(action, atMs) {
  inputs.push([action, atMs]);
  queueMicrotask(flush);
}

/** For a touch that may yet be a scroll. Whatever could tie with it waits until it is decided. */
export function keepPlace(atMs) {
  const place = { atMs };
  undecided.add(place);
  return () => {
    undecided.delete(place);
    queueMicrotask(flush);
  };
}

function flush() {
  inputs.sort((one, other) => one[1] - other[1]);
  if ([...undecided].some(({ atMs }) => atMs < inputs[0]?.[1] + LONGEST_TIE_MS)) return;
  while (inputs.length) send({ type: "inputs", inputs: inputs.splice(0, MOST_INPUTS_A_MESSAGE) });
}

function open() {
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onmessage = ({ data }) => {
    const parts = JSON.parse(data);
    offsetsMs = [...offsetsMs.slice(1 - KEPT_BEATS), parts.beat - performance.now()];
    awaitBeat();
    setLink("live");
    listeners.onParts(dropped ? { dropped, ...parts } : parts);
    dropped = null;
  };
  socket.onopen = () => early.splice(0).forEach(send);
  socket.onclose = ({ code }) => {
    offsetsMs = [];
    if (code === TOO_MANY_MESSAGES) dropped = "many";
    setLink("lost");
    setTimeout(open, RETRY_MS);
  };
}

function awaitBeat() {
  clearTimeout(silence);
  silence = setTimeout(setLink, SILENCE_MS, "lost");
}

function setLink(state) {
  if (early.splice(0).length) dropped = "late";
  if (state === link) return;
  link = state;
  listeners.onLink(link);
}
