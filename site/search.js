// Extends mdBook's search: a numbered statement comes first, and excerpts show their formulas.

{
  const [searchBar, resultList, resultHeader] = ["searchbar", "searchresults", "searchresults-header"].map((name) =>
    document.getElementById(`mdbook-${name}`),
  );
  /** Shorter words are too common to highlight on the page that a result opens. */
  const MIN_HIGHLIGHT_LENGTH = 4;
  let searchDataLoaded;

  /** The same text for “(108)”, “eq. 108” and “equation (108)”, and for “Table I” and “table 1”. */
  const normalizeLabel = (label) =>
    label
      .toLowerCase()
      .replace(/^\s*(equation|eqn?\b)\.?|[\s()-]/g, "")
      .replace(/^fig\.?(?=\d)/, "figure")
      .replace(/^tablei$/, "table1");

  function createResult({ title, address, excerpt }) {
    const item = document.createElement("li");
    item.append(
      Object.assign(document.createElement("a"), { href: path_to_root + address, textContent: title }),
      Object.assign(document.createElement("span"), { className: "teaser", textContent: excerpt }),
    );
    return item;
  }

  /** Replaces each search key in `item` by its formula. */
  function typesetKeys(item) {
    item.innerHTML = item.innerHTML.replace(/(?<![\w#-])zzz(\d+)z/g, '<span class="math" data-index="$1"></span>');
    for (const element of item.querySelectorAll("[data-index]")) {
      element.dataset.source = searchData.formulas[element.dataset.index];
      typesetFormula(element);
    }
  }

  function limitHighlights(link, isStatementQuery) {
    const address = new URL(link.href);
    const words = (address.searchParams.get("highlight") ?? "").split(" ");
    const kept = words.filter((word) => !isStatementQuery && word.length >= MIN_HIGHLIGHT_LENGTH);
    address.search = kept.length > 0 ? `highlight=${encodeURIComponent(kept.join(" "))}` : "";
    link.href = address;
  }

  async function extendResults() {
    await (searchDataLoaded ??= loadScript("search-data.js"));
    const query = normalizeLabel(searchBar.value);
    const statements = searchData.statements.filter(({ label }) => normalizeLabel(label) === query);
    resultList.querySelectorAll(".statement").forEach((item) => item.remove());
    resultList.prepend(...statements.map((entry) => Object.assign(createResult(entry), { className: "statement" })));
    for (const item of resultList.querySelectorAll("li:not(:has(.math))")) {
      limitHighlights(item.querySelector("a"), statements.length > 0);
      typesetKeys(item);
    }
    if (statements.length > 0) resultHeader.textContent = `Search results for '${searchBar.value.trim()}':`;
    observer.takeRecords();
  }

  // mdBook rewrites the header after each search, even one without results.
  const observer = new MutationObserver(extendResults);
  observer.observe(resultHeader, { childList: true });
}
