// Making and finding elements. Text is only ever set as text.

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number>} attributes
 */
export function give(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number>} [attributes]
 * @returns {SVGElementTagNameMap[K]}
 */
export function shape(tag, attributes = {}) {
  return give(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
}

/**
 * @template {Element} E
 * @param {string} selector
 * @param {new () => E} kind
 * @returns {E}
 */
export function find(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

export const html = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);
export const input = (/** @type {string} */ id) => find(`#${id}`, HTMLInputElement);
export const button = (/** @type {string} */ id) => find(`#${id}`, HTMLButtonElement);

/** Sets a control's value, unless someone is typing in it.
 * @param {HTMLInputElement | HTMLTextAreaElement} control
 * @param {string | number} value */
export function offer(control, value) {
  const isTyped = control === document.activeElement && control.dataset.typing !== undefined;
  if (!isTyped && control.value !== String(value)) control.value = String(value);
}

let gestures = 0;

/** A number for one drag or one spell of typing, all of which is undone at once. */
export const gesture = () => gestures;

addEventListener("input", ({ target }) => {
  if (target instanceof HTMLElement) target.dataset.typing = "";
});
addEventListener("pointerdown", () => gestures++, true);
addEventListener("focusout", endGesture);

export function endGesture() {
  gestures++;
  for (const control of document.querySelectorAll("[data-typing]")) control.removeAttribute("data-typing");
}

/** Calls `move` until a pointer that has been pressed is let go. It is given shares of `frame`'s width and height.
 * @param {PointerEvent} start
 * @param {Element} frame
 * @param {(x: number, y: number, event: PointerEvent) => void} move */
export function drag(start, frame, move) {
  const { left, top, width, height } = frame.getBoundingClientRect();
  const ended = new AbortController();
  const options = { signal: ended.signal };
  start.preventDefault();
  addEventListener("pointermove", (it) => move((it.clientX - left) / width, (it.clientY - top) / height, it), options);
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => ended.abort(), options);
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** @type {(pixels: Uint8Array, width: number, height: number) => ImageData} */
export const imageOf = (pixels, width, height) =>
  new ImageData(new Uint8ClampedArray(pixels.subarray(0, 4 * width * height)), width, height);
