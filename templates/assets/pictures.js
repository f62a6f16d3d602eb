// A chart, map or leaderboard as an SVG that stands alone: with its title, legend and credits.
import { wrap } from "./dom.js";
import { say } from "./say.js";

const SVG = "http://www.w3.org/2000/svg";
const STYLES = ["fill", "fill-opacity", "fill-rule", "stroke", "stroke-width", "font-size", "font-weight", "text-anchor"];
const MARGIN = 16;

function node(tag, attributes, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function titleOf(figure) {
  const title = figure.querySelector("figcaption b, caption").textContent;
  return figure.matches(".bs-board") ? say("script.leaderboard", { name: title }) : title;
}

// The page's race, region or forecaster, and then its election.
export const subjectOf = (about) => [...new Set([document.querySelector("article h1").firstChild.textContent, ...about.split(" · ")])].join(" · ");

// A copy that needs no style sheet.
function standalone(drawing) {
  const copy = drawing.cloneNode(true);
  if (drawing.matches(".bs-map")) {
    const originals = drawing.querySelectorAll("path, text");
    copy.querySelectorAll("path, text").forEach((part, index) => {
      const style = getComputedStyle(originals[index]);
      for (const name of STYLES) part.setAttribute(name, style.getPropertyValue(name));
    });
    for (const link of copy.querySelectorAll("a")) link.removeAttribute("xlink:href");
  }
  return copy;
}

// Each word, rule and bar where the browser laid it out.
function traced(table) {
  const frame = table.getBoundingClientRect();
  const [parts, range] = [[], new Range()];
  const place = ({ left, top, width, height }) => ({ x: left - frame.left, y: top - frame.top, width, height });
  for (const row of table.rows) {
    const { y, width, height } = place(row.getBoundingClientRect());
    if (height) parts.push(node("rect", { y: y + height - 1, width, height: 1, fill: getComputedStyle(row.cells[0]).borderBottomColor }));
  }
  for (const bar of table.querySelectorAll(".bs-gap i")) {
    const { x, y, height } = place(bar.getBoundingClientRect());
    const { width, backgroundColor: fill } = getComputedStyle(bar, "::before");
    parts.push(node("rect", { x, y, height, width, fill }));
  }
  const texts = document.createTreeWalker(table, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (text.parentElement.closest("caption")) continue;
    const { color: fill, fontSize, fontWeight, fontStyle } = getComputedStyle(text.parentElement);
    const lines = new Map();
    for (const { 0: word, index } of text.data.matchAll(/[^\s-]+-?\s*|-\s*/g)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.trimEnd().length);
      const { x, y, width, height } = place(range.getBoundingClientRect());
      const line = lines.get(y) ?? { x, y: y + height * 0.78, text: "" };
      if (height) lines.set(y, { ...line, text: line.text + word, end: x + width });
    }
    for (const { x, y, end, text: words } of lines.values()) {
      const font = { "font-size": fontSize, "font-weight": fontWeight, "font-style": fontStyle };
      const fit = { textLength: end - x, lengthAdjust: "spacingAndGlyphs" };
      parts.push(node("text", { x, y, fill, ...font, ...fit }, words.trim()));
    }
  }
  return node("svg", { "font-family": getComputedStyle(table).fontFamily }, ...parts);
}

export function picture(figure, { about, credit, status }) {
  const drawing = figure.querySelector("svg, table");
  if (!drawing) return null;
  drawing.parentElement.scrollTo(0, 0);
  // While it is traced, no header sticks, and a very long table is cut.
  figure.classList.add("bs-traced");
  const box = drawing.getBoundingClientRect();
  const [width, fill, parts] = [Math.max(box.width, 320), getComputedStyle(figure).color, []];
  let y = MARGIN;
  const write = (text, size, weight = "normal", x = MARGIN) => {
    for (const line of text ? wrap(text, `${weight} ${size}px sans-serif`, width + MARGIN - x) : []) {
      y += size * 1.35;
      parts.push(node("text", { x, y, fill, "font-size": size, "font-weight": weight }, line));
    }
  };
  write(subjectOf(about), 11);
  write(titleOf(figure), 16, "bold");
  write(figure.querySelector("figcaption span")?.textContent, 12);
  for (const key of figure.querySelectorAll(".bs-legend li")) {
    const { backgroundColor, opacity } = getComputedStyle(key.firstElementChild);
    parts.push(node("rect", { x: MARGIN, y: y + 7, width: 10, height: 10, fill: backgroundColor, opacity }));
    write(key.textContent, 12, "normal", MARGIN + 16);
  }
  const copy = drawing.matches("table") ? traced(drawing) : standalone(drawing);
  for (const [name, value] of Object.entries({ x: MARGIN, y: y + MARGIN, width: box.width, height: box.height })) {
    copy.setAttribute(name, value);
  }
  y += box.height + 1.5 * MARGIN;
  const listed = [...(drawing.tBodies?.[0].rows ?? [])];
  const [shown, rows] = [listed.filter((row) => row.offsetHeight).length, Number(figure.dataset.rows ?? listed.length)];
  figure.classList.remove("bs-traced");
  if (shown < rows) write(say("script.some_rows", { shown, rows }), 11);
  write(status, 11, "bold");
  write(credit, 10);
  write(`${location.host}${location.pathname}`, 10);
  const size = { width: Math.ceil(width + 2 * MARGIN), height: Math.ceil(y + MARGIN) };
  const paper = node("rect", { ...size, fill: getComputedStyle(document.body).backgroundColor });
  return node("svg", { ...size, "font-family": "sans-serif" }, paper, ...parts, copy);
}
