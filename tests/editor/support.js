// Opening the editor in Chromium, either way in.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const root = path.resolve(import.meta.dirname, "../..");
export const PFX = process.env.PFX ?? path.join(root, "target/debug/pfx");
export const WAYS = ["served", "static"];

export const launch = () =>
  chromium.launch({ executablePath: execFileSync("which", ["chromium"]).toString().trim(), args: ["--disable-gpu"] });

export function png(width, height, [r, g, b]) {
  const image = new PNG({ width, height });
  for (let at = 0; at < image.data.length; at += 4) image.data.set([r, g, b, 255], at);
  return PNG.sync.write(image);
}

/** Starts `pfx edit`, and returns its address and a way to kill it. */
export async function serve(file) {
  const child = spawn(PFX, ["edit", file, "--no-open"], { stdio: ["ignore", "pipe", "ignore"] });
  const [address] = await once(createInterface(child.stdout), "line");
  return { address, stop: () => child.kill("SIGKILL") };
}

async function serveSite() {
  const kinds = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  const server = http.createServer((request, response) => {
    const name = path.basename(request.url) || "index.html";
    response.setHeader("Content-Type", kinds[path.extname(name)] ?? "application/octet-stream");
    response.end(fs.readFileSync(path.join(root, "target/editor", name)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    address: `http://127.0.0.1:${server.address().port}/`,
    stop: () => (server.close(), server.closeAllConnections()),
  };
}

/** The editor with `text` as fire.toml, or with a new file. `close` fails if the page threw, or fetched from elsewhere. */
export async function open(browser, way, text) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "pfx-"));
  const file = path.join(home, "effects/fire.toml");
  fs.mkdirSync(path.dirname(file));
  if (text && way === "served") fs.writeFileSync(file, text);
  const context = await browser.newContext({ viewport: { width: 1366, height: 700 } });
  const page = await context.newPage();
  const faults = [];
  const it = { page, home, file, server: await (way === "served" ? serve(file) : serveSite()) };
  page.setDefaultTimeout(15_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "request",
    (request) => /^(blob:|data:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()),
  );

  /** Waits until all that has been asked is answered, and drawn. */
  it.settle = () =>
    page.evaluate(async () => {
      const { ask } = await import("./backend.js");
      for (let round = 0; round < 3; round++)
        await ask({ do: "snippets" }).then(() => new Promise(requestAnimationFrame));
    });
  it.text = () => it.settle().then(() => page.inputValue("#source"));
  it.control = (name) => page.locator("#settings").getByLabel(name, { exact: true });
  it.click = (name) => page.getByRole("button", { name, exact: true }).click().then(it.settle);
  it.type = (name, value) =>
    it
      .control(name)
      .fill(String(value))
      .then(() => it.control(name).blur())
      .then(it.settle);
  it.choose = (name, label) => it.control(name).selectOption({ label }).then(it.settle);
  it.drop = async (files) => {
    const listed = Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]);
    const dataTransfer = await page.evaluateHandle((listed) => {
      const transfer = new DataTransfer();
      for (const [name, text] of listed)
        transfer.items.add(new File([Uint8Array.from(atob(text), (it) => it.charCodeAt(0))], name));
      return transfer;
    }, listed);
    await page.dispatchEvent("body", "drop", { dataTransfer });
    for (let round = 0; round <= listed.length; round++) await it.settle();
  };
  /** Pauses at a frame, and returns the sums of the picture's red, green and blue. */
  it.ink = async (frame = 40) => {
    await page.locator("#scrub").fill(String(frame - 1));
    await page.click("#forward");
    await it.settle();
    return page.$eval("#picture", (canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, 320, 240);
      return [0, 1, 2].map((channel) => data.reduce((sum, value, at) => (at % 4 === channel ? sum + value : sum), 0));
    });
  };
  it.download = async (button) => {
    const [download] = await Promise.all([
      page.waitForEvent("download", { predicate: (it) => !it.suggestedFilename().endsWith(".png"), timeout: 60_000 }),
      page.click(button),
    ]);
    return fs.readFileSync(await download.path());
  };
  /** Saves, and returns the file's bytes. */
  it.save = () => (way === "static" ? it.download("#save") : it.click("Save").then(() => fs.readFileSync(file)));
  it.close = async () => {
    await context.close();
    it.server.stop();
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 3 });
    if (faults.length) throw new Error(faults.join("\n"));
  };

  await page.goto(it.server.address);
  await page.locator("#name", { hasText: ".toml" }).waitFor({ state: "attached" });
  if (text && way === "static") await it.drop({ "fire.toml": text });
  return it;
}
