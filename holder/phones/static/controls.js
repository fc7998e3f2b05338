// The Tap button, the drawer's buttons, and the few that the host keeps in view.

import { byId, recall, remember } from "./dom.js";
import { send, timeOf } from "./link.js";
import { isInLobby, isMe, players, say, scene } from "./scene.js";
import { t } from "./words.js";

const DOUBLE_PRESS_MS = 500;
const QUIET_AT_THE_END_MS = 1000;
const TAPS_APART_MS = 150;
const BEEP = { hz: 880, volume: 0.15, seconds: 0.35 };

const pushButtons = document.querySelectorAll("[data-push]");
const restingUntilMs = {};
let [isLive, lastTapMs, lastPhase, wasStopped, audio] = [false, -Infinity, null, false, null];

export function showControls(as, live) {
  const { game, you } = scene;
  isLive = live;
  if (game.phase === "finished" && lastPhase && lastPhase !== "finished") rest("next", QUIET_AT_THE_END_MS);
  lastPhase = game.phase;
  byId("tap").hidden = as !== "guesser" || ["revealed", "finished"].includes(game.phase);
  byId("tap").dataset.ready = live && !game.stopped && !game.paused && (isInLobby() || game.eligible.some(isMe));
  byId("tap").dataset.mine = isMe(game.queue[0]);
  byId("buttons").hidden = as !== "drawer";
  for (const button of byId("extras").querySelectorAll("[data-push]")) {
    button.hidden = as !== "drawer" || !game.buttons.includes(button.dataset.push);
  }
  byId("rescue").hidden = !game.drawerVanished || as === "drawer";
  byId("start").hidden = !you.host || !isInLobby();
  byId("start").disabled = players().length < 2 || !live;
  byId("again").hidden = byId("new-group").hidden = !you.host || game.phase !== "finished";
  enablePushes();
  if (game.stopped && !wasStopped) alarm(as);
  wasStopped = game.stopped || game.phase === "guessing";
}

export function setUpSound(isOnByDefault) {
  byId("sound").checked = (recall("sound") ?? String(isOnByDefault)) === "true";
  byId("sound").onchange = () => remember("sound", byId("sound").checked);
  // Browsers allow sound only after a gesture.
  addEventListener("click", () => byId("sound").checked && (audio ??= new AudioContext()).resume());
}

function enablePushes() {
  const { game } = scene;
  for (const button of game ? pushButtons : []) {
    const { push } = button.dataset;
    const isResting = performance.now() < (restingUntilMs[push] ?? 0);
    button.disabled = !game.buttons.includes(push) || isResting || !isLive || game.stopped;
  }
}

function rest(push, durationMs) {
  restingUntilMs[push] = performance.now() + durationMs;
  setTimeout(enablePushes, durationMs + 10);
}

function alarm(as) {
  if (as === "drawer" && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  if (!byId("sound").checked || audio?.state !== "running") return;
  const tone = new OscillatorNode(audio, { type: "square", frequency: BEEP.hz });
  const gain = new GainNode(audio, { gain: BEEP.volume });
  gain.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + BEEP.seconds);
  tone.connect(gain).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + BEEP.seconds);
}

function tap(event) {
  const at = timeOf(event);
  if (Math.abs(at - lastTapMs) < TAPS_APART_MS) return;
  lastTapMs = at;
  say(isLive && send({ type: "tap", at }) ? "" : t("That did not count: the host is not answering."));
  byId("tap").animate([{ transform: "scale(0.95)", filter: "brightness(1.3)" }, {}], 200);
}

byId("tap").addEventListener("pointerdown", (event) => event.button === 0 && tap(event));
// A keyboard or a screen reader gives only a click.
byId("tap").addEventListener("click", (event) => event.detail === 0 && tap(event));
for (const button of pushButtons) {
  button.addEventListener("click", (event) => {
    const { push } = button.dataset;
    send({ type: "push", button: push, at: timeOf(event), moment: scene.game.moment });
    if (push !== "back") rest(push, DOUBLE_PRESS_MS);
    enablePushes();
  });
}

const peek = (isPeeking) => () => byId("band").classList.toggle("peeking", isPeeking);
for (const type of ["pointerdown", "keydown"]) byId("peek").addEventListener(type, peek(true));
for (const type of ["pointerup", "pointercancel", "keyup", "blur"]) addEventListener(type, peek(false));
for (const id of ["tap", "peek"]) byId(id).addEventListener("contextmenu", (event) => event.preventDefault());
for (const id of ["rescue", "host-rescue"]) byId(id).onclick = () => send({ type: "rescue", moment: scene.game.moment });
byId("start").onclick = () => send({ type: "begin" });
byId("again").onclick = () => send({ type: "again", same_players: true });
byId("new-group").onclick = () => send({ type: "again", same_players: false });
