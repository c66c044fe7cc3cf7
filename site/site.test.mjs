// Tests the built site in Chromium. Run it with site/test.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";

import { getPageUrl, launchBrowser } from "./browser.mjs";

const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 375, height: 667 };
const MIN_FONT_PIXELS = 12;
const TIMEOUT_MILLISECONDS = 300_000;

const browser = await launchBrowser();
after(() => browser.close());

async function openPage(context, address, viewport = DESKTOP) {
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(TIMEOUT_MILLISECONDS);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  context.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(getPageUrl(address));
  return page;
}

test("every entry of the errata is typeset", async (context) => {
  const page = await openPage(context, "proofs/errata.html");
  const markdown = fs.readFileSync("proofs/errata.md", "utf8");
  const { typesetLabels, failureCount, prose } = await page.evaluate(() => {
    const labels = [...document.querySelectorAll("main p > strong:first-child")];
    const copy = document.querySelector("main").cloneNode(true);
    copy.querySelectorAll(".math, code, a:not(.header)").forEach((element) => element.remove());
    return {
      typesetLabels: labels.filter((label) => label.parentNode.querySelector(".katex")).map((label) => label.textContent),
      failureCount: document.querySelectorAll(".math").length - document.querySelectorAll(".math .katex").length,
      prose: copy.textContent,
    };
  });
  const countEntries = (label) => typesetLabels.filter((found) => found === label).length;
  assert.equal(countEntries("As printed."), markdown.match(/<a id="claim-/g).length);
  assert.equal(countEntries("Counterexample."), markdown.match(/^\*A (major|slight) error/gm).length);
  assert.equal(failureCount, 0);
  assert.deepEqual(prose.match(/.{0,30}[$^_@\\\p{Script=Greek}²₀-₉≤≥→].{0,30}/gu), null);
});

for (const paper of ["takeuchi", "huleihel_merhav"]) {
  test(`every node in the graphs of ${paper} is legible and opens its claim`, async (context) => {
    const page = await openPage(context, `proofs/${paper}/README.html`);
    await page.waitForFunction(() => !document.querySelector(".graph:not(:has(svg))"));
    const nodes = await page.locator(".graph .node").evaluateAll((nodes) =>
      nodes.map((node) => {
        const link = node.closest("a") ?? node.querySelector("a");
        const fontSize = parseFloat(getComputedStyle(node.querySelector(".nodeLabel")).fontSize);
        return { address: link && new URL(link.href.baseVal, location).href, fontPixels: fontSize * node.getScreenCTM().a };
      }),
    );
    const markdown = fs.readFileSync(`proofs/${paper}/README.md`, "utf8");
    assert.equal(nodes.length, markdown.match(/\]:::/g).length);
    for (const { address, fontPixels } of nodes) {
      const url = new URL(address);
      assert.ok(fs.readFileSync(url, "utf8").includes(`id="${url.hash.slice(1)}"`), `${address} names no claim`);
      assert.ok(fontPixels >= MIN_FONT_PIXELS, `the node of ${address} has text of ${fontPixels} px`);
    }
    await page.locator(".graph .node").first().click();
    await page.waitForURL(nodes[0].address);
    assert.match(await page.locator("p:has(> :target) + blockquote").innerText(), /^Theorem 1/);
  });
}

test("a search for a numbered statement shows it first, with its formulas", async (context) => {
  const page = await openPage(context, "proofs/README.html");
  await page.keyboard.press("s");
  for (const [query, label, anchor] of [
    ["equation (108)", "(108)", "#claim-takeuchi-lemma-4"],
    ["Lemma 2", "Lemma 2", "#claim-takeuchi-lemma-2"],
  ]) {
    await page.fill("#mdbook-searchbar", query);
    await page.keyboard.press("End");
    const first = page.locator("#mdbook-searchresults li:first-child.statement", { hasText: `Takeuchi: ${label}` });
    assert.ok((await first.locator("a").getAttribute("href")).endsWith(`.html${anchor}`));
    assert.ok((await first.locator(".katex").count()) > 0);
  }
  assert.ok((await page.locator("#mdbook-searchresults li:not(.statement) .katex").count()) > 0);
  assert.equal(await page.locator("#mdbook-searchresults a[href*='highlight']").count(), 0);
  assert.doesNotMatch(await page.locator("#mdbook-searchresults").innerText(), /zzz/);
});

test("a step opens the line of its check", async (context) => {
  const page = await openPage(context, "proofs/takeuchi/elementary.html");
  await page.locator("main summary").first().click();
  await page.locator("main details td a").first().click();
  const line = Number(await page.locator(".line-numbers :target").innerText());
  const source = await page.locator(".listing code").textContent();
  assert.match(source.split("\n")[line - 1], /\.(asserts|step)\(/);
});

test("no display of the site can break inside brackets", async (context) => {
  const pages = fs.globSync("{proofs,notebooks-md,docs}/**/*.html", { cwd: new URL(getPageUrl("")) });
  const findDisplays = (file) => fs.readFileSync(new URL(getPageUrl(file)), "utf8").match(/<div class="math"[^]*?<\/div>/g);
  const page = await openPage(context, "proofs/README.html", PHONE);
  // A line can break only between two of KaTeX's boxes.
  const boxes = await page.evaluate((html) => {
    const displays = Object.assign(document.createElement("div"), { innerHTML: html });
    displays.querySelectorAll(".math").forEach(typesetFormula);
    return [...displays.querySelectorAll(".katex-html > .katex-base")].map((box) => box.textContent);
  }, pages.flatMap((file) => findDisplays(file) ?? []).join(""));
  const countMatches = (text, pattern) => text.match(pattern)?.length ?? 0;
  assert.ok(boxes.length > 0);
  assert.deepEqual(boxes.filter((text) => countMatches(text, /[([]/g) !== countMatches(text, /[)\]]/g)), []);
});

test("on a phone, a figure fits the screen", async (context) => {
  const page = await openPage(context, "docs/figures.html", PHONE);
  const rightEdges = await page.locator("main img").evaluateAll((images) => images.map((image) => image.getBoundingClientRect().right));
  assert.ok(rightEdges.length > 0 && Math.max(...rightEdges) <= PHONE.width);
});

test("Right scrolls a wide code block, and turns the page elsewhere", async (context) => {
  const page = await openPage(context, "docs/commands.html", PHONE);
  const blocks = page.locator("main pre > code");
  const wideIndex = await blocks.evaluateAll((all) => all.findIndex((code) => code.scrollWidth > code.clientWidth));
  await blocks.nth(wideIndex).click({ position: { x: 5, y: 5 } });
  await page.keyboard.press("ArrowRight");
  await page.waitForFunction(() => document.activeElement.scrollLeft > 0);
  assert.equal(page.url(), getPageUrl("docs/commands.html"));
  await page.locator("main > p").first().click({ position: { x: 1, y: 1 } });
  await page.keyboard.press("ArrowRight");
  await page.waitForURL((url) => !url.pathname.endsWith("commands.html"));
});
