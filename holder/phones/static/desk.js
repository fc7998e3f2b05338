// The menu: the host's seating and settings, and for everyone the invitation and past games.

import { showDecks } from "./decks.js";
import { byId, element, setText } from "./dom.js";
import { fetchApi, send } from "./link.js";
import { faceOf, isInLobby, listed, offer, paintCode, players, say, scene, whenChanged } from "./scene.js";
import { t, tn } from "./words.js";

const LAPS = [1, 2, 3];
const SCORES = [10, 15, 20, 30];
const SURE_MS = 4000;

const desk = byId("desk");
const correction = byId("correct").elements;

export function showDesk(as) {
  const { you, game, table } = scene;
  const title = you.host ? t("Host") : t("Menu");
  for (const id of ["open-desk", "desk-title"]) setText(byId(id), title);
  for (const part of document.querySelectorAll("[data-for]")) {
    part.hidden = !you.host || (part.dataset.for === "cards" && !scene.desk?.library);
  }
  byId("own-language-field").hidden = as === "table";
  byId("sit-here").hidden = as !== "table";
  // Before a game, the table screen has the seating and the settings in view.
  const home = byId(as === "table" && isInLobby() ? "lobby-desk" : "desk-body");
  if (byId("desk-game").parentNode !== home) home.prepend(byId("desk-players"), byId("desk-game"));
  if (!you.host) return;
  byId("clear-seats").hidden = !isInLobby() || !scene.seats.length;
  byId("desk-mend").hidden = isInLobby();
  byId("end").disabled = byId("host-rescue").disabled = game.phase === "finished";
  showSeating(game.phase === "joining" && !table.holder);
  showLength(game);
  showCorrection(game.lastAward);
  offer(byId("table-language"), Object.entries(table.languages), table.language);
  if (scene.desk.library) showDecks(scene.desk.library);
}

function showSeating(canOrder) {
  const seats = scene.seats.map(({ seat, name, phone }) => ({ seat, name, hasPhone: Boolean(phone) }));
  // Whoever joins meanwhile must not take the keyboard from the host.
  if (document.activeElement.matches("#seating input")) return;
  whenChanged(byId("seating"), [seats, canOrder], () =>
    seats.map(({ seat, name, hasPhone }, index) => {
      const field = Object.assign(element("input"), { value: name, maxLength: 24 });
      field.setAttribute("aria-label", t("Rename {name}", { name }));
      field.onchange = () => send({ type: "name", seat, name: field.value }) && field.blur();
      field.onblur = () => setTimeout(() => (field.value = name), 300);
      const exchange = (other) => other && { type: "exchange", seat, other: other.seat };
      const row = element("li");
      row.dataset.seat = seat;
      row.append(faceOf({ seat, name }), field);
      if (canOrder) {
        row.append(tool("↑", t("Move {name} up", { name }), exchange(seats[index - 1])));
        row.append(tool("↓", t("Move {name} down", { name }), exchange(seats[index + 1])));
      }
      row.append(tool(t("New phone"), t("New phone for {name}", { name }), hasPhone && { type: "release", seat }, true));
      row.append(tool("×", t("Remove {name}", { name }), { type: "remove", seat }, !isInLobby()));
      return row;
    }),
  );
}

function tool(text, label, message, isGrave = false) {
  const button = Object.assign(element("button", text, "pill"), { disabled: !message, title: label });
  button.setAttribute("aria-label", label);
  button.onclick = () => (!isGrave || isSure(button)) && send(message);
  return button;
}

/** The first press only asks. A browser's own dialog would stop the page from answering pings. */
function isSure(button) {
  if (button.classList.contains("asking")) return true;
  button.classList.add("asking");
  say(t("Press it again if you are sure."));
  setTimeout(() => button.classList.remove("asking"), SURE_MS);
  return false;
}

function showLength({ laps, targetScore }) {
  const including = (usual, value) => [...new Set([...usual, value])].filter(Boolean).sort((a, b) => a - b);
  const value = (length) => JSON.stringify(length);
  const choices = [
    [value({}), t("Until we stop")],
    ...including(LAPS, laps).map((n) => [value({ laps: n }), tn("Everyone draws {n} time", "Everyone draws {n} times", n)]),
    ...including(SCORES, targetScore).map((score) => [value({ target_score: score }), t("First to {score}", { score })]),
  ];
  offer(byId("length"), choices, value(laps ? { laps } : targetScore ? { target_score: targetScore } : {}));
}

function showCorrection(award) {
  byId("correct").hidden = !award;
  if (!award) return;
  const rivals = players().filter(({ seat }) => seat !== award.drawer);
  offer(correction.winner, [["", t("Nobody")], ...rivals.map(({ seat, name }) => [seat, name])], award.winner ?? "");
  offer(correction.clue, scene.game.cluePoints.map((points, row) => [row + 1, `${row + 1} (+${points})`]), award.clue);
}

async function showHistory() {
  const games = await (await fetchApi("history")).json();
  const when = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  const rows = games.map(({ started, winners, scores }) => {
    const row = element("li");
    const outcome = winners.length ? t("Won by {names}", { names: listed(winners) }) : t("Not finished");
    const totals = scores.map(([name, score]) => `${name}: ${score}`).join(" · ");
    row.append(element("strong", outcome), element("small", when.format(new Date(started))), element("span", totals));
    return row;
  });
  byId("history").replaceChildren(...(rows.length ? rows : [element("li", t("None yet."))]));
}

async function showSignals() {
  const signals = scene.table.holder ? await (await fetchApi("signals")).json() : [];
  byId("desk-taps").hidden = !signals.length;
  const buttons = signals.map(({ id, names }) => {
    const button = element("button", names.join(", ") || "…", "pill");
    button.onclick = () => showSignal(id).catch((error) => say(error.message));
    return button;
  });
  byId("signals").replaceChildren(...buttons);
  if (signals.length) await showSignal(signals[0].id);
}

async function showSignal(id) {
  const picture = await (await fetchApi(`signals/${id}`)).blob();
  URL.revokeObjectURL(byId("signal").src);
  Object.assign(byId("signal"), { src: URL.createObjectURL(picture), hidden: false });
}

byId("open-desk").onclick = () => {
  desk.showModal();
  showHistory().then(showSignals).catch((error) => say(error.message));
};
byId("close-desk").onclick = () => desk.close();
desk.addEventListener("close", () => showHostCode(false));
byId("seating").addEventListener("focusout", () => setTimeout(() => scene.desk && showDesk(document.body.dataset.as)));
byId("length").onchange = ({ target }) => send({ type: "choose", length: JSON.parse(target.value) });
byId("table-language").onchange = ({ target }) => send({ type: "choose", language: target.value });
byId("clear-seats").onclick = ({ target }) => isSure(target) && send({ type: "again", same_players: false });
byId("end").onclick = () => isSure(byId("end")) && send({ type: "end" }) && desk.close();
byId("correct").onsubmit = (event) => {
  event.preventDefault();
  send({ type: "correct", winner: Number(correction.winner.value) || null, clue: Number(correction.clue.value) });
  desk.close();
};
byId("show-host-code").onclick = () => showHostCode(byId("host-code").hasAttribute("hidden"));

function showHostCode(isShown) {
  if (isShown) paintCode(byId("host-code"), scene.desk.qr);
  byId("host-code").toggleAttribute("hidden", !isShown);
  byId("show-host-code").setAttribute("aria-expanded", isShown);
}
