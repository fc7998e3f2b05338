// What the host has sent, and the little that several parts of the page work out from it.

import { byId, element, setText, shape } from "./dom.js";

const HUES = [42, 200, 340, 140, 270, 18, 175, 310, 80, 225, 0, 110];
const SAID_MS = 4000;
const QUIET_MODULES = 3;
let saidTimer = 0;

export const scene = { you: {}, table: null, offers: [], game: null, seats: [], names: {}, card: null, warnings: [] };

export const seatAt = (number) => scene.seats.find(({ seat }) => seat === number);
export const nameOf = (number) => scene.names[number] ?? "";
export const isMe = (number) => number != null && number === scene.you.seat;
export const isInLobby = () => ["joining", "choosing"].includes(scene.game.phase);
export const players = () => scene.seats.filter(({ role }) => role !== "empty");
export const placeOf = ({ score }) => 1 + players().filter((other) => other.score > score).length;
export const listed = (names) => new Intl.ListFormat(document.documentElement.lang).format(names);

export function say(text) {
  clearTimeout(saidTimer);
  for (const id of ["said", "desk-said"]) setText(byId(id), text);
  if (text) saidTimer = setTimeout(say, SAID_MS, "");
}

/** A player's colour and initial. The initial is drawn by CSS, so that it is no part of any text. */
export function paintFace(face, { seat, name }) {
  face.style.setProperty("--hue", HUES[(seat - 1) % HUES.length]);
  face.dataset.initial = [...name][0]?.toUpperCase() ?? "";
  face.setAttribute("aria-hidden", true);
  return face;
}

export const faceOf = (seat) => paintFace(element("i", "", "face"), seat);

export function paintCode(svg, rows) {
  const dots = rows.flatMap((row, y) => [...row].map((dot, x) => (dot === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const size = rows.length + 2 * QUIET_MODULES;
  svg.setAttribute("viewBox", `${-QUIET_MODULES} ${-QUIET_MODULES} ${size} ${size}`);
  svg.replaceChildren(shape("path", { d: dots.join("") }));
}

/** Rebuild only when `facts` differ, so that focus, typing and animations survive other news. */
export function whenChanged(target, facts, build) {
  const signature = JSON.stringify([document.documentElement.lang, facts]);
  if (target.signature !== signature) target.replaceChildren(...build());
  target.signature = signature;
}

export function offer(select, choices, chosen) {
  whenChanged(select, [choices, chosen], () =>
    choices.map(([value, text]) => new Option(text, value, false, String(value) === String(chosen))),
  );
}
