// The host's decks: choosing one, and checking, previewing and printing a spreadsheet.

import { byId, element, setText } from "./dom.js";
import { fetchApi, send } from "./link.js";
import { offer, say, whenChanged } from "./scene.js";
import { marked, t, tn } from "./words.js";

const CARDS_AT_ONCE = 48;
const MOST_UPLOAD_MIB = 8;
const LEVELS = { easy: marked("Easy"), medium: marked("Medium"), hard: marked("Hard") };

let unshown = [];
let shownDeck = "in-play";

export function showDecks({ decks, deck, levels }) {
  const label = (title, count) => `${title} (${tn("{n} card", "{n} cards", count)})`;
  offer(byId("deck"), decks.map(([name, title, count]) => [name, label(title, count)]), deck);
  byId("levels").hidden = levels.length < 2;
  whenChanged(byId("levels").lastElementChild, levels, () => levels.map(levelBox));
}

const levelName = (level) => (Object.hasOwn(LEVELS, level) ? t(LEVELS[level]) : level);

function levelBox([level, checked]) {
  const label = element("label", levelName(level), "check");
  label.prepend(Object.assign(element("input"), { type: "checkbox", value: level, checked }));
  return label;
}

async function report(which, request) {
  byId("deck-report").hidden = false;
  byId("deck-report").querySelector(".row").hidden = byId("more-cards").hidden = true;
  byId("deck-cards").replaceChildren();
  setText(byId("deck-verdict"), t("Reading the cards…"));
  try {
    const { title, cards, playable, notes } = await (await request()).json();
    const count = tn("{n} card can be played.", "{n} cards can be played.", playable);
    const troubled = cards.filter(({ problems }) => problems.length);
    const trouble = troubled.length ? tn("{n} card needs a look.", "{n} cards need a look.", troubled.length) : "";
    setText(byId("deck-verdict"), [`${title}: ${count} ${trouble}`, ...notes].join("\n"));
    [shownDeck, unshown] = [which, [...troubled, ...cards.filter(({ problems }) => !problems.length)]];
    byId("deck-report").querySelector(".row").hidden = !playable;
    byId("play-deck").hidden = which !== "upload";
    showMore();
  } catch (error) {
    setText(byId("deck-verdict"), error.message);
  }
}

function showMore() {
  byId("deck-cards").append(...unshown.splice(0, CARDS_AT_ONCE).map(preview));
  byId("more-cards").hidden = !unshown.length;
}

function preview({ name, clues, aliases, level, line, problems }) {
  const [card, rows] = [Object.assign(element("li"), { dir: "auto" }), element("ol")];
  rows.append(...clues.map((clue) => element("li", clue)));
  const about = [t("Row {row}", { row: line }), level && levelName(level), aliases.join(", ")].filter(Boolean);
  card.append(element("h4", name || "?"), element("small", about.join(" · ")), rows);
  card.append(...problems.map(([text, isWarning]) => element("p", text, isWarning ? "warning" : "")));
  return card;
}

async function download(button, path, fileName) {
  button.disabled = true;
  try {
    const href = URL.createObjectURL(await (await fetchApi(path)).blob());
    Object.assign(element("a"), { href, download: fileName }).click();
    setTimeout(URL.revokeObjectURL, 60_000, href);
  } catch (error) {
    say(error.message);
  }
  button.disabled = false;
}

byId("deck").onchange = ({ target }) => send({ type: "choose", deck: target.value });
byId("levels").onchange = ({ target }) => {
  const levels = [...byId("levels").querySelectorAll(":checked")].map((box) => box.value);
  target.checked ||= !levels.length;
  send({ type: "choose", levels });
};
byId("upload").onchange = async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  await report("upload", () => {
    if (file.size > MOST_UPLOAD_MIB * 2 ** 20) throw new Error(t("That file is over {limit} MiB.", { limit: MOST_UPLOAD_MIB }));
    return fetchApi(`deck?name=${encodeURIComponent(file.name)}`, { method: "POST", body: file });
  });
  target.value = ""; // so that the same file can be chosen again, once it is mended
};
byId("own-cards").onclick = () => byId("open-desk").click();
byId("preview").onclick = () => report("in-play", () => fetchApi("deck"));
byId("more-cards").onclick = showMore;
byId("play-deck").onclick = () => send({ type: "choose", deck: "upload" }) && byId("desk").close();
byId("desk").addEventListener("close", () => {
  byId("deck-report").hidden = true;
  byId("deck-cards").replaceChildren();
});
byId("template").onclick = ({ target }) => download(target, "template", "cards.xlsx");
byId("pdf").onclick = ({ target }) => {
  const options = { deck: shownDeck, paper: byId("paper-size").value, sleeve: byId("sleeve").checked };
  download(target, `pdf?${new URLSearchParams(options)}`, "cards.pdf");
};
