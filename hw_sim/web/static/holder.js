// The holder's card, band, cover, screen and buttons, and the drawer's deck.

import { byId, element, setText } from "./dom.js";
import { act, send } from "./link.js";
import { pressable } from "./press.js";
import { t, tn } from "./words.js";

const OLED_WIDTH = 128;
const OLED_HEIGHT = 64;
const PEEK_MS = 3000;
const HOLDABLE = ["wrong", "back"];

let cardNumber = null;
let peekedNumber = null;
let peekTimer = 0;

for (const button of document.querySelectorAll("[data-button]")) {
  const name = button.dataset.button;
  const move = (verb) => (atMs) => {
    hidePeekAt(`${verb} ${name}`);
    act(`${verb} ${name}`, atMs);
  };
  pressable(button, name[0], { onDown: move("down"), onUp: move("up"), takesRest: HOLDABLE.includes(name) });
}
pressable(byId("load"), "l", { onDown: (atMs) => act("load", atMs) });
pressable(byId("peek"), "s", { onDown: () => (byId("peeked").textContent ? hidePeek() : send({ type: "peek" })) });

export function showCard({ number, open, name, aliases, clues }) {
  const isNew = cardNumber !== null && number !== cardNumber;
  cardNumber = number;
  if (isNew) slideIn();
  byId("band").dataset.state = open ? "open" : "closed";
  byId("band").setAttribute("aria-label", open ? t("The name band is open") : t("The name band is closed"));
  setText(byId("card-name"), name);
  setText(byId("card-aliases"), aliases.join(" · "));
  fit(byId("card-name").parentElement, name, 19);
  byId("clues").replaceChildren(...clues.map(clueRow));
  setText(byId("latest-clue"), clues.at(-1)?.[0] ?? "");
  fit(byId("latest-clue"), clues.at(-1)?.[0] ?? "", 70);
}

export function showCover(openingMm) {
  byId("cover").style.setProperty("--opening", openingMm);
}

export function showOled({ bits, text }) {
  const canvas = byId("oled");
  const context = canvas.getContext("2d");
  const pitch = canvas.width / OLED_WIDTH;
  const bytes = atob(bits);
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.fillStyle = "#c9efff";
  for (let pixel = 0; pixel < OLED_WIDTH * OLED_HEIGHT; pixel++) {
    if (bytes.charCodeAt(pixel >> 3) & (0x80 >> (pixel & 7))) {
      const [x, y] = [pixel % OLED_WIDTH, Math.floor(pixel / OLED_WIDTH)];
      context.fillRect(x * pitch, y * pitch, pitch, pitch);
    }
  }
  canvas.setAttribute("aria-label", t("The screen: {text}", { text: text || t("blank") }));
  const copy = byId("oled-copy").getContext("2d");
  copy.globalCompositeOperation = "copy";
  copy.drawImage(canvas, 0, 0);
}

export function showPeek({ number, name, aliases }) {
  hidePeek();
  peekedNumber = number;
  byId("peeked").append(name, ...aliases.map((alias) => element("small", ` ${alias}`)));
  peekTimer = setTimeout(hidePeek, PEEK_MS);
}

function hidePeek() {
  clearTimeout(peekTimer);
  byId("peeked").replaceChildren();
}

/** The others look back at NEXT, whoever pressed it. */
function hidePeekAt(action) {
  if (action === "down next") hidePeek();
}

/** A press that has reached the pins, perhaps from another tab or the demonstration. */
export function echoButton(verb, name) {
  hidePeekAt(`${verb} ${name}`);
  document.querySelector(`[data-button="${name}"]`).classList.toggle("echoed", verb === "down");
}

export function resetHolder() {
  cardNumber = null;
  hidePeek();
  document.querySelectorAll(".echoed").forEach((button) => button.classList.remove("echoed"));
}

function slideIn() {
  if (peekedNumber !== cardNumber) hidePeek();
  byId("card").classList.add("dealt");
  byId("card").onanimationend = () => byId("card").classList.remove("dealt");
}

function clueRow([text, points]) {
  const row = element("li");
  row.append(element("strong", text), element("span", tn("{n} pt", "{n} pts", points)));
  fit(row, text, 44);
  return row;
}

/** Shrink a text that is longer than its space was made for. */
function fit(target, text, characters) {
  target.style.setProperty("--fit", Math.min(1, Math.max(0.5, (characters / text.length) ** 0.7)));
}
