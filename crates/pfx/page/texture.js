// Picking a sprite from its image, and seeing the file's texture as the console has it.

import { act, actLatest, ask, report, state, watch } from "./backend.js";
import { clamp, drag, find, gesture, give, html, imageOf, shape } from "./dom.js";
import { show } from "./form.js";

/** @typedef {{ image: string | null, sourceSize: number[], picked: number[] | null, builtIn: { name: string, area: number[] }[],
 *   drawnSize: number[], sprite: number[] | null, frames: number, bits: number | null, vram: number[][] }} Texture */

/** @type {(area: number[], kind?: string) => SVGElement} */
const box = ([x, y, width, height], kind = "") => shape("rect", { x, y, width, height, class: kind });

/** @type {(area: number[] | null, count: number) => SVGElement[]} */
const frames = (area, count) =>
  area ? Array.from({ length: count }, (_, index) => box([area[0] + index * area[2], ...area.slice(1)])) : [];

/** @type {(id: string, size: number[], pixels: Uint8Array, marks: SVGElement[]) => void} */
function paint(id, [width, height], pixels, marks) {
  const canvas = Object.assign(find(`#${id} canvas`, HTMLCanvasElement), { width, height });
  canvas.style.width = `${width * Math.min(8, 340 / width, 256 / height) || 0}px`;
  if (width) canvas.getContext("2d")?.putImageData(imageOf(pixels, width, height), 0, 0);
  give(find(`#${id} svg`, SVGElement), { viewBox: `0 0 ${width} ${height}` }).replaceChildren(...marks);
}

const path = (/** @type {string} */ key) => ["effect", state.chosen, key];

/** @type {(texture: Texture, start: PointerEvent) => void} */
function pick({ image, sourceSize }, start) {
  const frame = html("source-image");
  const { left, top, width, height } = frame.getBoundingClientRect();
  const texel = (/** @type {number[]} */ shares) =>
    shares.map((share, axis) => clamp(Math.round(share * sourceSize[axis]), 0, sourceSize[axis]));
  const from = texel([(start.clientX - left) / width, (start.clientY - top) / height]);
  drag(start, frame, (x, y) => {
    const to = texel([x, y]);
    const [corner, size] = [
      from.map((it, axis) => Math.min(it, to[axis])),
      from.map((it, axis) => Math.min(255, Math.abs(it - to[axis]))),
    ];
    if (size[0] && size[1])
      actLatest("sprite", { do: "set", path: path("sprite"), value: { image, corner, size }, gesture: gesture() });
  });
}

/** Fills the tab in, if it is showing. */
export async function refresh() {
  if (html("texture").hidden) return;
  const fields = state.groups.flatMap((group) => group.children);
  show(
    html("sprite-keys"),
    fields.filter(({ path }) => ["sprite", "frames", "blend"].includes(String(path[2])) || path[0] === "texture"),
  );
  const { facts, bytes } = await ask({ do: "texture" });
  /** @type {Texture} */
  const texture = facts;
  const choices = texture.builtIn.map(({ name, area }) => {
    const choice = give(box(area, "choice"), { role: "button", "aria-label": name });
    choice.onclick = () => (
      act({ do: "set", path: path("look"), value: "quad", gesture: gesture() }),
      act({ do: "set", path: path("sprite"), value: name, gesture: gesture() })
    );
    return choice;
  });
  paint("source-image", texture.sourceSize, bytes, [...frames(texture.picked, texture.frames), ...choices]);
  paint(
    "drawn-image",
    texture.drawnSize,
    bytes.subarray(4 * texture.sourceSize[0] * texture.sourceSize[1]),
    frames(texture.sprite, texture.frames),
  );
  html("source-image").onpointerdown = (event) => void (texture.image && pick(texture, event));
  html("source-name").textContent = texture.image ?? "one of the presets' sprites";
  html("pick-help").textContent = texture.image
    ? "Drag over the first frame. The others lie to its right."
    : "Click one, or drop a PNG of up to 256x256 anywhere.";
  html("bits").textContent = texture.bits
    ? `${texture.drawnSize.join("x")}, ${texture.bits}-bit`
    : "the file has no texture";
  html("place").textContent = texture.vram
    .map(([x, y], index) => `${index ? "palette" : "texture"} at ${x}, ${y}`)
    .join("; ");
  const label = shape("text", { x: 20, y: 250 });
  label.textContent = "the game's frames";
  find("#vram", SVGElement).replaceChildren(
    box([0, 0, 320, 512], "frames"),
    label,
    ...texture.vram.map((area) => box(area)),
  );
}

watch(() => refresh().catch(report));
