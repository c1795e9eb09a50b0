// Starts the editor, and has its frame: the header, the tabs, the text and the messages.

import { act, actLatest, ask, host, report, state, tell, watch } from "./backend.js";
import { button, endGesture, find, gesture, html, offer } from "./dom.js";
import { keepDrafts } from "./files.js";
import { show } from "./form.js";
import { openGallery } from "./gallery.js";
import { refresh } from "./texture.js";
import "./tree.js";
import { run } from "./view.js";

const source = find("#source", HTMLTextAreaElement);
const tabs = [...document.querySelectorAll("button")].filter((it) => it.dataset.tab);

/** @param {string} name */
function showTab(name) {
  for (const tab of tabs) {
    tab.ariaPressed = String(tab.dataset.tab === name);
    html(tab.dataset.tab ?? "").hidden = tab.dataset.tab !== name;
  }
  refresh().catch(report);
}

/** @param {number} line */
function showLine(line) {
  const lines = source.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, it) => sum + it.length + 1, 0);
  showTab("source");
  source.focus();
  source.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  source.scrollTop = (source.scrollHeight * (line - 6)) / lines.length;
}

watch(({ name, text, isDirty, isNew, canUndo, canRedo, hasConflict, notes, notice, groups }) => {
  html("name").textContent = name;
  document.title = `${isDirty ? "• " : ""}${name} – pfx edit`;
  html("saved").textContent = isNew ? "new" : isDirty ? "not saved" : "saved";
  [button("undo").disabled, button("redo").disabled, html("conflict").hidden] = [!canUndo, !canRedo, !hasConflict];
  const mistake = notes.find((it) => it.isError);
  html("mistake").hidden = !mistake;
  find("#mistake span", HTMLElement).textContent = mistake
    ? `${mistake.line ? `Line ${mistake.line}: ` : ""}${mistake.message}`
    : "";
  find("#mistake button", HTMLElement).onclick = () => showLine(mistake?.line ?? 1);
  tell(notice);
  offer(source, text);
  show(html("settings"), groups);
});

for (const tab of tabs) tab.onclick = () => showTab(tab.dataset.tab ?? "");
for (const what of ["undo", "redo"]) button(what).onclick = () => (endGesture(), act({ do: what }));
for (const id of ["settings", "sprite-keys"]) html(id).onsubmit = (event) => event.preventDefault();
source.oninput = () => actLatest("text", { do: "text", text: source.value, gesture: gesture() });
button("keep-own").onclick = () => act({ do: "resolve", keepsOwn: true });
button("keep-theirs").onclick = () => act({ do: "resolve", keepsOwn: false });
find("#notice button", HTMLElement).onclick = () => tell("");
addEventListener("keydown", (event) => {
  const id = { z: event.shiftKey ? "redo" : "undo", y: "redo", s: "save" }[event.key.toLowerCase()];
  if (id && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    button(id).click();
  }
});

await keepDrafts();
await ask({ do: "poll" });
run();
if (state.isNew) openGallery().catch(report);
if (!state.groups.length) showLine(state.notes[0]?.line ?? 1);
while (host.isServed) {
  await new Promise((resume) => setTimeout(resume, 250));
  const { revision, text } = state;
  const reply = await act({ do: "poll", revision });
  // What came from the disk replaces even a value that is being typed.
  if (reply?.facts.text !== undefined && reply.facts.text !== text && !state.isDirty) {
    endGesture();
    await act({ do: "poll" });
  }
}
