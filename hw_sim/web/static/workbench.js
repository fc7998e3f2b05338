// The maintainer's panel.

import { byId, element, setText } from "./dom.js";
import { act, send } from "./link.js";
import { seatNumbers } from "./seats.js";
import { drawTimeline } from "./timeline.js";

const KEPT_TRACES = 12;
const PARTS = { display: "Display dead", disk: "Disk full", band: "Band stuck" };

const pair = byId("pair").elements;
const rebuild = byId("rebuild").elements;
let traces = [];
let built = {};

export function showSetUp(holder) {
  if (holder.seats !== built.seats) offerSeats(holder.seats);
  built = holder;
  rebuild.surface.value = holder.surface;
  rebuild.source.value = holder.source;
  byId("rebuild").classList.remove("changed");
  // A tap board sends waveforms, and makes no edges.
  const hasEdges = holder.source === "gpio";
  byId("signal").options[0].disabled = !hasEdges;
  byId("signal").value = hasEdges ? "edges" : "waves";
  const sensors = seatNumbers(holder.seats).map((seat) => [`sensor ${seat}`, `Sensor ${seat} stuck`]);
  const board = hasEdges ? [] : [["tapboard", "Tap board out"]];
  byId("faults").replaceChildren(...[...Object.entries(PARTS), ...sensors, ...board].map(faultBox));
}

export function showFaults({ broken, warnings }) {
  for (const box of byId("faults").querySelectorAll("input")) box.checked = broken.includes(box.value);
  const noticed = warnings.length ? warnings.join("; ") : "no fault";
  setText(byId("warnings"), `The holder has noticed: ${noticed}.`);
}

export function showTraces({ fresh, added }) {
  traces = [...added.reverse(), ...(fresh ? [] : traces)].slice(0, KEPT_TRACES);
  byId("trace").replaceChildren(...traces.map((trace) => new Option(title(trace))));
  if (!traces.length) byId("trace").append(new Option("None yet"));
  redraw();
}

export function showRecording({ full }) {
  byId("recording-full").hidden = !full;
}

function title({ number, actions }) {
  const seats = actions.filter(([, text]) => text.startsWith("tap ")).map(([, text]) => text.split(" ")[1]);
  return `${number}: tapped ${seats.slice(0, 6).join(", ")}`;
}

function redraw() {
  if (byId("workbench").hidden) return;
  drawTimeline(traces[byId("trace").selectedIndex], byId("signal").value);
}

function offerSeats(count) {
  for (const select of [pair.first, pair.second]) {
    select.replaceChildren(...seatNumbers(count).map((seat) => new Option(`Seat ${seat}`, seat)));
  }
  [pair.first.value, pair.second.value] = count > 2 ? [3, 2] : [2, 1];
}

function faultBox([part, text]) {
  const box = Object.assign(element("input"), { type: "checkbox", value: part });
  box.onchange = (event) => act(`${box.checked ? "break" : "mend"} ${part}`, event.timeStamp);
  const label = element("label", text, "check");
  label.prepend(box);
  return label;
}

byId("open-workbench").addEventListener("click", ({ currentTarget }) => {
  const bench = byId("workbench");
  bench.hidden = !bench.hidden;
  currentTarget.setAttribute("aria-expanded", !bench.hidden);
  redraw();
  if (!bench.hidden) bench.scrollIntoView({ block: "nearest" });
});
byId("pair").addEventListener("submit", (event) => {
  event.preventDefault();
  act(`tap ${pair.first.value} ${pair.firstForce.value}`.trim(), event.timeStamp);
  const laterMs = event.timeStamp + pair.gap.valueAsNumber;
  act(`tap ${pair.second.value} ${pair.secondForce.value}`.trim(), laterMs);
  if (document.activeElement === pair.gap) pair.both.focus(); // which gives the number keys back
});
pair.gap.addEventListener("keydown", ({ key }) => key === "Escape" && pair.both.focus());
byId("rebuild").addEventListener("change", () => {
  const isSame = rebuild.surface.value === built.surface && rebuild.source.value === built.source;
  byId("rebuild").classList.toggle("changed", !isSame);
});
byId("rebuild").addEventListener("submit", (event) => {
  event.preventDefault();
  send({ type: "rebuild", surface: rebuild.surface.value, source: rebuild.source.value });
});
byId("power-cut").addEventListener("click", (event) => act("power-cut", event.timeStamp));
byId("download").addEventListener("click", () => {
  Object.assign(element("a"), { href: "/table.scenario", download: "table.scenario" }).click();
});
byId("trace").addEventListener("change", redraw);
byId("signal").addEventListener("change", redraw);
addEventListener("resize", redraw);
