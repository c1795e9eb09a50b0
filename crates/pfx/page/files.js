// Files in and out: opening, dropping, saving and exporting, and the draft of a page with no server.

import { act, ask, host, report, state, tell, watch } from "./backend.js";
import { button, find, html, input, make } from "./dom.js";

const DRAFT = `pfx draft ${location.pathname}`;

/** @type {(name: string, bytes: Uint8Array) => void} */
function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** No more of a file is read than shows that it is too large.
 * @type {(what: string, file: File) => ReturnType<typeof ask>} */
const send = async (what, file) =>
  ask({ do: what, name: file.name }, new Uint8Array(await file.slice(0, state.mostBytes + 1).arrayBuffer()));

/** An emitter's images must be there before it, and an effect file before its own.
 * @param {File[]} files */
async function open(files) {
  const [emitters, texts] = [/\.(pex|plist)$/i, /\.toml$/i].map((ending) => files.filter((it) => ending.test(it.name)));
  const rest = files.filter((it) => !emitters.includes(it) && !texts.includes(it));
  find("#gallery", HTMLDialogElement).close();
  for (const file of texts) await send("open", file);
  for (const file of rest) await send(emitters.length ? "lend" : "open", file);
  for (const file of emitters) await send("open", file);
}

/** @type {(id: string, take: (files: File[]) => Promise<unknown>) => void} */
function onChosen(id, take) {
  input(id).onchange = () => {
    take([...(input(id).files ?? [])]).catch(report);
    input(id).value = "";
  };
}

onChosen("open-file", open);
onChosen("backdrop-file", async ([file]) => file && send("backdrop", file));
button("open").onclick = button("add-image").onclick = () => input("open-file").click();
addEventListener("dragover", (event) => (event.preventDefault(), document.body.classList.add("dropping")));
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  event.preventDefault();
  document.body.classList.remove("dropping");
  const isBackdrop = files.length === 1 && (event.target === html("backdrop") || /\.jpe?g$/i.test(files[0].name));
  (isBackdrop ? send("backdrop", files[0]) : open(files)).catch(report);
});

button("save").textContent = host.isServed ? "Save" : "Download";
button("save").onclick = async () => {
  const reply = await act({ do: "save" });
  let start = 0;
  for (const [name, length] of reply?.facts.files ?? [])
    download(name, reply?.bytes.subarray(start, (start += length)) ?? new Uint8Array());
};

const dialog = find("#export", HTMLDialogElement);
button("show-export").onclick = async () => {
  const { facts } = await ask({ do: "snippets" });
  [html("rust").textContent, html("c").textContent] = [facts.rust, facts.c];
  dialog.showModal();
};
for (const what of ["compiled", "gif"]) {
  button(`export-${what}`).onclick = async () => {
    button(`export-${what}`).disabled = true;
    const reply = await act({ do: what });
    button(`export-${what}`).disabled = false;
    if (reply) download(reply.facts.name, reply.bytes);
    else dialog.close();
  };
}

/** Takes up the work of the last visit, and keeps all from now on. */
export async function keepDrafts() {
  if (host.isServed) return;
  const draft = localStorage.getItem(DRAFT);
  if (draft) await act({ do: "restore", draft: JSON.parse(draft) });
  watch((state) => {
    try {
      localStorage.setItem(DRAFT, JSON.stringify(state.draft));
    } catch {
      tell("The browser has no room to keep this work. Download it before you leave.");
    }
  });
}
