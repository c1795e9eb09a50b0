// Graphs of what the effect costs over its life, against budgets.

import { ask, host, measure, report, watch } from "./backend.js";
import { button, html, make } from "./dom.js";

/** @typedef {{ isDone: boolean, frames: number[][], frameCycles: number, parts: [string, number][], particles: number,
 *   unborn: number, ramBytes: number, codeBytes: number }} Profile */

/** @type {Profile | undefined} */
let profile;
let [isStale, marked, length] = [true, 0, 1];

const graphs = [
  { name: "CPU", unit: "%", budget: 15 },
  { name: "GPU", unit: "%", budget: 25 },
  { name: "Words", unit: "", budget: 3000 },
].map(({ name, unit, budget }) => {
  const key = `pfx budget ${name}`;
  const box = make("input", {
    type: "number",
    min: "1",
    value: localStorage.getItem(key) ?? String(budget),
    ariaLabel: `${name} budget`,
  });
  box.oninput = () => (localStorage.setItem(key, box.value), draw());
  const [peak, canvas] = [
    make("b", { id: `peak-${name}` }),
    make("canvas", { width: 460, height: 72, role: "img", ariaLabel: `${name} over time` }),
  ];
  const heading = make(
    "div",
    {},
    name,
    peak,
    make("span", { className: "gap" }),
    make("span", { className: "dim" }, `budget${unit && ", %"}`),
    box,
  );
  html("graphs").append(make("div", { className: "graph" }, heading, canvas));
  return { unit, box, peak, canvas };
});

function draw() {
  const { frames, frameCycles } = profile ?? { frames: [], frameCycles: 1 };
  graphs.forEach(({ unit, box, peak, canvas }, which) => {
    const values = frames.map((frame) => (unit ? (100 * frame[which]) / frameCycles : frame[which]));
    const [most, budget, { width, height }] = [Math.max(0, ...values), box.valueAsNumber || 1, canvas];
    const [pen, top] = [canvas.getContext("2d"), 1.15 * Math.max(most, budget)];
    peak.textContent = unit ? `≈ ${most.toFixed(1)}%` : String(most);
    peak.className = most > budget ? "over" : "";
    if (!pen) return;
    pen.clearRect(0, 0, width, height);
    values.forEach((value, frame) => {
      pen.fillStyle = value > budget ? "#ff7b72" : "#4a8cc4";
      pen.fillRect(Math.floor((frame * width) / length), height, Math.ceil(width / length), (-height * value) / top);
    });
    pen.fillStyle = "#ffa63d";
    pen.fillRect(0, height * (1 - budget / top), width, 2);
    pen.fillStyle = "#e4e6ee";
    pen.fillRect((marked * width) / length, 0, 2, height);
  });
}

/** @param {Profile} it */
function list({ parts, particles, unborn, ramBytes, codeBytes, frameCycles }) {
  const kib = (/** @type {number} */ bytes) => `≈ ${Math.round(bytes / 1024)} KiB`;
  const rows = [
    ...parts
      .slice(0, 4)
      .map(([name, cycles], index) => [
        index ? name : `Dearest: ${name}`,
        `≈ ${((100 * cycles) / frameCycles).toFixed(1)}%`,
      ]),
    ["Most particles", String(particles)],
    ...(unborn ? [["Not born", String(unborn)]] : []),
    ["RAM", kib(ramBytes)],
    ["Code, with the engine", kib(codeBytes)],
  ];
  html("totals").replaceChildren(
    ...rows.flatMap(([name, value]) => [make("dt", { title: name }, name), make("dd", {}, value)]),
  );
}

export const spoil = () => (isStale = true);

/** Marks a frame on the graphs, and works out some more of them if they are not up to date.
 * @param {number} frame */
export async function advance(frame) {
  const hasMoved = Math.abs(frame - marked) > length / 100;
  if (isStale) {
    isStale = false;
    /** @type {Profile} */
    const next = (await ask({ do: "profile" })).facts;
    isStale ||= !next.isDone;
    if (next.isDone || !profile) list((profile = next));
    else profile.frames = [...next.frames, ...profile.frames.slice(next.frames.length)];
  } else if (!hasMoved) return;
  marked = frame;
  draw();
}

watch((state) => {
  length = state.length;
  spoil();
  if (!button("measure").disabled) html("measured").textContent = "";
});

button("measure").hidden = !host.canMeasure;
button("measure").onclick = async () => {
  button("measure").disabled = true;
  html("measured").textContent = "Measuring. The first time takes a few minutes.";
  html("measured").textContent = await measure().then(
    (text) => text.replace(/ {2,}/g, " "),
    (error) => (report(error), ""),
  );
  button("measure").disabled = false;
};
