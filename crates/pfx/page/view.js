// The picture: playing it, moving about it, and dragging what is in it.

import { act, actLatest, ask, report, state, watch } from "./backend.js";
import { advance, spoil } from "./costs.js";
import { button, clamp, drag, find, gesture, give, html, imageOf, input, offer, shape } from "./dom.js";

const picture = find("#picture", HTMLCanvasElement);
const [dimensions, backdrop] = [find("#dimensions", HTMLSelectElement), find("#backdrop", HTMLSelectElement)];
const handles = find("#handles", SVGGElement);
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-4, 0], ArrowRight: [4, 0], ArrowUp: [0, -4], ArrowDown: [0, 4] };

/** The time is in frames, with a fraction. */
let [time, isPlaying, shown, changedAt] = [0, true, -1, 0];

function changed() {
  [shown, changedAt] = [-1, performance.now()];
  spoil();
}

/** @param {boolean} plays */
function play(plays) {
  isPlaying = plays;
  button("play").textContent = plays ? "Pause" : "Play";
}

/** @param {number} frame */
function seek(frame) {
  play(false);
  time = clamp(frame, 0, state.length - 1);
}

/** @type {(index: number, to: number[]) => void} */
function moveHandle(handle, to) {
  actLatest(`handle ${handle}`, { do: "drag", handle, to, gesture: gesture(), isPaused: !isPlaying });
  changed();
}

/** @param {{ lines: number[][][], handles: { label: string, at: number[] | null }[] }} outlines */
function outline({ lines, handles: all }) {
  give(find("#lines", SVGPathElement), { d: lines.map((line) => `M${line.join(" ")}`).join("") });
  while (handles.children.length > all.length) handles.lastChild?.remove();
  all.forEach(({ label, at }, index) => {
    const dot = /** @type {SVGElement} */ (
      handles.children[index] ?? handles.appendChild(shape("circle", { tabindex: 0, role: "button" }))
    );
    const [[cx, cy], isPlace] = [at ?? [-99, -99], label === "emitter" || label === "target"];
    give(dot, { cx, cy, r: isPlace ? 5 : 2.4, class: isPlace ? "place" : "", "aria-label": `${label} handle` });
    dot.onpointerover = () => (html("help").textContent = `Drag this to change the ${label}.`);
    dot.onpointerdown = (event) => drag(event, picture, (x, y) => moveHandle(index, [320 * x, 240 * y]));
    dot.onkeydown = ({ key }) => {
      if (key in ARROWS) moveHandle(index, [cx + ARROWS[key][0], cy + ARROWS[key][1]]);
    };
  });
}

async function draw() {
  const frame = Math.min(Math.floor(time), state.length - 1);
  if (frame === shown) return;
  shown = frame;
  const { revision } = state;
  const { facts, bytes } = await ask({ do: "frame", frame });
  picture.getContext("2d")?.putImageData(imageOf(bytes, 320, 240), 0, 0);
  outline(facts.outlines);
  input("scrub").value = String(frame);
  html("time").textContent = `${(frame / 60).toFixed(2)} of ${(state.length / 60).toFixed(2)} s`;
  html("alive").textContent = `${facts.particles} particles`;
  picture.dispatchEvent(new CustomEvent("drawn", { detail: { frame, revision, particles: facts.particles } }));
}

/** Draws for as long as the page is open. */
export async function run() {
  for (let before = performance.now(); ;) {
    const now = await new Promise(requestAnimationFrame);
    // A display's frames are only nearly sixtieths.
    const frames = Math.min(6, 0.06 * (now - before));
    if (isPlaying) time = (time + (Math.abs(frames - 1) < 0.15 ? 1 : Math.max(0, frames))) % state.length;
    before = now;
    if (document.querySelector("#gallery[open]")) continue;
    try {
      await draw();
      if (now - changedAt > 120) await advance(Math.floor(time));
    } catch (error) {
      report(error);
      await new Promise((resume) => setTimeout(resume, 1000));
    }
  }
}

/** @type {(drag: number[], pans: boolean, zoom: number) => void} */
function orbit(drag, pans, zoom) {
  act({ do: "orbit", drag, pans, zoom });
  changed();
}

function choose() {
  const floor = input("has-floor").checked ? input("floor").valueAsNumber || 0 : null;
  const tickRate = clamp(Math.round(input("tick-rate").valueAsNumber) || 60, 20, 60);
  act({ do: "view", choices: { dimensions: Number(dimensions.value), tickRate, floor, backdrop: backdrop.value } });
}

watch(({ choices, length }) => {
  [dimensions.value, backdrop.value] = [String(choices.dimensions), choices.backdrop];
  offer(input("tick-rate"), choices.tickRate);
  offer(input("floor"), choices.floor ?? (input("floor").value || 40));
  input("floor").disabled = !(input("has-floor").checked = choices.floor !== null);
  input("scrub").max = String(length - 1);
  changed();
});

for (const id of ["dimensions", "tick-rate", "has-floor", "floor"]) html(id).onchange = choose;
backdrop.onchange = () => {
  if (backdrop.value === "picture") input("backdrop-file").click();
  choose();
};
input("has-outlines").onchange = () =>
  find("#outlines", SVGElement).toggleAttribute("hidden", !input("has-outlines").checked);
button("fit").onclick = () => act({ do: "fit" });
button("play").onclick = () => play(!isPlaying);
button("back").onclick = () => seek(Math.floor(time) - 1);
button("forward").onclick = () => seek(Math.floor(time) + 1);
input("scrub").oninput = () => seek(input("scrub").valueAsNumber);

picture.addEventListener("pointerdown", (start) => {
  let last = start;
  picture.focus();
  drag(start, picture, (_x, _y, event) => {
    const scale = 320 / picture.clientWidth;
    orbit(
      [scale * (event.clientX - last.clientX), scale * (event.clientY - last.clientY)],
      event.shiftKey || start.button !== 0,
      1,
    );
    last = event;
  });
});
picture.addEventListener("contextmenu", (event) => event.preventDefault());
picture.addEventListener(
  "wheel",
  (event) => (event.preventDefault(), orbit([0, 0], false, event.deltaY > 0 ? 1.1 : 1 / 1.1)),
);
picture.addEventListener("keydown", ({ key, shiftKey }) => {
  if (key in ARROWS) orbit(ARROWS[key], shiftKey, 1);
  if ("+=-".includes(key)) orbit([0, 0], false, key === "-" ? 1.1 : 1 / 1.1);
});
addEventListener("keydown", ({ key, target }) => {
  const id = { " ": "play", ",": "back", ".": "forward" }[key];
  if (
    id &&
    !(target instanceof Element && target.matches("input:not([type=range]), textarea, select, button, summary"))
  )
    button(id).click();
});
