// Prints each paper's section of the errata to a PDF.

import fs from "node:fs";
import path from "node:path";

import { WORK_DIRECTORY, getPageUrl, launchBrowser } from "./browser.mjs";

/** Each paper's directory, and the fragment of its section in proofs/errata.md. */
const SECTIONS = { takeuchi: "takeuchi", huleihel_merhav: "huleihel-and-merhav" };
const KEY_SECTION = "how-to-read-an-entry";

/** Runs in the page. Keeps the section `sectionId` and the key, and puts the `notation` on a new sheet after the summary. */
function keepSections([sectionId, keyId, notation]) {
  const listSection = (id) => {
    const elements = [document.getElementById(id)];
    while (elements.at(-1).nextElementSibling?.matches(":not(h2)")) elements.push(elements.at(-1).nextElementSibling);
    return elements;
  };
  const main = document.querySelector("main");
  main.replaceChildren(...listSection(sectionId), ...listSection(keyId));
  document.body.replaceChildren(main);
  main.firstChild.textContent = document.title = `Errata: ${main.firstChild.textContent}`;
  const entriesHeading = main.querySelector("h3");
  entriesHeading.insertAdjacentHTML("beforebegin", `<h3 style="break-before: page">Notation</h3>${notation}`);
  entriesHeading.previousElementSibling.querySelectorAll(".math").forEach(typesetFormula);
  entriesHeading.nextElementSibling.textContent = "Numbers in parentheses are the paper's equations.";
  // A link to another file is dead in a PDF. An entry names the path of its chapter instead.
  for (const link of main.querySelectorAll("a[href]:not([href^='#'], [href^='http'])")) {
    const file = link.pathname.split("/book/").at(-1).replace(/\.html$/, ".md");
    const path = Object.assign(document.createElement("code"), { textContent: file });
    link.replaceWith(...link.childNodes, ...(/^the chapter$/i.test(link.textContent) ? [" ", path] : []));
  }
}

const browser = await launchBrowser();
for (const [directory, section] of Object.entries(SECTIONS)) {
  const page = await browser.newPage({ colorScheme: "light" });
  page.setDefaultTimeout(0);
  const index = fs.readFileSync(new URL(getPageUrl(`proofs/${directory}/README.html`)), "utf8");
  const [notation] = index.split('id="notation"')[1].match(/<table>[^]*?<\/table>/);
  await page.goto(getPageUrl("proofs/errata.html"));
  await page.evaluate(keepSections, [section, KEY_SECTION, notation]);
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => document.body.offsetHeight && document.fonts.ready);
  const file = path.join(WORK_DIRECTORY, `errata-${section}.pdf`);
  await page.pdf({
    path: file,
    format: "A4",
    margin: { top: "18mm", bottom: "20mm", left: "22mm", right: "22mm" },
    displayHeaderFooter: true,
    headerTemplate: "<span></span>",
    footerTemplate: '<div style="margin: auto; font: 8pt serif"><span class="pageNumber"></span></div>',
  });
  await page.close();
  console.log(`Wrote ${path.relative(".", file)}`);
}
await browser.close();
