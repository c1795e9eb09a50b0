// How soon a change shows, and how fast 3,000 particles play.

import { WAYS, launch, open } from "./support.js";

const CROWD = `version = 2
[effect.crowd]
rate = 1500
lifetime = 2
speed = [20, 60]
sprite = "glow"
blend = "add"
size = [3, 6]
spin = [-90, 90]
color_over_life = ["#ffffff", "#203060"]
[preview]
dimensions = 3
`;

/** The milliseconds from typing each value until a picture of the new state is on the canvas. */
async function latencies(page) {
  const { state } = await import("./backend.js").then((it) => ({ state: () => it.state }));
  const [box, times] = [document.querySelector('[aria-label="drag"]'), []];
  for (let value = 1; value <= 20; value++) {
    const [start, { revision }, ended] = [performance.now(), state(), new AbortController()];
    box.value = String(value / 100);
    box.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((done) =>
      document
        .querySelector(page)
        .addEventListener("drawn", ({ detail }) => detail.revision > revision && done(), ended),
    );
    times.push(performance.now() - start);
    ended.abort();
    await new Promise((done) => setTimeout(done, 200));
  }
  return times.sort((a, b) => a - b);
}

/** The pictures a second, while at least 2,900 particles are alive. */
async function rate(selector) {
  let [frames, spent, before] = [0, 0, undefined];
  document.querySelector(selector).addEventListener("drawn", ({ detail }) => {
    const now = performance.now();
    if (before && detail.particles >= 2900) [frames, spent] = [frames + 1, spent + now - before];
    before = now;
  });
  await new Promise((done) => setTimeout(done, 10_000));
  return (1000 * frames) / spent;
}

const browser = await launch();
for (const way of WAYS) {
  for (const [name, text] of [
    ["40 particles", CROWD.replace("1500", "20")],
    ["3,000 particles", CROWD],
  ]) {
    const it = await open(browser, way, text);
    await it.page.locator("#totals", { hasText: "RAM" }).waitFor();
    await it.page.waitForTimeout(3000);
    const frames = text === CROWD ? `, ${(await it.page.evaluate(rate, "#picture")).toFixed(1)} frames a second` : "";
    const times = await it.page.evaluate(latencies, "#picture");
    console.log(
      `${way}, ${name}: a change shows in ${times[10].toFixed(0)} ms, at worst ${times[19].toFixed(0)}${frames}`,
    );
    await it.close();
  }
}
await browser.close();
