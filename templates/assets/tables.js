import { button, element, keep, recalled } from "./dom.js";
import { matching } from "./matching.js";
import { complete } from "./rest.js";
import { numberIn, say } from "./say.js";

const FILTER_FROM = 16;
const collator = new Intl.Collator(undefined, { numeric: true });

export function setUpTables(page) {
  // A table that scrolls sideways must say so, and be reachable by keyboard.
  const overflow = new ResizeObserver((entries) => {
    const frames = entries.map(({ target }) => [target, target.scrollWidth > target.clientWidth]);
    requestAnimationFrame(() => {
      for (const [frame, wide] of frames) {
        frame.parentElement.classList.toggle("bs-wide", wide);
        frame.parentElement.classList.toggle("bs-fits", !wide);
        if (wide) frame.tabIndex = 0;
      }
    });
  });
  page.querySelectorAll(".bs-table").forEach((box, number) => {
    box.dataset.more = say("script.sideways");
    overflow.observe(box.firstElementChild);
    enhance(box, `table ${number}`);
  });
  const find = page.querySelector("[data-find]");
  if (find) find.onclick = () => setTimeout(() => [...page.querySelectorAll("[type=search]")].at(-1)?.focus());
}

function enhance(box, name) {
  const table = box.querySelector("table");
  const body = table.tBodies[0];
  let rows = [...body.rows];
  const size = Number(box.dataset.rows ?? rows.length);
  const state = { text: "", all: false, ...recalled(name) };
  const fold = !box.closest(".bs-explorer") && size > Number(box.dataset.fold) + 3 ? Number(box.dataset.fold) : Infinity;
  const more = button("", async () => {
    const seen = body.querySelectorAll("tr:not(.bs-away)").length;
    await change({ all: true });
    const next = body.querySelectorAll("tr:not(.bs-away)")[seen];
    if (!next) return;
    next.tabIndex = -1;
    (next.querySelector("a") ?? next).focus();
  });
  const sort = size > 2 && !box.closest(".bs-explorer") && makeSortable(table, (order) => change({ order }));

  // Whatever a reader asks of a table is asked of all its rows.
  async function change(changes) {
    keep(name, Object.assign(state, changes));
    if (box.dataset.rest && !(await complete(box))) return;
    if (rows.length < size) rows = [...body.rows];
    if (changes.order) sort(rows, ...changes.order);
    draw();
  }

  function draw() {
    const [kept, limit] = [state.text ? matching(rows, state.text) : new Set(rows), state.all ? Infinity : fold];
    const count = kept.size + size - rows.length;
    let shown = 0;
    for (const row of body.rows) row.classList.toggle("bs-away", !kept.has(row) || ++shown > limit);
    more.textContent = count ? say("script.show_all", { rows: count }) : say("script.no_match");
    more.disabled = !count;
    more.hidden = count > 0 && count <= Math.min(limit, kept.size);
  }

  if (size >= FILTER_FROM || fold < Infinity || box.dataset.rest) {
    const filter = element("input", { type: "search", placeholder: say("script.filter"), autocomplete: "off", value: state.text });
    filter.ariaLabel = say("script.filter_rows");
    filter.oninput = () => change({ text: filter.value });
    box.prepend(element("div", { className: "bs-controls" }, filter));
    box.append(element("div", { className: "bs-controls" }, more));
    draw();
  }
  if (recalled(name)) change(state);
}

// Makes each header a button that asks for an order, and gives the function that sorts.
function makeSortable(table, ask) {
  const headers = [...table.tHead.rows[0].cells];
  headers.forEach((header, column) => {
    header.replaceChildren(button(header.textContent, () => ask([column, header.ariaSort === "ascending" ? -1 : 1])));
  });
  return (rows, column, sign) => {
    for (const other of headers) other.ariaSort = null;
    headers[column].ariaSort = sign > 0 ? "ascending" : "descending";
    const asText = headers[column].classList.contains("t");
    const keyed = rows.map((row) => {
      const cell = row.cells[column];
      return { row, text: cell.textContent, value: asText ? NaN : Number(cell.dataset.order ?? numberIn(cell.textContent)) };
    });
    // Cells without a number go last, whichever way the others run.
    // So do the unranked, whose totals are on other races.
    const apart = ({ row }) => !asText && row.classList.contains("bs-unranked");
    keyed.sort(
      (a, b) =>
        apart(a) - apart(b) ||
        Number.isNaN(a.value) - Number.isNaN(b.value) ||
        sign * (Number.isNaN(a.value) ? collator.compare(a.text, b.text) : a.value - b.value || 0),
    );
    table.tBodies[0].append(...keyed.map(({ row }) => row));
  };
}
