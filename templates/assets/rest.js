// A page that would be too heavy leaves its figures' data and its tables' later rows in files.
const asked = new WeakMap();

// Puts back what was left out of a table, a chart, a map or the explorer. Tells whether it is whole.
export function complete(part) {
  if (!part.dataset.rest) return Promise.resolve(true);
  if (!asked.has(part)) asked.set(part, put(part).finally(() => asked.delete(part)));
  return asked.get(part);
}

async function put(part) {
  const reply = await fetch(part.dataset.rest).catch(() => null);
  if (!reply?.ok) return false;
  const text = await reply.text();
  if (part.matches(".bs-table")) {
    const body = part.querySelector("tbody");
    const known = body.rows.length;
    body.insertAdjacentHTML("beforeend", text);
    // They stay out of sight until the table's own controls show them.
    if (!part.closest(".bs-explorer")) for (const row of [...body.rows].slice(known)) row.classList.add("bs-away");
    part.querySelector(":scope > .bs-note").remove();
  } else if (part.matches("svg")) part.innerHTML = text;
  else part.dataset[part.matches(".bs-chart") ? "chart" : "scores"] = text;
  delete part.dataset.rest;
  return true;
}
