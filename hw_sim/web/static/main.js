// Hands each part of the server's view to the module that shows it. No rule of the game is here.

import { buzz, silence } from "./buzzer.js";
import { byId, setText } from "./dom.js";
import { echoButton, resetHolder, showCard, showCover, showOled, showPeek } from "./holder.js";
import { connect, send } from "./link.js";
import { showInk, showPad } from "./pad.js";
import { ripple, showSeats } from "./seats.js";
import { showFaults, showRecording, showSetUp, showTraces } from "./workbench.js";

const LOST = "The simulator is not answering. Reconnecting… If it has stopped, run holder-sim again.";
const REFUSAL_MS = 8000;

const page = document.body.dataset;
let refusalTimer = 0;

// In the order of showing: a new holder comes before anything about it.
const SHOW = {
  holder: showHolder,
  status: showStatus,
  seats: showSeats,
  card: showCard,
  cover: showCover,
  oled: showOled,
  pad: showPad,
  ink: showInk,
  faults: showFaults,
  traces: showTraces,
  recording: showRecording,
  peek: showPeek,
  refusal: showRefusal,
  events: (events) => events.forEach(showEvent),
};

function show(parts) {
  for (const [name, showPart] of Object.entries(SHOW)) if (name in parts) showPart(parts[name]);
}

function showHolder(holder) {
  page.demo = holder.demo;
  setText(byId("demo"), holder.demo ? "Stop watching" : "Watch a round");
  silence();
  resetHolder();
  showSetUp(holder);
}

function showStatus({ phase, still, words }) {
  Object.assign(page, { phase, still });
  setText(byId("headline"), words[0]);
  setText(byId("detail"), words[1]);
}

function showEvent([atMs, event]) {
  const [verb, subject] = event.split(" ");
  if (verb === "buzz") buzz(atMs, subject === "on");
  else if (verb === "tap") ripple(Number(subject));
  else if (verb === "down" || verb === "up") echoButton(subject, verb === "down");
}

function showRefusal(text) {
  clearTimeout(refusalTimer);
  setText(byId("trouble"), text);
  refusalTimer = setTimeout(setText, REFUSAL_MS, byId("trouble"), "");
}

function showLink(link) {
  clearTimeout(refusalTimer);
  page.link = link;
  setText(byId("trouble"), link === "lost" ? LOST : "");
  silence();
}

byId("demo").addEventListener("click", () => send({ type: "demo", playing: page.demo !== "true" }));
show(JSON.parse(byId("first-view").textContent));
connect(show, showLink);
