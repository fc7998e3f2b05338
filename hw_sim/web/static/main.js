// Hands each part of the server's view to the module that shows it. No rule of the game is here.

import { buzz, silence } from "./buzzer.js";
import { byId, setText } from "./dom.js";
import { echoButton, resetHolder, showCard, showCover, showOled, showPeek } from "./holder.js";
import { connect, send } from "./link.js";
import { showInk, showPad } from "./pad.js";
import { ripple, showSeats } from "./seats.js";
import { showFaults, showRecording, showSetUp, showTraces } from "./workbench.js";
import { marked, t, useWords } from "./words.js";

const LOST = marked("The simulator is not answering. Reconnecting… If it has stopped, run holder-sim again.");
const DROPPED = {
  late: marked("Presses that came too late were dropped."),
  many: marked("Too many presses at once: some were dropped."),
};
const TROUBLE_MS = 8000;

const page = document.body.dataset;
let troubleTimer = 0;
let isRefusalShowing = false;

// The parts whose text is made here, and so must be shown again in a new language.
const worded = { seats: null, card: null, oled: null, pad: null };

// In the order of showing: a new holder comes before anything about it.
const SHOW = {
  languages: showLanguages,
  words: showWords,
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
  refusal: (text) => showTrouble(text, { isRefusal: true }),
  dropped: (why) => showTrouble(t(DROPPED[why])),
  events: (events) => events.forEach(showEvent),
};

function show(changed) {
  const parts = { ...changed };
  for (const name of Object.keys(worded)) {
    worded[name] = changed[name] ?? worded[name];
    if (changed.words) parts[name] = worded[name];
  }
  for (const [name, showPart] of Object.entries(SHOW)) if (name in parts) showPart(parts[name]);
}

function showLanguages(names) {
  byId("language").replaceChildren(...Object.entries(names).map(([code, name]) => new Option(name, code)));
}

function showWords(words) {
  useWords(words);
  byId("language").value = words.language;
  labelDemo();
}

function labelDemo() {
  setText(byId("demo"), page.demo === "true" ? t("Stop watching") : t("Watch a round"));
}

function showHolder(holder) {
  page.demo = holder.demo;
  labelDemo();
  silence();
  resetHolder();
  showSetUp(holder);
}

function showStatus({ phase, still, words }) {
  // A refusal covers the headline, and its advice has been overtaken.
  if (isRefusalShowing && words[0] !== byId("headline").textContent) showTrouble("");
  Object.assign(page, { phase, still });
  setText(byId("headline"), words[0]);
  setText(byId("detail"), words[1]);
}

function showEvent([atMs, event]) {
  const [verb, subject] = event.split(" ");
  if (verb === "buzz") buzz(atMs, subject === "on");
  else if (verb === "tap") ripple(Number(subject));
  else if (verb === "down" || verb === "up") echoButton(verb, subject);
}

function showTrouble(text, { isRefusal = false, stays = false } = {}) {
  clearTimeout(troubleTimer);
  isRefusalShowing = isRefusal;
  setText(byId("trouble"), text);
  if (text && !stays) troubleTimer = setTimeout(showTrouble, TROUBLE_MS, "");
}

function showLink(link) {
  page.link = link;
  showTrouble(link === "lost" ? t(LOST) : "", { stays: true });
  silence();
}

byId("demo").addEventListener("click", ({ detail: clicks }) => {
  if (clicks < 2) send({ type: "demo", playing: page.demo !== "true" });
});
byId("language").addEventListener("change", ({ target }) => send({ type: "language", code: target.value }));
show(JSON.parse(byId("first-view").textContent));
connect(show, showLink);
