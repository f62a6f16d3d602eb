// Saves a chart or a map, with its title and legend, as SVG or PNG.
import { button, element } from "./dom.js";
import { say } from "./say.js";

const SVG = "http://www.w3.org/2000/svg";
const STYLES = ["fill", "fill-opacity", "fill-rule", "stroke", "stroke-width", "font-size", "font-weight", "text-anchor"];
const MARGIN = 16;

export function setUpFigures(page) {
  for (const figure of page.querySelectorAll(".bs-figure")) {
    const save = (format) => button(format.toUpperCase(), () => download(figure, format));
    figure.append(element("div", { className: "bs-save" }, `${say("script.save")} `, save("png"), save("svg")));
  }
}

function node(tag, attributes, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function wrap(text, font, width) {
  const ruler = Object.assign(element("canvas").getContext("2d"), { font });
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && ruler.measureText(longer).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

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

function picture(figure, drawing) {
  const { width, height } = drawing.getBoundingClientRect();
  const fill = getComputedStyle(figure).color;
  const parts = [];
  let y = MARGIN;
  const write = (text, size, weight, x = MARGIN) => {
    for (const line of wrap(text, `${weight} ${size}px sans-serif`, width + MARGIN - x)) {
      y += size * 1.35;
      parts.push(node("text", { x, y, fill, "font-size": size, "font-weight": weight }, line));
    }
  };
  write(document.title, 11, "normal"); // away from the page, nothing else says which election it is
  write(figure.querySelector("figcaption b").textContent, 16, "bold");
  write(figure.querySelector("figcaption span").textContent, 12, "normal");
  for (const key of figure.querySelectorAll(".bs-legend li")) {
    const { backgroundColor, opacity } = getComputedStyle(key.firstElementChild);
    parts.push(node("rect", { x: MARGIN, y: y + 7, width: 10, height: 10, fill: backgroundColor, opacity }));
    write(key.textContent, 12, "normal", MARGIN + 16);
  }
  const copy = standalone(drawing);
  for (const [name, value] of Object.entries({ x: MARGIN, y: y + MARGIN, width, height })) {
    copy.setAttribute(name, value);
  }
  const size = { width: Math.ceil(width + 2 * MARGIN), height: Math.ceil(y + height + 2 * MARGIN) };
  const paper = node("rect", { ...size, fill: getComputedStyle(document.body).backgroundColor });
  return node("svg", { ...size, "font-family": "sans-serif" }, paper, ...parts, copy);
}

async function download(figure, format) {
  const drawing = figure.querySelector("svg");
  if (!drawing) return;
  const text = new XMLSerializer().serializeToString(picture(figure, drawing));
  let href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  if (format === "png") {
    const image = element("img", { src: href });
    await image.decode();
    const canvas = element("canvas", { width: 2 * image.width, height: 2 * image.height });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    href = URL.createObjectURL(await new Promise((resolve) => canvas.toBlob(resolve)));
  }
  const words = figure.querySelector("figcaption b").textContent.toLowerCase().match(/[\p{L}\p{N}]+/gu);
  element("a", { href, download: `${words.slice(0, 10).join("-")}.${format}` }).click();
}
