// Elements are built from text, never from HTML, so that a name cannot become markup.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(text, onclick) {
  return element("button", { type: "button", onclick }, text);
}

const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().trim();

// Which items a search keeps: those with exactly that code if there are any, else by their text.
export function matching(items, query) {
  const wanted = fold(query);
  const coded = items.filter((item) => fold(item.dataset.code ?? "\0") === wanted);
  const textOf = (item) => fold(`${item.textContent} ${item.dataset.code ?? ""}`);
  return new Set(coded.length ? coded : items.filter((item) => textOf(item).includes(wanted)));
}
