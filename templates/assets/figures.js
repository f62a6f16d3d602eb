// Under each chart, map and leaderboard: ways to save it, copy it, link to it and embed it.
import { button, element } from "./dom.js";
import { picture, subjectOf, titleOf } from "./pictures.js";
import { complete } from "./rest.js";
import { say, words } from "./say.js";
import { reveal } from "./tabs.js";

export function setUpFigures(page) {
  const counts = new Map();
  for (const figure of page.querySelectorAll(".bs-figure, .bs-board")) {
    const kind = figure.querySelector(".bs-chart")?.dataset.kind ?? (figure.matches(".bs-board") ? "leaderboard" : "map");
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    figure.id = `figure-${kind}-${counts.get(kind)}`;
    figure.append(tools(figure));
  }
  const embedded = page.querySelector(`#${CSS.escape(new URLSearchParams(location.search).get("embed") ?? "-")}`);
  if (embedded) embed(embedded);
  const follow = () => {
    const target = location.hash.startsWith("#figure-") && document.getElementById(location.hash.slice(1));
    if (!target) return;
    reveal(target);
    target.scrollIntoView();
  };
  addEventListener("hashchange", follow);
  follow();
}

function tools(figure) {
  const note = element("span", { role: "status" });
  const address = (parts) => Object.assign(new URL(location.href), { search: "", ...parts }).href;
  // The explorer's selection is in the anchor, so its figures keep that.
  const own = figure.closest(".bs-explorer") ? {} : { hash: figure.id };
  const copier = (phrase, make) =>
    button(say(phrase), async () => {
      await complete(figure);
      const formats = make();
      const blobs = Object.entries(formats).map(([type, text]) => [type, new Blob([text], { type })]);
      const copied = await navigator.clipboard?.write([new ClipboardItem(Object.fromEntries(blobs))]).then(() => true, () => false);
      const text = element("textarea", { value: formats["text/plain"], readOnly: true, ariaLabel: say("script.copy_this") });
      note.replaceChildren(say(copied ? "script.done" : "script.copy_this"), text);
      if (!copied) text.select();
    });
  const snippet = () => {
    const { status, credit } = provenanceOf(figure);
    const height = Math.ceil(figure.offsetHeight + 130 + (status.length + credit.length) / 3);
    const frame = element("iframe", { src: address({ search: `embed=${figure.id}` }), title: titleOf(figure), height, loading: "lazy" });
    frame.setAttribute("style", "width: 100%; max-width: 800px; border: 0");
    return { "text/plain": frame.outerHTML };
  };
  return element(
    "div",
    { className: "bs-save" },
    `${say("script.save")} `,
    ...["png", "svg"].map((format) => button(format.toUpperCase(), () => download(figure, format))),
    ...(figure.matches(".bs-board") ? [copier("script.copy", () => asTable(figure))] : []),
    copier("script.link", () => ({ "text/plain": address(own) })),
    copier("script.embed", snippet),
    note,
  );
}

// For a spreadsheet: numbers with a plain minus sign, and no name that it would run as a formula.
function asTable(figure) {
  const rows = [...figure.querySelectorAll("tr")].map((row) =>
    [...row.cells].map((cell) => {
      const text = cell.textContent.replace(/\s+/g, " ").trim();
      const numeric = cell.matches("td:not(.t)");
      if (numeric) return text.replace(/^−(?=\d)/, "-").replace(/^\+|^–$/, "").replaceAll(words["format.thousands"], "");
      return text.replace(/^(?=[=+\-@"])/, "'");
    }),
  );
  const cells = (row, index) => row.map((text) => element(index ? "td" : "th", {}, text));
  const table = element("table", {}, ...rows.map((row, index) => element("tr", {}, ...cells(row, index))));
  return { "text/plain": rows.map((row) => row.join("\t")).join("\n"), "text/html": table.outerHTML };
}

// Shows this figure alone, with its credits, for a frame on another site.
function embed(figure) {
  reveal(figure);
  const { about, credit, status } = provenanceOf(figure);
  const link = element("a", { href: `${location.pathname}${location.hash}` }, say("script.open"));
  if (figure.querySelector("caption.bs-unseen")) figure.prepend(element("b", {}, titleOf(figure)));
  figure.prepend(element("p", { className: "bs-note" }, subjectOf(about)));
  figure.append(element("p", { className: "bs-note" }, `${[status, credit].filter(Boolean).join(" · ")} `, link));
  document.head.append(element("base", { target: "_blank" }));
  document.documentElement.classList.add("bs-embedded");
  for (let inner = figure; inner !== document.body; inner = inner.parentElement) inner.classList.add("bs-kept");
}

const provenanceOf = (figure) => (figure.closest("[data-about]") ?? document.querySelector(".bs-head")).dataset;

async function download(figure, format) {
  const drawn = picture(figure, provenanceOf(figure));
  if (!drawn) return;
  let href = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(drawn)], { type: "image/svg+xml" }));
  if (format === "png") {
    const image = element("img", { src: href });
    await image.decode();
    const canvas = element("canvas", { width: 2 * image.width, height: 2 * image.height });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    href = URL.createObjectURL(await new Promise((resolve) => canvas.toBlob(resolve)));
  }
  const name = titleOf(figure).toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [figure.id];
  element("a", { href, download: `${name.slice(0, 10).join("-")}.${format}` }).click();
}
