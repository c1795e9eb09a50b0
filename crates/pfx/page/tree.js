// The file's effects: as a tree, and as tracks on the timeline.

import { act, watch } from "./backend.js";
import { button, html, input, make, offer } from "./dom.js";

/** @import { Row, State } from "./backend.js" */

/** @type {Record<string, string>} */
const MARKS = { effect: "", part: "└ ", sub_emitter: "↳ " };

/** @type {(row: Row, state: State) => HTMLElement} */
function branch({ place: { name, root, role, depth }, isChosen, isHidden, isSolo }, { notes }) {
  const choose = make(
    "button",
    {
      className: "quiet name",
      title: `${name} (${role.replace("_", "-")})`,
      ariaLabel: name,
      ariaCurrent: String(isChosen),
    },
    MARKS[role] + name,
  );
  choose.style.paddingLeft = `${8 + 10 * Math.max(0, depth - 1)}px`;
  choose.onclick = () => act({ do: "choose", name, root });
  /** @type {(what: string, isOn: boolean) => HTMLElement} */
  const toggle = (what, isOn) =>
    make(
      "button",
      {
        className: "quiet",
        ariaLabel: `${what} ${name}`,
        ariaPressed: String(isOn),
        onclick: () => act({ do: what, name }),
      },
      what,
    );
  const item = make("li", {}, choose, toggle("hide", isHidden), toggle("solo", isSolo));
  item.classList.toggle("chosen", isChosen);
  item.classList.toggle("muted", isHidden);
  item.classList.toggle(
    "wrong",
    notes.some((it) => it.isError && it.effect === name),
  );
  return item;
}

/** Its delay, its births, and more faintly the life of its last particle.
 * @type {(row: Row, seconds: number) => HTMLElement} */
function track({ place: { name, delay, role }, emits, lives, isChosen }, seconds) {
  const share = (/** @type {number} */ time) => `${(100 * time) / seconds}%`;
  const [births, life] = [make("i"), make("i")];
  births.style.marginLeft = share(delay);
  births.style.width = share(role === "sub_emitter" ? 0 : (emits ?? seconds));
  life.style.width = share(lives);
  const title = `${name}: from ${delay} s, births ${emits === null ? "until it is stopped" : `for ${emits.toFixed(2)} s`}, lives of up to ${lives.toFixed(2)} s`;
  return make(
    "div",
    { className: isChosen ? "track chosen" : "track", title },
    make("span", {}, name),
    make("div", {}, births, life),
  );
}

let shown = "";
watch((state) => {
  offer(input("effect-name"), state.chosen);
  if (shown === (shown = JSON.stringify([state.rows, state.notes, state.length]))) return;
  const buttons = () => [...html("tree").querySelectorAll("button")];
  const focused = buttons().findIndex((it) => it === document.activeElement);
  html("tree").replaceChildren(...state.rows.map((row) => branch(row, state)));
  buttons()[focused]?.focus();
  html("tracks").replaceChildren(
    ...state.rows.filter((row) => row.isPlaying).map((row) => track(row, state.length / 60)),
  );
});

for (const [id, role] of [
  ["add-effect", "effect"],
  ["add-part", "part"],
  ["add-sub", "sub_emitter"],
]) {
  button(id).onclick = () => act({ do: "add", role });
}
button("copy").onclick = () => act({ do: "copy" });
button("delete").onclick = () => act({ do: "delete" });
input("effect-name").onchange = () => act({ do: "rename", name: input("effect-name").value });
