// The socket to the simulator. It reconnects by itself.

const RETRY_MS = 1000;
const MOST_INPUTS_A_MESSAGE = 32;

let socket = null;
let early = []; // sent before the first connection was ready; null from then on
const inputs = [];

export function connect(onParts, onLink) {
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onmessage = (event) => onParts(JSON.parse(event.data));
  socket.onopen = () => {
    onLink("live");
    early?.forEach(send);
    early = null;
  };
  socket.onclose = () => {
    onLink("lost");
    early = null;
    setTimeout(connect, RETRY_MS, onParts, onLink);
  };
}

export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  else early?.push(message);
}

/** A scenario action, with the time at which it happened. Those of one moment travel together. */
export function act(action, atMs) {
  if (inputs.push([action, atMs]) === 1) queueMicrotask(flush);
}

function flush() {
  while (inputs.length) send({ type: "inputs", inputs: inputs.splice(0, MOST_INPUTS_A_MESSAGE) });
}
