import { button, element, keep, recalled } from "./dom.js";
import { matching } from "./matching.js";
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
    if (!box.closest(".bs-explorer")) enhance(box, `table ${number}`);
  });
  const find = page.querySelector("[data-find]");
  if (find) find.onclick = () => setTimeout(() => [...page.querySelectorAll("[type=search]")].at(-1)?.focus());
}

function enhance(box, name) {
  const table = box.querySelector("table");
  const body = table.tBodies[0];
  const rows = [...body.rows];
  const state = { text: "", all: false, ...recalled(name) };
  const fold = rows.length > Number(box.dataset.fold) + 3 ? Number(box.dataset.fold) : Infinity;
  const more = button("", () => {
    const kept = matching(rows, state.text);
    const next = [...body.rows].filter((row) => kept.has(row))[fold];
    change({ all: true });
    next.tabIndex = -1;
    (next.querySelector("a") ?? next).focus();
  });

  function change(changes) {
    keep(name, Object.assign(state, changes));
    draw();
  }

  function draw() {
    const [kept, limit] = [state.text ? matching(rows, state.text) : new Set(rows), state.all ? Infinity : fold];
    let shown = 0;
    for (const row of body.rows) row.classList.toggle("bs-away", !kept.has(row) || ++shown > limit);
    more.textContent = kept.size ? say("script.show_all", { rows: kept.size }) : say("script.no_match");
    more.disabled = !kept.size;
    more.hidden = kept.size > 0 && kept.size <= limit;
  }

  if (rows.length > 2) makeSortable(table, rows, state.order, (order) => change({ order }));
  if (rows.length >= FILTER_FROM || fold < Infinity) {
    const filter = element("input", { type: "search", placeholder: say("script.filter"), autocomplete: "off", value: state.text });
    filter.ariaLabel = say("script.filter_rows");
    filter.oninput = () => change({ text: filter.value });
    box.prepend(element("div", { className: "bs-controls" }, filter));
    box.append(element("div", { className: "bs-controls" }, more));
    draw();
  }
}

function makeSortable(table, rows, order, sorted) {
  const headers = [...table.tHead.rows[0].cells];
  headers.forEach((header, column) => {
    const sort = (sign) => {
      for (const other of headers) other.ariaSort = null;
      header.ariaSort = sign > 0 ? "ascending" : "descending";
      const asText = header.classList.contains("t");
      const keyed = rows.map((row) => {
        const cell = row.cells[column];
        return { row, text: cell.textContent, value: asText ? NaN : Number(cell.dataset.order ?? numberIn(cell.textContent)) };
      });
      // Cells without a number go last, whichever way the others run.
      keyed.sort(
        (a, b) =>
          Number.isNaN(a.value) - Number.isNaN(b.value) ||
          sign * (Number.isNaN(a.value) ? collator.compare(a.text, b.text) : a.value - b.value || 0),
      );
      table.tBodies[0].append(...keyed.map(({ row }) => row));
      sorted([column, sign]);
    };
    header.replaceChildren(button(header.textContent, () => sort(header.ariaSort === "ascending" ? -1 : 1)));
    if (order?.[0] === column) sort(order[1]);
  });
}
