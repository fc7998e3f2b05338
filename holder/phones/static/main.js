// Hands what the host sends to the modules that show it. No rule of the game is here.

import { showBoard, showInk, showPracticeTap } from "./board.js";
import { setUpSound, showControls } from "./controls.js";
import { showDesk } from "./desk.js";
import { byId, element, recall, remember, setText } from "./dom.js";
import { connect, greet, isTableScreen, keepCredentials, send } from "./link.js";
import { isInLobby, isMe, offer, say, scene, whenChanged } from "./scene.js";
import { t, useWords } from "./words.js";

const page = document.body.dataset;
const form = byId("join").elements;
let [isLive, wantedLanguage] = [null, "en"];

function onParts({ ping, ink, said, practice, ...parts }) {
  if (Object.keys(parts).length) {
    Object.assign(scene, parts);
    keepCredentials(scene.you);
    show();
  }
  if (ink) showInk(ink);
  if (practice) showPracticeTap(practice);
  if (said) say(said);
}

function onLink(live) {
  isLive = live;
  show();
}

function show() {
  const { game, you, table } = scene;
  page.live = isLive;
  setText(byId("lost"), isLive === false ? t("The host is not answering. Trying again…") : "");
  if (!table) return;
  speak();
  const as = (page.as = roleOfPage());
  document.body.className = as === "table" ? "table" : as === "nobody" ? "" : "phone";
  document.documentElement.classList.toggle("large", as === "table");
  byId("join").hidden = as !== "nobody";
  byId("game").hidden = byId("open-desk").hidden = as === "nobody";
  if (as === "nobody") return showJoin();
  page.phase = isInLobby() ? "lobby" : game.phase;
  page.stopped = game.stopped && game.phase === "drawing";
  page.host = you.host;
  showBoard(as, isLive);
  showControls(as, isLive);
  showDesk(as);
}

function roleOfPage() {
  const { game, you } = scene;
  if (game && isTableScreen) return "table";
  if (!game || you.seat === null) return "nobody";
  return isMe(game.drawer) && !isInLobby() ? "drawer" : "guesser";
}

function showJoin() {
  const { you, offers, table } = scene;
  byId("desk").close();
  byId("me").hidden = true;
  Object.assign(page, { phase: "", stopped: false });
  byId("code-field").hidden = you.code;
  byId("seat-field").hidden = !table.holder || !you.code;
  const firstFree = offers.find(({ playing }) => !playing) ?? offers[0];
  offer(form.seat, offers.map(({ seat, name }) => [seat, name]), form.seat.value || firstFree?.seat);
  const moving = table.holder ? [] : offers;
  whenChanged(byId("offers"), moving, () =>
    moving.map(({ seat, name }) => {
      const button = Object.assign(element("button", t("I am {name}", { name }), "pill"), { type: "button" });
      button.onclick = () => send({ type: "sit", seat });
      return button;
    }),
  );
}

/** The table screen speaks the table's language, and a phone its owner's. */
async function speak() {
  const { language, languages } = scene.table;
  const liked = [recall("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  const wanted = (!isTableScreen && liked.find((code) => Object.hasOwn(languages, code ?? ""))) || language;
  for (const select of document.querySelectorAll(".own-language")) offer(select, Object.entries(languages), wanted);
  if (wanted === wantedLanguage) return;
  wantedLanguage = wanted;
  try {
    const catalogue = await (await fetch(`/words/${wanted}`)).json();
    if (wanted !== wantedLanguage) return;
    useWords(catalogue);
    send({ type: "speak", language: wanted });
    show();
  } catch {
    wantedLanguage = document.documentElement.lang; // it is tried again with the next news
  }
}

byId("join").addEventListener("submit", (event) => {
  event.preventDefault();
  if (isTableScreen) return location.assign(`/${encodeURIComponent(form.code.value.trim())}`);
  if (!scene.you.code) greet(form.code.value);
  const seat = scene.table.holder && scene.you.code ? Number(form.seat.value) || null : null;
  if (!scene.table.holder || scene.you.code) send({ type: "sit", name: form.player.value, seat });
  form.player.blur();
});
for (const select of document.querySelectorAll(".own-language")) {
  select.addEventListener("change", () => {
    remember("language", select.value);
    show();
  });
}
setUpSound(isTableScreen);
connect(onParts, onLink);
