// What only `pfx edit` has: the disk, the emulator, and a server that others must not use.

import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { after, test } from "node:test";
import { launch, open, png, root, serve } from "./support.js";

const browser = await launch();
after(() => browser.close());

const TEXT = "version = 2\n[effect.a]\nrate = 50\nsize = 9\n";

const scenario = (name, work) =>
  test(name, async () => {
    const it = await open(browser, "served", TEXT);
    await work(it).finally(it.close);
  });
const shows = (it, text) =>
  it.page.waitForFunction((text) => document.querySelector("#source").value.includes(text), text);

scenario("a change on the disk shows, to the file or to its image", async (it) => {
  const image = path.join(path.dirname(it.file), "dot.png");
  fs.writeFileSync(image, png(8, 8, [255, 0, 0]));
  fs.writeFileSync(it.file, `${TEXT}sprite = "dot.png"\n`);
  await shows(it, "dot.png");
  assert.equal((await it.ink())[1], 0);
  fs.writeFileSync(image, png(8, 8, [0, 255, 0]));
  await it.page.waitForTimeout(1000);
  assert.equal((await it.ink())[0], 0);
});

scenario("a conflict asks, and neither side is lost", async (it) => {
  await it.type("rate", 70);
  fs.writeFileSync(it.file, `${TEXT}drag = 2\n`);
  await it.page.locator("#conflict").waitFor();
  assert.match((await it.save()).toString(), /drag = 2/);
  await it.click("Keep mine");
  assert.equal((await it.save()).toString(), TEXT.replace("50", "70"));
  await it.click("Undo");
  assert.match(await it.text(), /drag = 2/);
});

scenario("unsaved work survives a crash, and saving replaces no image", async (it) => {
  const beside = (name) => path.join(path.dirname(it.file), name);
  fs.writeFileSync(beside("dot.png"), "mine");
  await it.drop({ "dot.png": png(8, 8, [0, 255, 0]) });
  const text = await it.text();
  it.server.stop();
  it.server = await serve(it.file);
  await it.page.goto(it.server.address);
  await shows(it, "dot-2.png");
  assert.equal((await it.save()).toString(), text);
  assert.deepEqual(fs.readdirSync(path.dirname(it.file)).sort(), ["dot-2.png", "dot.png", "fire.toml"]);
  assert.equal(fs.readFileSync(beside("dot.png"), "utf8"), "mine");
});

scenario("nothing outside the file's folder is read", async (it) => {
  fs.writeFileSync(path.join(it.home, "secret.png"), png(8, 8, [255, 0, 0]));
  fs.symlinkSync("../secret.png", path.join(path.dirname(it.file), "link.png"));
  for (const name of ["../secret.png", "link.png", path.join(it.home, "secret.png")]) {
    fs.writeFileSync(it.file, `${TEXT}sprite = "${name}"\n`);
    await shows(it, `"${name}"`);
    assert.match(await it.page.textContent("#mistake"), /not in the file's folder/);
  }
});

scenario("the server answers only its own page", async (it) => {
  const { origin, hostname } = new URL(it.server.address);
  const status = (address, method, headers) =>
    new Promise((done) => http.request(address, { method, headers }, (reply) => done(reply.resume().statusCode)).end());
  const statuses = await Promise.all([
    status(it.server.address, "GET", {}),
    status(`${it.server.address}call`, "POST", { origin }),
    status(`${origin}/`, "GET", {}),
    status(it.server.address, "GET", { host: "example.com" }),
    status(`${it.server.address}call`, "POST", { origin: "http://example.com" }),
    status(`${it.server.address}call`, "POST", {}),
    status(`${it.server.address}fire.toml`, "GET", {}),
  ]);
  assert.deepEqual([hostname, ...statuses], ["127.0.0.1", 200, 200, 403, 403, 403, 403, 404]);
});

scenario("one button measures the effect in the emulator, near to the estimate", async (it) => {
  // The model's prices are fitted to the presets in 3D.
  fs.copyFileSync(path.join(root, "presets/torch.toml"), it.file);
  await shows(it, "torch");
  await it.page.selectOption("#dimensions", "3");
  await it.page.locator("#peak-CPU", { hasText: "%" }).waitFor();
  await it.click("Measure in the emulator");
  await it.page.locator("#measured", { hasText: "peak CPU" }).waitFor({ timeout: 900_000 });
  const measured = Number((await it.page.textContent("#measured")).match(/peak CPU \d+ cycles ([\d.]+)%/)[1]);
  const estimated = parseFloat((await it.page.textContent("#peak-CPU")).slice(1));
  assert.ok(Math.abs(estimated / measured - 1) < 0.35, `${estimated} and ${measured}`);
});
