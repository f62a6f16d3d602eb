// Binds each figure's rows to the Altair spec of its kind, and draws it once it has a width.
import { element, wrap } from "./dom.js";
import { complete } from "./rest.js";
import { say, words } from "./say.js";

const DAY = { day: "%-d", month: "%b", year: "%Y" };
const SHARED = { name: say("chart.name"), day: say("format.day", DAY), short_day: say("format.short_day", DAY) };
const months = words["format.months"].split(/\s+/);
const LOCALES = {
  formatLocale: {
    decimal: words["format.decimal"],
    thousands: words["format.thousands"],
    grouping: [3],
    percent: words["format.percent"],
  },
  timeFormatLocale: { dateTime: "", date: "", time: "", periods: [], days: [], shortDays: [], months, shortMonths: months },
};

let libraries;
let watching = [];
const views = new Map();

// Vega is most of the site's weight, so only a page with a chart asks for it.
function load() {
  libraries ??= Promise.all([import("./specs.js"), import("./vega.js")]);
  return libraries.then(([specs]) => specs.default);
}

export function setUpCharts(page) {
  for (const observer of watching) observer.disconnect();
  for (const { result } of views.values()) result?.finalize();
  views.clear();
  const charts = [...page.querySelectorAll(".bs-chart")];
  // A chart in a hidden tab has no width until the tab is opened.
  const sizes = new ResizeObserver((entries) => requestAnimationFrame(() => entries.map(({ target }) => draw(target))));
  const theme = new MutationObserver(() => charts.forEach(draw));
  for (const chart of charts) {
    chart.role = "img";
    chart.ariaLabel = chart.parentElement.querySelector("figcaption").textContent;
    sizes.observe(chart);
  }
  theme.observe(document.body, { attributeFilter: ["data-md-color-scheme"] });
  watching = [sizes, theme];
}

async function draw(chart) {
  const ink = getComputedStyle(chart).color;
  const state = `${chart.clientWidth} ${ink}`;
  const view = views.get(chart) ?? {};
  if (!chart.clientWidth || view.state === state) return;
  views.set(chart, Object.assign(view, { state }));
  const loading = load();
  if (chart.dataset.rest && !(await complete(chart))) return;
  const { titles, ...sets } = JSON.parse(chart.dataset.chart);
  const colorOf = colors(chart);
  const datasets = Object.fromEntries(
    Object.entries(sets).map(([name, groups]) => [name, groups.flatMap((group) => rowsOf(group, colorOf))]),
  );
  if (chart.style.height.includes("--lines")) chart.style.setProperty("--lines", wrapLabels(datasets.rows, chart.clientWidth));
  const specs = await loading;
  // Draws of one chart take turns, and one that has been overtaken is dropped.
  view.turn = Promise.resolve(view.turn).then(async () => {
    if (view.state !== state) return;
    const values = { ...titles, ...SHARED, ink };
    const spec = JSON.parse(JSON.stringify(specs[chart.dataset.kind]), (_, value) =>
      typeof value === "string" ? value.replace(/\$(\w+)/, (_, key) => values[key]) : value,
    );
    spec.datasets = datasets;
    spec.layer = spec.layer.filter((layer) => spec.datasets[(layer.data ?? spec.data).name].length);
    spec.description = chart.parentElement.querySelector("figcaption").textContent;
    view.result?.finalize();
    const options = { actions: false, renderer: "svg", defaultStyle: false, ...LOCALES };
    view.result = await window.vegaEmbed(chart, spec, options);
    // The library shows a tip only on hovering, which a finger cannot do.
    const { view: drawn } = view.result;
    drawn.addEventListener("click", (event, item) => drawn.tooltip()(null, event, item, item?.tooltip));
    chart.dataset.drawn = "true";
  });
}

// Breaks long labels into lines, and gives the most that one takes.
function wrapLabels(rows, width) {
  const lines = new Map(rows.map(({ label }) => [label, wrap(label, "12px sans-serif", width * 0.38)]));
  for (const row of rows) row.label = lines.get(row.label).join("\n");
  return Math.max(...[...lines.values()].map((each) => each.length));
}

// A forecaster's key is a class whose colour the style sheet knows. A party's is a colour already.
function colors(chart) {
  const known = new Map();
  return (key) => {
    if (!known.has(key)) {
      const probe = chart.parentElement.appendChild(element("i", { className: key }));
      known.set(key, getComputedStyle(probe).getPropertyValue("--c").trim() || key);
      probe.remove();
    }
    return known.get(key);
  };
}

// In a group of columns, a lone value fills its column, and {from, step} counts up.
function rowsOf(group, colorOf) {
  const columns = Object.entries(group);
  const length = Math.max(...columns.map(([, cells]) => (Array.isArray(cells) ? cells.length : 0)));
  const cell = (cells, i) =>
    Array.isArray(cells) ? cells[i] : cells?.step ? cells.from + i * cells.step : cells;
  const rows = Array.from({ length }, (_, i) =>
    Object.fromEntries(columns.map(([name, cells]) => [name, cell(cells, i)])),
  ).filter((row) => row.y !== null);
  const lone = Number(rows.length === 1);
  // Vega keeps names as keys of plain objects, which already have a "constructor".
  const safe = (name) => (name in Object.prototype ? `${name}\u200b` : name);
  return rows.map((row) => ({ ...row, lone, label: safe(row.label), name: safe(row.name), color: row.key && colorOf(row.key) }));
}
