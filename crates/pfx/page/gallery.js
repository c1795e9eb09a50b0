// The presets, each as a little film.

import { act, ask, report, state } from "./backend.js";
import { button, find, html, imageOf, input, make } from "./dom.js";

const dialog = find("#gallery", HTMLDialogElement);
const [WIDTH, HEIGHT] = [160, 120];
/** @type {Map<string, { canvas: HTMLCanvasElement, frames: ImageData[] }>} */
const films = new Map();

/** @param {string} name */
function card(name) {
  const canvas = make("canvas", { width: WIDTH, height: HEIGHT });
  films.set(name, { canvas, frames: [] });
  const choose = () => {
    dialog.close();
    act({ do: "preset", name, adds: input("adds").checked });
  };
  return make("button", { onclick: choose }, canvas, name.replaceAll("_", " "));
}

export async function openGallery() {
  if (!films.size) html("films").append(...state.presets.map(card));
  dialog.showModal();
  for (const [preset, film] of films) {
    if (film.frames.length || !dialog.open) continue;
    const { bytes } = await ask({ do: "film", preset });
    const each = 4 * WIDTH * HEIGHT;
    film.frames = Array.from({ length: bytes.length / each }, (_, index) =>
      imageOf(bytes.subarray(index * each), WIDTH, HEIGHT),
    );
    await new Promise(requestAnimationFrame);
  }
}

let ticks = 0;
setInterval(() => {
  ticks++;
  for (const { canvas, frames } of dialog.open ? films.values() : []) {
    if (frames.length) canvas.getContext("2d")?.putImageData(frames[ticks % frames.length], 0, 0);
  }
}, 1000 / 15);

button("show-gallery").onclick = () => openGallery().catch(report);
button("blank").onclick = () => act({ do: "preset", name: null, adds: false });
