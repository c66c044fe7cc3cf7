// Turns GitHub's Markdown into mdBook's, which knows neither mathematics nor graphs.

// The alternatives that come first hide their text from the later ones.
const TOKEN = new RegExp(
  [
    /^(?<indent>[ >]*)(?<fence>`{3,})(?<language>[^`\n]*)\n(?<body>[^]*?)^[ >]*\k<fence>$/,
    /\\[^\n]/,
    /<!--[^]*?-->/,
    /\$`(?<quoted>[^`]+)`\$/,
    /(?<!`)(?<ticks>`+)(?!`)[^]*?(?<!`)\k<ticks>(?!`)/,
    /\$(?<bare>[^\s$](?:[^$]*[^\s$])?)\$/,
    /(?<=\]\(|\]: (?=\.\.\/)|\b(?:src|href)=")(?<address>[^)"\s]+)/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "gm",
);

/**
 * An element for site.js to draw in. Its `source` is kept in an attribute, out of reach of Markdown and search.
 * `searchKey` is the word that stands for it in the search index.
 */
function createPlaceholder(tag, kind, source, searchKey = "") {
  const escaped = source.trim().replace(/[^\w ]/gu, (character) => `&#${character.codePointAt(0)};`);
  return `<${tag} class="${kind}" data-source="${escaped}">${searchKey}</${tag}>`;
}

/** Gives each heading with a formula the fragment that it has on GitHub. */
function addHeadingIds(text) {
  const toSlug = (title) => title.toLowerCase().replaceAll(" ", "-").replace(/[^\p{L}\p{N}_-]/gu, "");
  return text.replace(/^#+ (.*\$.*\$.*)$/gm, (heading, title) => `${heading} {#${toSlug(title)}}`);
}

/**
 * Replaces formulas and graphs by placeholders.
 * `addFormula(tex, isDisplay)` returns the search key of a formula, and `mapAddress(address)` the address on the site.
 */
export function rewriteMarkdown(text, { mapAddress, addFormula }) {
  return addHeadingIds(text).replace(TOKEN, (token, ...rest) => {
    const { indent, language, body, quoted, bare, address } = rest.at(-1);
    const inline = quoted ?? bare;
    if (address) return mapAddress(address);
    if (inline) return createPlaceholder("span", "math", inline, addFormula(inline, false));
    if (language !== "math" && language !== "mermaid") return token;
    const source = body.replaceAll(new RegExp(`^${indent}`, "gm"), "");
    const linkNode = (_, node, target) => `click ${node} "${mapAddress(target).replace(/\.md(?=#|$)/, ".html")}"`;
    const element =
      language === "math"
        ? createPlaceholder("div", "math", source, addFormula(source, true))
        : createPlaceholder("div", "graph", source.replace(/%% link (\S+) (\S+)/g, linkNode));
    // HTML runs on to the next blank line.
    return `${indent}${element}\n${indent}`;
  });
}

/** The text of a paragraph without its markup, and with the search key from `addFormula` for each formula. */
export function toExcerpt(paragraph, addFormula) {
  return paragraph
    .replace(/\$`([^`]+)`\$/g, (_, tex) => addFormula(tex, false))
    .replace(/\[((?:\\.|[^\]\\])*)\]\([^)]*\)/g, "$1")
    .replace(/\\(.)|[*`]/g, (_, escaped) => escaped ?? "");
}
