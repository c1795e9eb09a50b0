// The controls that the session describes. They are kept between states, so that a drag or typing goes on.

import { act, actLatest } from "./backend.js";
import { curve } from "./curves.js";
import { gesture, html, make, offer } from "./dom.js";

/** @import { Field } from "./backend.js" */
/** @typedef {(value: unknown) => void} Setter */
/** @typedef {{ parts: Element[], update: (field: Field) => void }} Control */
/** @typedef {{ element: HTMLElement, update: (field: Field) => void }} Shown */

/** @type {(field: Field) => unknown[]} */
const partsOf = ({ value, parts }) => (parts.length && Array.isArray(value) ? value : [value]);
/** @type {(field: Field, index: number) => string} */
const nameOf = ({ label, parts }, index) => `${label} ${parts[index] ?? ""}`.trim();

/** @type {(first: Field, set: Setter) => Control} */
function numbers(first, set) {
  let values = partsOf(first).map(Number);
  const rows = values.map((_, index) => {
    const [min, max] = first.usual.map(String);
    const slider = make("input", {
      type: "range",
      min,
      max,
      step: String(first.step),
      tabIndex: -1,
      ariaHidden: "true",
    });
    const box = make("input", { type: "number", step: String(first.step), ariaLabel: nameOf(first, index) });
    for (const control of [slider, box]) {
      control.oninput = () => {
        if (control.value === "") return;
        const value = control.valueAsNumber;
        // The least pushes the most along, and the other way about. Half of a typed number does not.
        const pushes = first.isRange && control === slider;
        values = values.map((old, other) =>
          other === index ? value : !pushes ? old : other < index ? Math.min(old, value) : Math.max(old, value),
        );
        set(first.parts.length ? values : value);
      };
    }
    box.onchange = () => {
      if (first.isRange && values[0] > values[1]) set([values[index], values[index]]);
    };
    const part = first.parts.length ? [make("small", { className: "part" }, first.parts[index])] : [];
    return {
      slider,
      box,
      row: make(
        "div",
        { className: "row" },
        ...part,
        slider,
        box,
        make("small", { className: "unit", title: first.unit }, first.unit),
      ),
    };
  });
  return {
    parts: rows.map((it) => it.row),
    update(field) {
      values = partsOf(field).map(Number);
      rows.forEach(({ slider, box }, index) => [slider, box].forEach((control) => offer(control, values[index])));
    },
  };
}

/** @type {(first: Field, set: Setter) => Control} */
function colors(first, set) {
  const wells = partsOf(first).map((_, index) => make("input", { type: "color", ariaLabel: nameOf(first, index) }));
  for (const well of wells) {
    well.oninput = () => {
      // Two that are alike are one color, until the second is changed.
      if (well === wells[0] && isOne) wells.forEach((it) => (it.value = well.value));
      set(first.parts.length ? wells.map((it) => it.value) : well.value);
    };
  }
  let isOne = false;
  return {
    parts: [make("div", { className: "row" }, ...wells)],
    update(field) {
      partsOf(field).forEach((color, index) => offer(wells[index], String(color)));
      isOne = new Set(partsOf(field)).size === 1;
    },
  };
}

/** @type {(first: Field, set: Setter) => Control} */
function flag(first, set) {
  const box = make("input", { type: "checkbox", ariaLabel: first.label, onchange: () => set(box.checked) });
  return { parts: [box], update: (field) => (box.checked = field.value === true) };
}

/** A menu, which for a list adds an item.
 * @type {(first: Field, set: Setter) => Control} */
function menu(first, set) {
  const isList = first.widget === "list";
  const select = make("select", { ariaLabel: isList ? `add to ${first.label}` : first.label });
  let shown = "";
  return {
    parts: [select],
    update({ options, value, path, children }) {
      const current = isList ? "Add…" : typeof value === "string" ? value : JSON.stringify(value);
      const all = options.some((it) => it.label === current)
        ? options
        : [{ label: current, help: "", value }, ...options];
      if (shown !== (shown = JSON.stringify(all)))
        select.replaceChildren(...all.map((it) => make("option", { title: it.help }, it.label)));
      select.selectedIndex = all.findIndex((it) => it.label === current);
      select.onchange = () => {
        const { value } = all[select.selectedIndex];
        if (isList) act({ do: "set", path: [...path, children.length], value });
        else set(value);
      };
    },
  };
}

/** @type {(first: Field, set: Setter) => Control} */
function unset(first, set) {
  const add = make("button", { type: "button", ariaLabel: `add ${first.label}` }, "Add");
  return { parts: [add], update: (field) => (add.onclick = () => set(field.value)) };
}

/** @type {Record<string, (first: Field, set: Setter) => Control>} */
const WIDGETS = {
  numbers,
  colors,
  flag,
  unset,
  curve,
  gradient: curve,
  choice: menu,
  list: menu,
  table: () => ({ parts: [], update() {} }),
};

/** @type {Map<string, boolean>} */
const opened = new Map([
  ["Texture", false],
  ["In the game", false],
]);

/** @type {(first: Field) => Shown} */
function group({ label }) {
  const children = make("div");
  const element = make("details", { open: opened.get(label) ?? true }, make("summary", {}, label), children);
  element.ontoggle = () => opened.set(label, element.open);
  return { element, update: (field) => show(children, field.children) };
}

/** @type {(first: Field) => Shown} */
function row(first) {
  const { path, label, widget, help, limits, unit } = first;
  const isDragged = ["numbers", "colors", "curve", "gradient"].includes(widget);
  const control = WIDGETS[widget](first, (value) => {
    const request = { do: "set", path, value, gesture: isDragged ? gesture() : null };
    return isDragged ? actLatest(JSON.stringify(path), request) : act(request);
  });
  const remove = make(
    "button",
    { type: "button", className: "quiet", title: "Take it out of the file", ariaLabel: `remove ${label}` },
    "×",
  );
  remove.onclick = () => act({ do: "set", path, value: null });
  const [notes, children] = [
    make("div", { className: "notes", role: "status" }),
    make("div", { className: "children" }),
  ];
  const controls = make("div", { className: "control" }, ...control.parts);
  const element = make(
    "div",
    { className: "field" },
    make("span", { className: "label" }, label),
    controls,
    remove,
    notes,
    children,
  );
  element.dataset.key = path.slice(path[0] === "effect" ? 2 : 0).join(".");
  element.classList.toggle("wide", widget === "curve" || widget === "gradient");
  for (const name of ["pointerover", "focusin"]) {
    element.addEventListener(name, (event) => {
      event.stopPropagation();
      html("help").textContent =
        widget === "numbers" ? `${help} From ${limits[0]} to ${limits[1]} ${unit}`.trim() + "." : help;
    });
  }
  return {
    element,
    update(field) {
      control.update(field);
      remove.style.visibility = field.canRemove ? "visible" : "hidden";
      element.classList.toggle("set", field.canRemove);
      notes.replaceChildren(
        ...field.notes.map((it) => make("p", { className: it.isError ? "error" : "" }, it.message)),
      );
      show(children, field.children);
    },
  };
}

/** @type {WeakMap<Element, Map<string, Shown>>} */
const kept = new WeakMap();

/** Makes `parent` hold these fields, and keeps the controls that it has for any of them.
 * @param {HTMLElement} parent
 * @param {Field[]} fields */
export function show(parent, fields) {
  /** @type {Map<string, Shown>} */
  const now = new Map();
  for (const field of fields) {
    const key = JSON.stringify([field.path, field.label, field.widget, field.parts, field.unit]);
    const it = kept.get(parent)?.get(key) ?? (field.widget === "group" ? group(field) : row(field));
    it.update(field);
    now.set(key, it);
  }
  for (const [key, it] of kept.get(parent) ?? []) if (!now.has(key)) it.element.remove();
  [...now.values()].forEach(({ element }, index) => {
    if (parent.children[index] !== element) parent.insertBefore(element, parent.children[index] ?? null);
  });
  kept.set(parent, now);
}
