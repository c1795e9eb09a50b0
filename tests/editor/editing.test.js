// What an artist does, both ways in.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { PFX, WAYS, launch, open, png } from "./support.js";

const browser = await launch();
after(() => browser.close());

const FIRE = `# My fire.
version = 1

[effect.fire]
Rate   = 0x40   # sixty-four
curves.size = [[0, 1], [1, 2]]
speed = [20.0, 50]
spread = 20
curves.opacity = [[0, 1], [1, 0.5]]
size = 6
color = "#FF0000"
region = { disc = 15 }
parts = [
    # It rises.
    { effect = "smoke", delay = 0.5 },
]

[effect.smoke]  # blue
rate = 30
size = 6
color = "#0000ff"
`;

for (const way of WAYS) {
  const scenario = (name, text, work) =>
    test(`${way}: ${name}`, async () => {
      const it = await open(browser, way, text);
      await work(it).finally(it.close);
    });

  scenario(
    "saving changes only what was edited, and keeps the file's encoding",
    "\uFEFF" + FIRE.replaceAll("\n", "\r\n"),
    async (it) => {
      await it.type("speed most", 75);
      await it.type("rate", 90);
      const wanted = FIRE.replace("[20.0, 50]", "[20.0, 75]").replace("0x40", "90");
      assert.equal((await it.save()).toString(), "\uFEFF" + wanted.replaceAll("\n", "\r\n"));
      await it.click("Undo");
      await it.click("Undo");
      assert.equal(await it.text(), FIRE);
      await it.click("Redo");
      assert.equal(await it.text(), FIRE.replace("[20.0, 50]", "[20.0, 75]"));
    },
  );

  scenario("a bad value is explained at its field, and the last good effect plays on", FIRE, async (it) => {
    const before = await it.ink();
    await it.type("lifetime most", 99);
    assert.match(await it.page.textContent('[data-key="lifetime"] .notes'), /at most 30/);
    assert.deepEqual(await it.ink(), before);
    await it.type("lifetime most", 2);
    assert.ok(await it.page.isHidden("#mistake"));
  });

  scenario("a file with a mistake opens and says where", FIRE.replace("spread = 20", "spread = 2 0"), async (it) => {
    assert.match(await it.page.textContent("#mistake"), /Line 8/);
    await it.click("Show the line");
    await it.page.fill("#source", FIRE);
    assert.ok((await it.ink())[0] > 10_000 && (await it.page.isHidden("#mistake")));
  });

  scenario("effects are added, copied, renamed, hidden and deleted, and names stay text", FIRE, async (it) => {
    const [red, , blue] = await it.ink(80);
    await it.click("hide smoke");
    assert.equal((await it.ink(80))[2], 0);
    await it.click("solo smoke");
    assert.equal((await it.ink(80))[0], 0);
    assert.ok(red > 10_000 && blue > 10_000);

    const name = `<img src=x onerror="throw 1">`;
    await it.click("smoke");
    await it.page.fill("#effect-name", name);
    await it.page.keyboard.press("Enter");
    const renamed = await it.text();
    assert.ok(
      renamed.includes(`[effect.'${name}']  # blue`) &&
        renamed.includes(`# It rises.\n    { effect = '${name}', delay = 0.5 }`),
      renamed,
    );
    await it.click("Copy");
    await it.click("+ Sub-emitter");
    assert.deepEqual(await it.page.$$eval("#tree .name", (all) => all.map((it) => it.ariaLabel)), [
      "fire",
      name,
      `${name} 2`,
      `${name} 2 child`,
    ]);
    assert.equal(await it.page.locator("img").count(), 0);
    await it.click("Delete");
    await it.click(`${name} 2`);
    await it.click("Delete");
    assert.equal(await it.text(), renamed);
  });

  scenario("time goes both ways to the same picture, and the view can be changed", FIRE, async (it) => {
    const first = await it.ink(30);
    assert.notDeepEqual(await it.ink(90), first);
    assert.deepEqual(await it.ink(30), first);
    await it.page.selectOption("#dimensions", "3");
    const solid = await it.ink(30);
    await it.page.locator("#picture").press("+");
    assert.ok((await it.ink(30))[0] > solid[0]);
    await it.page.selectOption("#backdrop", "daylight");
    assert.ok((await it.ink(30))[1] > 76_800 * 100);
    await it.page.setInputFiles("#backdrop-file", {
      name: "level.png",
      mimeType: "image/png",
      buffer: png(640, 480, [0, 64, 0]),
    });
    await it.settle();
    assert.ok(Math.abs((await it.ink(1))[1] / 76_800 - 64) < 1);
    assert.equal(await it.text(), FIRE);
  });

  scenario("handles and curves are dragged, and a drag is undone at once", FIRE, async (it) => {
    const pull = async (locator, dx, dy) => {
      await locator.scrollIntoViewIfNeeded();
      const { x, y, width, height } = await locator.boundingBox();
      await it.page.mouse.move(x + width / 2, y + height / 2);
      await it.page.mouse.down();
      await it.page.mouse.move(x + width / 2 + dx, y + height / 2 + dy, { steps: 5 });
      await it.page.mouse.up();
    };
    await it.ink();
    const pixel = (await it.page.locator("#picture").boundingBox()).width / 320;
    await pull(it.page.getByLabel("region handle"), 10 * pixel, 0);
    assert.match(await it.text(), /disc = 25 /);
    await pull(it.page.locator('[data-key="curves.opacity"] circle').last(), 0, -21);
    assert.match(await it.text(), /curves.opacity = \[\[0, 1\], \[1, 0.7\d\]\]\nsize/);
    await it.click("Undo");
    await it.click("Undo");
    assert.equal(await it.text(), FIRE);
    const [emitter, place] = [
      it.page.getByLabel("emitter handle"),
      () => it.page.getByLabel("region handle").getAttribute("cx"),
    ];
    const before = Number(await place());
    await emitter.press("ArrowRight");
    await it.settle();
    assert.equal(Number(await place()), before + 4);
  });

  scenario("a dropped PNG becomes the sprite, and work survives a reload", FIRE, async (it) => {
    await it.drop({ "huge.png": png(300, 8, [0, 0, 0]) });
    assert.match(await it.page.textContent("#notice"), /300x8.*256x256/);
    await it.drop({ "huge.toml": "#".repeat(2 << 20) });
    assert.match(await it.page.textContent("#notice"), /1024 KiB/);
    await it.click("remove color");
    await it.drop({ "leaf.png": png(16, 8, [0, 255, 0]) });
    await it.click("Sprite");
    assert.match(await it.page.textContent("#texture"), /16x8, 4-bit.*texture at 768, 0/s);
    const { x, y, width, height } = await it.page.locator("#source-image").boundingBox();
    await it.page.mouse.move(x + width / 2, y + 1);
    await it.page.mouse.down();
    await it.page.mouse.move(x + width - 1, y + height - 1);
    await it.page.mouse.up();
    const text = await it.text();
    assert.match(text, /sprite = \{ image = "leaf.png", corner = \[8, 0\], size = \[8, 8\] \}/);
    await it.page.reload();
    await it.page.locator("#saved", { hasText: "not saved" }).waitFor();
    assert.equal(await it.text(), text);
    assert.ok((await it.ink())[1] > 10_000);
  });

  scenario("an emitter is imported with its texture", FIRE, async (it) => {
    const pex = `<particleEmitterConfig><texture name="dot.png"/><maxParticles value="40"/><particleLifespan value="1"/>
      <speed value="80"/><startParticleSize value="30"/></particleEmitterConfig>`;
    await it.drop({ "mist.pex": pex, "dot.png": png(16, 16, [0, 255, 0]) });
    assert.match(await it.text(), /\[effect.mist\].*mist-texture.png/s);
    const [red, green] = await it.ink();
    assert.ok(green > 10_000 && red < green / 10);
  });

  scenario("costs follow the effect, and it is exported as pfx build would", FIRE, async (it) => {
    const cpu = async () => parseFloat((await it.page.textContent("#peak-CPU")).slice(1));
    await it.page.locator("#totals", { hasText: "Dearest: fire" }).waitFor();
    assert.ok((await cpu()) > 3 && (await cpu()) < 15);
    await it.type("rate", 900);
    await it.page.locator("#peak-CPU.over").waitFor();
    await it.click("Undo");
    await it.click("Export");
    assert.match(await it.page.textContent("#c"), /fire_effects\.fire/);
    const source = path.join(it.home, "a.toml");
    fs.writeFileSync(source, FIRE);
    execFileSync(PFX, ["build", source]);
    assert.deepEqual(await it.download("#export-compiled"), fs.readFileSync(path.join(it.home, "a.pfx")));
    assert.equal((await it.download("#export-gif")).subarray(0, 6).toString(), "GIF89a");
  });

  scenario("the gallery moves, and a preset is started from or added", undefined, async (it) => {
    const film = () => it.page.$eval("#films canvas", (canvas) => canvas.toDataURL());
    const seen = new Set();
    for (let tries = 0; seen.size < 3 && tries < 100; tries++) seen.add(await it.page.waitForTimeout(70).then(film));
    assert.equal(seen.size, 3);
    await it.page.locator("#films").getByText("torch").click().then(it.settle);
    await it.click("Presets");
    await it.page.check("#adds");
    await it.page.locator("#films").getByText("torch").click().then(it.settle);
    assert.equal(await it.page.locator("#tree li").count(), 6);
    assert.ok((await it.ink(60))[0] > 10_000 && (await it.page.isHidden("#mistake")));
  });

  scenario("lightning is made from nothing, with no TOML typed", undefined, async (it) => {
    await it.click("Start from nothing");
    for (const key of ["rate", "spread", "color over life"]) await it.click(`remove ${key}`);
    await it.type("burst", 1);
    await it.type("speed most", 0);
    assert.equal(await it.control("sprite").count(), 0);
    await it.choose("look", "quad");
    await it.choose("image", "band");
    await it.choose("blend", "add");
    await it.click("add geometry");
    await it.choose("geometry", "beam");
    await it.page.locator('[data-key="geometry.beam.jitter"] input[type=number]').fill("14");
    await it.type("forks", 2);
    const wanted = `speed = 0\nsize = 4\nburst = 1\nlook = "quad"\nsprite = "band"\nblend = "add"\ngeometry = { beam = { segments = 10, jitter = 14, forks = 2 } }\n`;
    assert.equal((await it.save()).toString(), `version = 2\n\n[effect.effect]\n${wanted}`);
    assert.ok((await it.ink(10))[0] > 20_000 && (await it.page.getByLabel("target handle").isVisible()));
  });
}
