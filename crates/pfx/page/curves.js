// Curves and gradients, whose points are dragged or typed.

import { clamp, drag, give, make, offer, shape } from "./dom.js";

/** @import { Field } from "./backend.js" */
/** @import { Control, Setter } from "./form.js" */
/** @typedef {[life: number, value: number | string]} Key */

const WIDTH = 320;
const rounded = (/** @type {number} */ value) => Math.round(100 * value) / 100;
let ramps = 0;

/** @type {(field: Field) => Key[]} */
function keysOf({ value, isEven }) {
  const items = Array.isArray(value) ? value : [];
  return isEven
    ? items.map((it, index) => [index / Math.max(1, items.length - 1), it])
    : items.filter(Array.isArray).map((it) => [it[0], it[1]]);
}

/** @type {(first: Field, set: Setter) => Control} */
export function curve(first, set) {
  const isRamp = first.widget === "gradient";
  const height = isRamp ? 30 : 84;
  let [keys, current, top] = [keysOf(first), 0, first.usual[1]];
  const plot = shape("svg", {
    class: isRamp ? "plot ramp" : "plot",
    viewBox: `0 0 ${WIDTH} ${height}`,
    preserveAspectRatio: "none",
  });
  const name = (/** @type {string} */ part) => ({ ariaLabel: `${first.label} ${part}` });
  const which = make("select", { ...name("point"), oninput: () => ((current = which.selectedIndex), draw()) });
  const life = make("input", {
    ...name("life"),
    type: "number",
    min: "0",
    max: "1",
    step: "0.01",
    disabled: first.isEven,
  });
  const value = make("input", { ...name("value"), type: isRamp ? "color" : "number", step: "0.01" });
  const remove = make("button", { ...name("remove point"), type: "button", className: "quiet" }, "−");
  const add = make("button", { ...name("add point"), type: "button", className: "quiet" }, "+");
  const id = `ramp${ramps++}`;

  function send() {
    set(keys.map((key) => (first.isEven ? key[1] : key)));
    draw();
  }

  /** A key stays between its neighbours.
   * @type {(time: number, level: number | string) => void} */
  function move(time, level) {
    keys[current] = [clamp(time, keys[current - 1]?.[0] ?? 0, keys[current + 1]?.[0] ?? 1), level];
    send();
  }

  const levelAt = (/** @type {number} */ y) => rounded(clamp((1 - y) * top, 0, first.limits[1]));

  /** @type {(time: number, level?: number) => void} */
  function insert(time, level) {
    current = keys.filter((key) => key[0] <= time).length;
    keys.splice(current, 0, [rounded(time), level ?? keys[Math.max(0, current - 1)]?.[1] ?? (isRamp ? "#ffffff" : 1)]);
    send();
  }

  function draw() {
    current = clamp(current, 0, Math.max(0, keys.length - 1));
    const points = keys.map(([time, level]) => [
      WIDTH * time,
      isRamp ? height / 2 : height * (1 - Number(level) / top),
    ]);
    const ramp = shape("linearGradient", { id });
    ramp.append(...keys.map(([time, color]) => shape("stop", { offset: time, "stop-color": color })));
    const ends = points.length ? [[0, points[0][1]], ...points, [WIDTH, points[points.length - 1][1]]] : [];
    const behind = isRamp
      ? [ramp, shape("rect", { width: WIDTH, height, fill: `url(#${id})` })]
      : [shape("polyline", { points: ends.join(" ") })];
    const dots = points.map(([cx, cy], index) => {
      const dot = shape("circle", {
        cx,
        cy,
        r: 5,
        fill: isRamp ? keys[index][1] : "#ffa63d",
        class: index === current ? "current" : "",
      });
      dot.onpointerdown = (event) => {
        current = index;
        draw();
        drag(event, plot, (x, y) =>
          move(first.isEven ? keys[index][0] : rounded(x), isRamp ? keys[index][1] : levelAt(y)),
        );
      };
      return dot;
    });
    plot.replaceChildren(...behind, ...dots);
    if (which.length !== keys.length)
      which.replaceChildren(...keys.map((_, index) => new Option(`Point ${index + 1}`)));
    which.selectedIndex = current;
    remove.disabled = keys.length < 2;
    offer(life, rounded(keys[current]?.[0] ?? 0));
    offer(value, keys[current]?.[1] ?? "");
  }

  life.oninput = () => life.value && move(life.valueAsNumber, keys[current][1]);
  value.oninput = () => value.value && move(keys[current]?.[0] ?? 0, isRamp ? value.value : value.valueAsNumber);
  remove.onclick = () => (keys.splice(current, 1), send());
  add.onclick = () => insert(((keys[current]?.[0] ?? 0) + (keys[current + 1]?.[0] ?? 1)) / 2);
  plot.ondblclick = ({ offsetX, offsetY }) =>
    insert(offsetX / plot.clientWidth, isRamp ? undefined : levelAt(offsetY / plot.clientHeight));
  give(plot, { role: "img", "aria-label": `${first.label} over life` });
  const row = make(
    "div",
    { className: "row" },
    which,
    make("small", {}, "life"),
    life,
    value,
    make("span", { className: "gap" }),
    remove,
    add,
  );
  return {
    parts: [plot, row],
    update(field) {
      keys = keysOf(field);
      top = isRamp ? 1 : Math.max(top, ...keys.map((key) => Number(key[1]) || 0));
      draw();
    },
  };
}
