// Elements are built from text, never from HTML, so that a name cannot become markup.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(text, onclick) {
  return element("button", { type: "button", onclick }, text);
}

// What a reader set on this page, to set it again after Back or a reload.
const key = () => `ballotscore ${location.pathname}`;
let returning = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
let kept = {};
addEventListener("popstate", () => (returning = true));

export function recall() {
  kept = {};
  try {
    if (returning) kept = JSON.parse(sessionStorage.getItem(key())) ?? {};
    else sessionStorage.removeItem(key());
  } catch {} // storage can be switched off
  returning = false;
}

export const recalled = (name) => kept[name];

export function keep(name, value) {
  kept[name] = value;
  try {
    sessionStorage.setItem(key(), JSON.stringify(kept));
  } catch {}
}

// Lines of at most that width.
const ruler = element("canvas").getContext("2d");
export function wrap(text, font, width) {
  ruler.font = font;
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && ruler.measureText(longer).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
