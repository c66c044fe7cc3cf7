// Lays out a book for mdBook: the pages, what they link to, the table of contents, and the scripts that draw them.

import fs from "node:fs";
import { createRequire } from "node:module";
import { posix as path } from "node:path";

import { rewriteMarkdown } from "./markdown.mjs";
import { listStatements } from "./statements.mjs";

const PARTS = { proofs: "Proofs", "notebooks-md": "Studies", docs: "Reference" };
const IMAGE = /\.(svg|png)$/;

const work = process.argv[2];
const katex = createRequire(path.resolve(work, "package.json"))("katex");
const getStagedPath = (file) => path.join(work, "src", file);
const readText = (file) => fs.readFileSync(file, "utf8");
const isDirectory = (file) => fs.statSync(file).isDirectory();
const listEntries = (directory) => fs.readdirSync(directory).sort().map((name) => path.join(directory, name));

function stageText(file, text) {
  fs.mkdirSync(path.dirname(getStagedPath(file)), { recursive: true });
  fs.writeFileSync(getStagedPath(file), text);
}

function reportError(message) {
  console.error(message);
  process.exitCode = 1;
}

/** The file that an address on a page names, if it is a relative one. */
function resolveAddress(page, address) {
  const [file] = address.split("#");
  return file && !address.includes(":") ? path.join(path.dirname(page), file).replace(/\/$/, "") : undefined;
}

/** The page that GitHub shows for a file or a directory, if there is one. */
const getPage = (file) => (fs.existsSync(path.join(file, "README.md")) ? path.join(file, "README.md") : file);

/** The files that head the rows of a page's tables, and then the others that it links to. */
function listLinkedFiles(page) {
  const lines = readText(page).split("\n");
  const text = [...lines.filter((line) => line.startsWith("| [")), ...lines].join("\n");
  return [...text.matchAll(/\]\(([^)\s]+)\)/g)].flatMap(([, address]) => resolveAddress(page, address) ?? []).map(getPage);
}

/** The pages below a directory, in the order in which its index lists them. A subdirectory's pages go under its own index. */
function listContents(directory, isSubdirectory = false) {
  const index = [path.join(directory, "README.md")].filter(fs.existsSync);
  const listed = [...index, ...front].flatMap(listLinkedFiles);
  const position = (file) => [...listed, getPage(file)].indexOf(getPage(file));
  const rest = listEntries(directory)
    .filter((file) => !index.includes(file) && (isDirectory(file) || file.endsWith(".md")))
    .sort((a, b) => position(a) - position(b))
    .flatMap((file) => (isDirectory(file) ? listContents(file, true) : [{ page: file, depth: 0 }]))
    .map(({ page, depth }) => ({ page, depth: isSubdirectory ? depth + index.length : depth }));
  return [...index.map((page) => ({ page, depth: 0 })), ...rest];
}

const front = ["README.md"].filter(fs.existsSync);
const parts = Object.entries(PARTS)
  .filter(([directory]) => fs.existsSync(directory))
  .map(([directory, title]) => ({ title, items: listContents(directory) }));
const pages = [...front, ...parts.flatMap(({ items }) => items.map(({ page }) => page))];
const listings = new Map();

/** Puts a file or a directory of the repository on the site, and returns its path there. */
function publishFile(file) {
  if (pages.includes(getPage(file))) return getPage(file);
  if (IMAGE.test(file)) {
    fs.cpSync(file, getStagedPath(file));
    return file;
  }
  // Hosts hide names that start with a dot, and mdBook takes ".md" inside a name for a link to mend.
  const listingPath = `source/${file.replaceAll(".", "_")}.md`;
  if (!listings.has(file)) {
    listings.set(file, listingPath);
    stageText(listingPath, `# \`${file}\`\n\n${isDirectory(file) ? listDirectory(file, listingPath) : listFile(file)}\n`);
  }
  return listingPath;
}

function listDirectory(directory, listingPath) {
  const item = (file) => `- [\`${path.basename(file)}\`](${path.relative(path.dirname(listingPath), publishFile(file))})`;
  return listEntries(directory).map(item).join("\n");
}

/** The text of `file`, beside a column of line numbers that have GitHub's fragments. */
function listFile(file) {
  const [language, fence] = [{ ".rs": "rust", ".py": "python", ".toml": "toml" }[path.extname(file)], "`".repeat(8)];
  const text = readText(file).trimEnd();
  const numbers = text.split("\n").map((_, index) => `<a id="L${index + 1}" href="#L${index + 1}">${index + 1}</a>`);
  const gutter = `<div class="line-numbers">${numbers.join("")}</div>`;
  return `<div class="listing">${gutter}\n\n${fence}${language ?? "text"}\n${text}\n${fence}\n\n</div>`;
}

const searchKeys = new Map();

/** Checks `tex`, and returns the word that stands for it in the search index. search.js typesets it in the excerpts. */
function addFormula(page, tex, displayMode) {
  if (!searchKeys.has(tex)) {
    searchKeys.set(tex, `zzz${searchKeys.size}z`);
    try {
      katex.renderToString(tex, { displayMode });
    } catch (error) {
      reportError(`${page}: ${error.message}`);
    }
  }
  return searchKeys.get(tex);
}

function stagePage(page) {
  const mapAddress = (address) => {
    const file = resolveAddress(page, address);
    if (file === undefined) return address;
    if (file.startsWith("..") || !fs.existsSync(file)) {
      reportError(`${page}: ${address} is not in the repository`);
      return address;
    }
    return path.relative(path.dirname(page), publishFile(file)) + address.replace(/^[^#]*/, "");
  };
  stageText(page, rewriteMarkdown(readText(page), { mapAddress, addFormula: addFormula.bind(null, page) }));
}

function formatSummary() {
  const title = (page) => readText(page).match(/^# (.+)/m)?.[1] ?? page;
  const line = ({ page, depth }) => `${"  ".repeat(depth)}- [${title(page)}](${page})`;
  const sources = [...listings].sort().map(([file, listingPath]) => `  - [\`${file}\`](${listingPath})`);
  return [
    "# Summary\n",
    ...front.map((page) => `[Overview](${page})`),
    ...parts.flatMap(({ title, items }) => [`\n# ${title}\n`, ...items.map(line)]),
    "\n# Source\n\n- [Files that the pages link to]()",
    ...sources,
  ].join("\n");
}

fs.rmSync(getStagedPath(""), { recursive: true, force: true });
pages.forEach(stagePage);
stageText("SUMMARY.md", formatSummary());
const indexes = pages.filter((page) => page.endsWith("README.md"));
const statements = indexes.flatMap((page) => listStatements(page, addFormula.bind(null, page)));
stageText("search-data.js", `window.searchData = ${JSON.stringify({ statements, formulas: [...searchKeys.keys()] })};`);

for (const file of ["book.toml", "site.css", "site.js", "search.js"]) fs.cpSync(`site/${file}`, path.join(work, file));
fs.cpSync("site/head.hbs", path.join(work, "theme/head.hbs"));
const vendored = {
  "katex/dist/katex.min.js": "katex.min.js",
  "katex/dist/katex.min.css": "katex.min.css",
  "katex/dist/fonts": "fonts",
  "katex/LICENSE": "LICENSE-KATEX",
  "@mermaid-js/tiny/dist/mermaid.tiny.js": "mermaid.js",
  "@mermaid-js/tiny/LICENSE": "LICENSE-MERMAID",
};
for (const [from, to] of Object.entries(vendored)) {
  fs.cpSync(path.join(work, "node_modules", from), getStagedPath(`vendor/${to}`), { recursive: true });
}
