import { button, element, matching } from "./dom.js";
import { numberIn, say } from "./say.js";

const FILTER_FROM = 16;
const collator = new Intl.Collator(undefined, { numeric: true });

export function setUpTables(page) {
  // A table that scrolls sideways must say so, and be reachable by keyboard.
  const overflow = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      const wide = target.scrollWidth > target.clientWidth;
      target.parentElement.classList.toggle("bs-wide", wide);
      if (wide) target.tabIndex = 0;
    }
  });
  for (const box of page.querySelectorAll(".bs-table")) {
    box.dataset.more = say("script.sideways");
    overflow.observe(box.firstElementChild);
    if (!box.closest(".bs-explorer")) enhance(box);
  }
}

function enhance(box) {
  const table = box.querySelector("table");
  const body = table.tBodies[0];
  const rows = [...body.rows];
  let kept = new Set(rows);
  let limit = rows.length > Number(box.dataset.fold) + 3 ? Number(box.dataset.fold) : Infinity;
  const more = button("", () => {
    limit = Infinity;
    draw();
  });

  function draw() {
    let shown = 0;
    for (const row of body.rows) row.classList.toggle("bs-away", !kept.has(row) || ++shown > limit);
    more.textContent = kept.size ? say("script.show_all", { rows: kept.size }) : say("script.no_match");
    more.disabled = !kept.size;
    more.hidden = kept.size > 0 && kept.size <= limit;
  }

  if (rows.length > 2) makeSortable(table, rows, draw);
  if (rows.length >= FILTER_FROM || limit < Infinity) {
    const filter = element("input", { type: "search", placeholder: say("script.filter") });
    filter.ariaLabel = say("script.filter_rows");
    filter.oninput = () => {
      kept = matching(rows, filter.value);
      draw();
    };
    box.prepend(element("div", { className: "bs-controls" }, filter));
    box.append(element("div", { className: "bs-controls" }, more));
    draw();
  }
}

function makeSortable(table, rows, draw) {
  const headers = [...table.tHead.rows[0].cells];
  headers.forEach((header, column) => {
    const sort = () => {
      const sign = header.ariaSort === "ascending" ? -1 : 1;
      for (const other of headers) other.ariaSort = null;
      header.ariaSort = sign > 0 ? "ascending" : "descending";
      const asText = header.classList.contains("t");
      const keyed = rows.map((row) => {
        const cell = row.cells[column];
        return { row, text: cell.textContent, value: asText ? NaN : numberIn(cell.textContent) };
      });
      // Cells without a number go last, whichever way the others run.
      keyed.sort(
        (a, b) =>
          Number.isNaN(a.value) - Number.isNaN(b.value) ||
          sign * (Number.isNaN(a.value) ? collator.compare(a.text, b.text) : a.value - b.value || 0),
      );
      table.tBodies[0].append(...keyed.map(({ row }) => row));
      draw();
    };
    header.replaceChildren(button(header.textContent, sort));
  });
}
