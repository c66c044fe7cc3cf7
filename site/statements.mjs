// Lists the numbered statements of the papers for the search, from the coverage tables and the blocks that they link to.

import fs from "node:fs";
import { posix as path } from "node:path";

import { toExcerpt } from "./markdown.mjs";

const readText = (file) => fs.readFileSync(file, "utf8");

/** The quoted paragraphs of the block with the given `anchor`: its statement and its verdict. */
function readQuote(page, anchor) {
  const block = readText(page).split(`<a id="${anchor}"></a>`)[1] ?? "";
  const [quote] = block.match(/(^>.*\n)+/m) ?? [""];
  return quote.replace(/^> ?/gm, "");
}

/** The entries `{ label, title, address, excerpt }` of the paper whose index is `page`. */
export function listStatements(page, addFormula) {
  const text = readText(page);
  const paper = text.match(/^# ([^:,\n]+)/m)[1];
  const coverage = text.match(/<!-- coverage -->([^]*?)<!-- end -->/)?.[1] ?? "";
  return [...coverage.matchAll(/^\| ([(A-Z].*?) \| (.*?) \| (.*) \|$/gm)].flatMap(([, labels, status, grounds]) =>
    labels.split(", ").flatMap((label) => {
      // The claim that has the label for its name comes first, and notes come last.
      const rankGround = (ground) => Number(ground.startsWith(`[${label}]`)) + Number(ground.startsWith("["));
      const createEntry = (ground) => {
        const [, chapter, anchor] = ground.match(/^\[.*?\]\(([^)#]+)#([^)]+)\)/) ?? [];
        const target = chapter ? path.join(path.dirname(page), chapter) : page;
        return {
          label,
          title: `${paper}: ${label}, ${toExcerpt(status, addFormula)}`,
          address: `${target.replace(/\.md$/, ".html")}#${anchor ?? "coverage"}`,
          excerpt: toExcerpt(chapter ? readQuote(target, anchor) : ground, addFormula),
        };
      };
      return grounds.split("<br>").sort((a, b) => rankGround(b) - rankGround(a)).map(createEntry);
    }),
  );
}
