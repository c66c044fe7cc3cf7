// Draws the formulas and graphs of a page. Everything is loaded from the site itself, so it works offline.

/** Loads the script at `path`, which is relative to the root of the site. */
function loadScript(path) {
  const script = Object.assign(document.createElement("script"), { src: path_to_root + path });
  document.head.append(script);
  return new Promise((onload, onerror) => Object.assign(script, { onload, onerror }));
}

/** A formula in a line cannot scroll, so it may break within brackets that hold more characters than this. */
const MAX_INLINE_BOX_LENGTH = 26;

/** KaTeX makes one box for each piece between two possible line breaks. This merges those within brackets. */
function mergeBracketedBoxes(formula, maxLength) {
  let [current, depth] = [null, 0];
  for (const box of formula.querySelectorAll(".katex-html > .katex-base")) {
    const countChildren = (name) => box.querySelectorAll(`:scope > .${name}`).length;
    const depthChange = countChildren("mopen") - countChildren("mclose");
    if (depth > 0 && current.textContent.length + box.textContent.length <= maxLength) {
      current.append(...box.childNodes);
      box.remove();
    } else {
      current = box;
    }
    // A factorial counts as a closing bracket.
    depth = Math.max(0, depth + depthChange);
  }
}

function typesetFormula(element) {
  const displayMode = element.tagName === "DIV";
  katex.render(element.dataset.source, element, { displayMode, throwOnError: false });
  element.classList.add("typeset");
  mergeBracketedBoxes(element, displayMode ? Infinity : MAX_INLINE_BOX_LENGTH);
  const next = element.nextSibling;
  if (!displayMode && /^[.,;:)]/.test(next?.data ?? "")) {
    // Punctuation goes into the formula's last box, so that it cannot start a line.
    next.splitText(1);
    element.querySelector(".katex-html")?.lastChild?.append(next);
  }
}

async function drawGraphs(graphs) {
  await loadScript("vendor/mermaid.js");
  const flowchart = { useMaxWidth: false, nodeSpacing: 14, rankSpacing: 64, padding: 4, wrappingWidth: 140 };
  mermaid.initialize({ startOnLoad: false, theme: "neutral", themeVariables: { fontSize: "13px" }, flowchart });
  for (const [index, graph] of graphs.entries()) {
    graph.innerHTML = (await mermaid.render(`graph-${index}`, graph.dataset.source)).svg;
    const [root, frame] = [graph.querySelector(".node"), graph].map((element) => element.getBoundingClientRect());
    graph.scrollLeft = root.left - frame.left - (frame.width - root.width) / 2;
  }
  // The graphs have pushed the target of a link down the page.
  document.querySelector(":target")?.scrollIntoView();
}

/** The box around `element` that is wider than its frame, if there is one. */
function findScrollingBox(element) {
  const box = element.closest("pre > code, div.math, .graph, .table-wrapper");
  return box?.scrollWidth > box?.clientWidth ? box : undefined;
}

document.querySelectorAll(".math").forEach(typesetFormula);
const graphs = [...document.querySelectorAll(".graph")];
if (graphs.length > 0) drawGraphs(graphs);

// In a box that scrolls, the arrow keys scroll it. Elsewhere mdBook turns the page with them.
document.addEventListener("pointerdown", ({ target }) => findScrollingBox(target)?.setAttribute("tabindex", "0"));
document.body.addEventListener("keydown", (event) => {
  if (["ArrowLeft", "ArrowRight"].includes(event.key) && findScrollingBox(event.target)) event.stopPropagation();
});
