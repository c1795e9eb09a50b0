// Talking to the session, which is in `pfx edit` or in WebAssembly.

import { find, html } from "./dom.js";

/**
 * @typedef {(string | number)[]} Path
 * @typedef {{ message: string, line: number | null, isError: boolean, effect: string | null }} Note
 * @typedef {{ label: string, help: string, value: unknown }} Offer
 * @typedef {{ path: Path, label: string, help: string, widget: string, value: unknown, canRemove: boolean, parts: string[],
 *   isRange: boolean, isEven: boolean, unit: string, usual: number[], limits: number[], step: number, options: Offer[],
 *   children: Field[], notes: Note[] }} Field
 * @typedef {{ place: { name: string, role: string, depth: number, root: string, delay: number }, isChosen: boolean,
 *   isHidden: boolean, isSolo: boolean, isPlaying: boolean, emits: number | null, lives: number }} Row
 * @typedef {{ dimensions: number, tickRate: number, floor: number | null, backdrop: string }} Choices
 * @typedef {{ revision: number, name: string, text: string, isOnDisk: boolean, isNew: boolean, isDirty: boolean,
 *   hasConflict: boolean, canUndo: boolean, canRedo: boolean, notice: string, groups: Field[], notes: Note[], chosen: string,
 *   rows: Row[], choices: Choices, length: number, presets: string[], mostBytes: number, draft: unknown,
 *   files?: [string, number][] }} State
 * @typedef {{ do: string } & Record<string, unknown>} Request
 */

/** @type {{ isServed: boolean, canMeasure: boolean }} */
export const host = await (await fetch("host.json")).json();

/** @type {(name: string, body?: Uint8Array<ArrayBuffer>) => Promise<Uint8Array>} */
async function post(name, body) {
  const reply = await fetch(name, { method: "POST", body }).catch(() => {
    throw new Error("pfx edit has ended. Start it again, and it has your unsaved work.");
  });
  if (!reply.ok) throw new Error(await reply.text());
  return new Uint8Array(await reply.arrayBuffer());
}

/** @returns {Promise<(message: Uint8Array<ArrayBuffer>) => Promise<Uint8Array>>} */
async function connect() {
  if (host.isServed) return (message) => post("call", message);
  const { instance } = await WebAssembly.instantiate(await (await fetch("editor.wasm")).arrayBuffer());
  const { memory, inbox, call } =
    /** @type {{ memory: WebAssembly.Memory, inbox: (bytes: number) => number, call: () => number }} */ (
      instance.exports
    );
  const view = (/** @type {number} */ bytes) => {
    const start = inbox(bytes) >>> 0;
    return new Uint8Array(memory.buffer, start, bytes);
  };
  return async (message) => {
    view(message.length).set(message);
    return view(call()).slice();
  };
}

const exchange = await connect();

/** A reply's facts, and the file or pixels after them. A refusal is thrown.
 * @param {Uint8Array} reply */
function opened(reply) {
  const end = 4 + new DataView(reply.buffer).getUint32(0, true);
  const facts = JSON.parse(new TextDecoder().decode(reply.subarray(4, end)));
  if (facts.refusal) throw new Error(facts.refusal);
  return { facts, bytes: reply.subarray(end) };
}

export const measure = async () => opened(await post("measure")).facts.report;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {((state: State) => void)[]} */
const watchers = [];
/** @type {State} */
export let state;

/** Has `watcher` be given each new state.
 * @param {(state: State) => void} watcher */
export const watch = (watcher) => watchers.push(watcher);

/** Sends a request after all that were asked before it.
 * @param {Request} request
 * @param {Uint8Array} [file] */
export function ask(request, file = new Uint8Array()) {
  const answer = queue.then(async () => {
    const text = new TextEncoder().encode(JSON.stringify(request));
    const message = new Uint8Array(4 + text.length + file.length);
    new DataView(message.buffer).setUint32(0, text.length, true);
    message.set(text, 4);
    message.set(file, 4 + text.length);
    const reply = opened(await exchange(message));
    if ("revision" in reply.facts) {
      state = reply.facts;
      for (const watcher of watchers) watcher(state);
    }
    return reply;
  });
  queue = answer.catch(() => {});
  return answer;
}

/** Shows a message over the picture, or with none takes it away.
 * @param {string} text */
export function tell(text) {
  html("notice").hidden = !text;
  find("#notice span", HTMLElement).textContent = text;
}

export const report = (/** @type {unknown} */ error) => tell(error instanceof Error ? error.message : String(error));

/** `ask`, and a refusal is shown.
 * @param {Request} request
 * @param {Uint8Array} [file] */
export const act = (request, file) => ask(request, file).catch(report);

/** @type {{ key: string, request: Request } | undefined} */
let waiting;

/** `act`, for a drag. One that has not been sent yet gives way to the next with its key.
 * @param {string} key
 * @param {Request} request */
export function actLatest(key, request) {
  if (waiting?.key === key) return Object.assign(waiting.request, request);
  const own = (waiting = { key, request });
  queue = queue.then(() => (waiting = waiting === own ? undefined : waiting));
  return act(request);
}
