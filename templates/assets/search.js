// Puts the pages with exactly the name that was typed above the theme's own results, which match
// every word as a prefix and so cannot tell Köln I from Köln II.
import { element } from "./dom.js";
import { holds, wordsOf } from "./matching.js";
import { say } from "./say.js";

const MOST = 8;
const root = new URL("../../", import.meta.url);
let pages;

async function load() {
  const index = await (await fetch(new URL("search/search_index.json", root))).json();
  const text = (html) => new DOMParser().parseFromString(html, "text/html").body.textContent;
  return index.docs
    .filter(({ location }) => !location.includes("#"))
    .map(({ location, title }) => {
      const full = /[<&]/.test(title) ? text(title) : title;
      const [name] = full.split(" · ");
      const folders = decodeURIComponent(location).split("/").filter(Boolean);
      const code = wordsOf(folders.at(-1) ?? "");
      const names = [name, name.replace(/ \(.*\)$/, "")].map((each) => wordsOf(each).join(" "));
      const own = [...wordsOf(name), ...code];
      const depth = folders[0] === "regions" ? 0 : folders.length;
      return { location, full, depth, names: [...names, code.join(" ")], own, all: [...own, ...wordsOf(full)] };
    });
}

function closeness(page, wanted) {
  if (page.names.includes(wanted.join(" "))) return 1;
  if (wanted.every((word) => page.own.includes(word))) return 2;
  if (holds(page.own, wanted)) return 3;
  return wanted.length > 1 && holds(page.own, wanted.slice(0, 1)) && holds(page.all, wanted) ? 4 : 0;
}

export function setUpSearch() {
  const [box, theirs] = [".md-search__input", ".md-search-result__list"].map((s) => document.querySelector(s));
  document.querySelector(".md-search")?.setAttribute("aria-label", say("script.search"));
  if (!box || !theirs || document.querySelector(".bs-found")) return;
  const list = element("ol", { className: "md-search-result__list bs-found", role: "presentation" });
  theirs.before(list);
  const hideRepeats = () => {
    const shown = new Set([...list.querySelectorAll("a")].map((link) => link.pathname));
    for (const item of theirs.children) item.hidden = shown.has(item.querySelector("a")?.pathname);
  };
  new MutationObserver(hideRepeats).observe(theirs, { childList: true });
  const update = async () => {
    pages ??= load();
    const all = await pages;
    const wanted = wordsOf(box.value);
    const found = all
      .map((page) => ({ ...page, place: wanted.length && closeness(page, wanted) }))
      .filter(({ place }) => place)
      .sort((a, b) => a.place - b.place || a.depth - b.depth || a.own.length - b.own.length || b.location.localeCompare(a.location));
    list.replaceChildren(...found.slice(0, MOST).map(result));
    hideRepeats();
  };
  box.addEventListener("input", update);
  box.form.addEventListener("reset", () => list.replaceChildren());
}

function result({ location, full }, position) {
  const article = element("article", { className: "md-search-result__article md-typeset" }, element("h1", {}, full));
  article.dataset.mdScore = 1e15 - position; // by which the theme chooses where Enter leads
  const link = element("a", { href: new URL(location, root), className: "md-search-result__link", tabIndex: -1 }, article);
  return element("li", { className: "md-search-result__item" }, link);
}
