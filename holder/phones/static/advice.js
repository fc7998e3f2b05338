// What is happening and what to do, for the table screen, the drawer and a guesser.

import { isMe, listed, nameOf, players, scene, seatAt } from "./scene.js";
import { t, tn } from "./words.js";

/** A headline and a detail. `as` is "table", "drawer" or "guesser". */
export function advice(as) {
  const { game, you } = scene;
  if (game.paused) return [t("The holder is busy"), t("Look at its screen.")];
  if (game.stopped && game.phase === "drawing") return [t("STOP!"), t("Pen down. Someone has a guess.")];
  if (seatAt(you.seat)?.role === "empty" && game.phase !== "finished") {
    return [t("You are in from the next round"), t("Until then, watch how it goes.")];
  }
  return PHASES[game.phase](as, game, nameOf(game.drawer));
}

const PHASES = { joining, choosing: joining, loading, drawing, guessing, over, revealed, finished };

function joining(as) {
  if (as !== "table") return [t("You are in!"), t("Try your button while the others arrive.")];
  if (players().length < 2) return [t("Get your phones out"), t("Scan the code to play. It takes two or more.")];
  return [t("Is everyone in?"), t("Put the players in the order that they sit, clockwise. Then begin.")];
}

function loading(as, game, name) {
  if (players().length < 2) return [t("Waiting for a second player"), t("Anyone can scan the code and play.")];
  if (as !== "drawer") return [t("{name} draws", { name }), t("They are reading the card in secret. Get ready.")];
  if (scene.table.holder) return [t("You draw"), t("Shut the name band, read a new card's name in secret, and load it.")];
  return [t("You draw. Keep it secret!"), t("Draw each clue in silence, here or on paper. Ready? Press Next.")];
}

function drawing(as, game, name) {
  const worth = tn("Worth {n} point", "Worth {n} points", game.cluePoints[game.clue - 1]);
  if (as === "drawer") {
    if (!game.eligible.length) return [worth, t("No guesses are left. Press Next.")];
    if (game.clue === game.cluePoints.length) return [worth, t("Draw it in silence. If nobody knows, Next ends the round.")];
    return [worth, t("Draw it in silence. If nobody knows, Next shows another clue.")];
  }
  if (as === "table") return [t("{name} is drawing", { name }), `${worth} · ${t("Know who it is? Hit the button on your phone.")}`];
  if (!game.eligible.some(isMe)) return [t("Out for this clue"), t("You can guess again at the next clue.")];
  return [worth, t("Who is {name} drawing? Hit the button, then say it.", { name })];
}

function guessing(as, game) {
  const name = nameOf(game.queue[0]);
  const tie = game.gapsMs.length > 1 && t("A tie within {ms} ms goes clockwise from the drawer.", { ms: game.windowMs });
  if (as === "drawer") return [t("Is {name} right?", { name }), t("Listen, then press Right or Wrong.")];
  if (isMe(game.queue[0])) return [t("You! Say it out loud"), tie || t("The drawer will judge.")];
  if (game.queue.some(isMe)) return [t("{name} goes first", { name }), t("It was a tie. You follow if they miss.")];
  return [t("{name}, who is it?", { name }), tie || t("Say it out loud. The drawer will judge.")];
}

function outcome({ award: { winner, points } }) {
  if (winner === null) return t("Nobody got it");
  if (isMe(winner)) return t("You got it! +{points}", { points });
  return t("{name} got it! +{points}", { name: nameOf(winner), points });
}

function over(as, game, name) {
  const detail = as === "drawer" ? t("Next shows everyone the name. Back undoes a slip.") : t("{name} will now show the name.", { name });
  return [outcome(game), detail];
}

function revealed(as, game, name) {
  const fair = game.drawnEqually ? ` ${t("Everyone has drawn equally often.")}` : "";
  return [outcome(game), (as === "drawer" ? t("Press Next to pass the turn on.") : t("{name} passes the turn on.", { name })) + fair];
}

function finished(as, { leaders }) {
  const points = tn("With {n} point.", "With {n} points.", seatAt(leaders[0])?.score ?? 0);
  const score = as === "drawer" ? `${points} ${t("Next begins a new game. Back plays on.")}` : points;
  if (!leaders.length) return [t("The game is over"), ""];
  if (leaders.length > 1) return [t("{names} share the win!", { names: listed(leaders.map(nameOf)) }), score];
  return [isMe(leaders[0]) ? t("You win!") : t("{name} wins!", { name: nameOf(leaders[0]) }), score];
}
