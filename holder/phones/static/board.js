// What everyone sees of the game: the banner, the card, the drawing and the scores.

import { advice } from "./advice.js";
import { byId, element, setText } from "./dom.js";
import { inkPad } from "./ink.js";
import { send } from "./link.js";
import { faceOf, isInLobby, isMe, nameOf, paintCode, paintFace, placeOf, players, scene, seatAt, whenChanged } from "./scene.js";
import { marked, t, tn } from "./words.js";

const CONFETTI = 60;
const ROLES = {
  drawer: marked("draws"),
  guessing: marked("guesses"),
  waiting: marked("tied"),
  locked: marked("out for this clue"),
  empty: marked("from the next round"),
};

const paper = byId("paper");
const pad = inkPad(paper, (points) => send({ type: "stroke", points }), (hasInk) => (byId("pad").dataset.inked = hasInk));
export const showInk = pad.show;

export function showBoard(as, isLive) {
  const { game } = scene;
  const [headline, detail] = advice(as);
  byId("banner").dataset.state = game.phase;
  setText(byId("headline"), headline);
  setText(byId("detail"), detail);
  setText(byId("warnings"), scene.warnings.join(" · "));
  showProgress(game);
  showGuess(game);
  showCard(as, game);
  showPad(as === "drawer", isLive, game);
  showScores(game);
  showInvite(scene.invite);
  whenChanged(byId("confetti"), game.phase === "finished", () => (game.phase === "finished" ? confetti() : []));
}

export function showPracticeTap(seat) {
  for (const row of document.querySelectorAll(`[data-seat="${seat}"]`)) row.animate([{ background: "#ffc94d" }, {}], 500);
}

function showProgress(game) {
  const lap = game.laps && t("Lap {lap} of {laps}", { lap: Math.min(game.laps, game.lapsDone + 1), laps: game.laps });
  const goal = game.targetScore && t("First to {score}", { score: game.targetScore });
  const parts = [game.round && t("Round {round}", { round: game.round }), lap, goal].filter(Boolean);
  whenChanged(byId("progress"), parts, () => parts.map((part) => element("span", part)));
  const me = seatAt(scene.you.seat);
  byId("me").hidden = !me;
  if (!me) return;
  const points = tn("{n} point", "{n} points", me.score);
  const place = t("#{place} of {players}", { place: placeOf(me), players: players().length });
  paintFace(byId("me").querySelector("i"), me);
  setText(byId("me").querySelector("strong"), me.name);
  setText(byId("me").querySelector("span"), isInLobby() || me.role === "empty" ? "" : `${points} · ${place}`);
}

function showGuess({ phase, queue, gapsMs }) {
  const guesser = seatAt(queue[0]);
  const plate = byId("guesser-plate");
  setText(plate.querySelector("strong"), guesser?.name ?? "");
  if (guesser) paintFace(plate.querySelector("i"), guesser);
  // Those who have had their turn stay, crossed out: that is when people argue.
  const gaps = new Map(phase === "guessing" && gapsMs.length > 1 ? gapsMs : []);
  const order = [...[...gaps.keys()].filter((seat) => !queue.includes(seat)), ...(gaps.size ? queue : [])];
  const rows = order.map((seat) => [nameOf(seat), gaps.get(seat), queue.includes(seat)]);
  whenChanged(byId("tie"), rows, () =>
    rows.map(([name, gapMs, isQueued]) => {
      const item = element("li");
      item.append(element(isQueued ? "bdi" : "s", name), element("b", ` +${gapMs} ms`));
      return item;
    }),
  );
}

function showCard(as, { phase, clue, cluePoints }) {
  const { card } = scene;
  const clues = card?.clues ?? [];
  const name = byId("card-name");
  byId("game").dataset.card = Boolean(card);
  byId("band").dataset.state = !card?.name ? "closed" : card.is_revealed ? "open" : "secret";
  const isGuarded = byId("band").dataset.state === "secret" && phase !== "loading";
  byId("band").classList.toggle("guarded", isGuarded);
  byId("peek").hidden = !isGuarded;
  if (as === "drawer" && card?.name) name.dataset.testid = "secret";
  else delete name.dataset.testid;
  setText(name, card?.name ?? "");
  setText(byId("card-aliases"), card?.aliases.length ? t("Also right: {names}", { names: card.aliases.join(", ") }) : "");
  whenChanged(byId("clues"), [clues, clue], () =>
    cluePoints.map((points, row) => {
      const item = element("li", "", row >= clues.length ? "covered" : row + 1 === clue ? "current" : "");
      const text = Object.assign(element("span", clues[row] ?? ""), { dir: "auto" });
      item.append(element("i", row + 1), text, element("b", `+${points}`));
      return item;
    }),
  );
}

function showPad(isDrawer, isLive, game) {
  const isOpen = isDrawer && isLive && game.phase === "drawing" && !game.stopped && !game.padFull;
  pad.setOpen(isOpen);
  byId("pad").dataset.open = isOpen;
  byId("pad").dataset.full = game.padFull;
  paper.setAttribute("tabindex", isOpen ? 0 : -1);
  const invitation = isDrawer ? t("Draw here, or on paper") : t("The drawing appears here, unless it is on paper");
  setText(byId("pad-note"), game.padFull ? t("The pad is full") : invitation);
}

function showScores(game) {
  const isRanked = game.phase === "finished";
  const seats = isRanked ? [...scene.seats].sort((a, b) => b.score - a.score) : scene.seats;
  const tokens = new Map();
  for (const [seat, value] of game.tokens.flat()) tokens.set(seat, [...(tokens.get(seat) ?? []), value]);
  const won = game.award?.winner && game.phase !== "finished" ? game.award : {};
  byId("scores").dataset.count = seats.length > 8 ? "crowd" : seats.length > 5 ? "many" : "few";
  whenChanged(byId("scores"), [seats, isRanked, game.tokens, won, scene.you.seat], () =>
    seats.map((seat) => {
      const row = element("li", "", isMe(seat.seat) ? "mine" : "");
      Object.assign(row.dataset, { seat: seat.seat, role: seat.role });
      const score = element("b", seat.score);
      score.dataset.testid = `score-${seat.seat}`;
      const drawn = tokens.has(seat.seat) && t("token: {values}", { values: tokens.get(seat.seat).join(", ") });
      const notes = [ROLES[seat.role] && t(ROLES[seat.role]), drawn, seat.phone === "away" && t("phone away")];
      const who = element("span");
      who.append(element("bdi", seat.name), element("small", notes.filter(Boolean).join(" · ")));
      row.append(faceOf(seat), who, element("em", won.winner === seat.seat ? `+${won.points}` : ""), score);
      if (isRanked) row.prepend(element("em", placeOf(seat), "place"));
      return row;
    }),
  );
}

function showInvite({ urls, qr }) {
  for (const address of document.querySelectorAll(".address")) setText(address, urls[0].replace("http://", ""));
  for (const svg of document.querySelectorAll(".qr")) if (svg.url !== urls[0]) paintCode(Object.assign(svg, { url: urls[0] }), qr);
  byId("sit-here").href = new URL(urls[0]).pathname;
  setText(byId("other-addresses"), urls.length > 1 ? t("Or try {addresses}", { addresses: urls.slice(1).join(" · ") }) : "");
}

function confetti() {
  return Array.from({ length: CONFETTI }, () => {
    const piece = element("i");
    for (const name of ["--x", "--hue", "--wait"]) piece.style.setProperty(name, Math.random().toFixed(3));
    return piece;
  });
}
