// Phrases and numbers as the site writes them. words.js is made from templates/words.yml.
import words from "./words.js";

export { words };
const LISTED = 6;
const plurals = new Intl.PluralRules(words.language);
const FORMS = ["zero", "one", "two", "few", "many", "other"].filter((form) =>
  plurals.resolvedOptions().pluralCategories.includes(form),
);

export function say(key, values = {}) {
  return words[key].replace(/\{(\w+)(?::([^{}]*))?\}/g, (_, name, spec = "") => {
    const value = values[name];
    if (!spec.includes("|")) return write(value);
    const count = Array.isArray(value) ? value.length : value;
    const forms = spec.split("|");
    return (forms[FORMS.indexOf(plurals.select(count))] ?? forms.at(-1)).replaceAll("#", write(count));
  });
}

function write(value) {
  if (typeof value === "number") return figure(value, 0);
  if (!Array.isArray(value) || value.length < 2) return String(value);
  const names = value.length > LISTED ? [...value.slice(0, LISTED - 1), say("list.others", { others: value.length - LISTED + 1 })] : value;
  return say("list.and", { first: names.slice(0, -1).join(words["list.comma"]), last: names.at(-1) });
}

export function figure(value, digits, { sign = false, brief = false } = {}) {
  if (Number.isNaN(value)) return "–";
  if (!Number.isFinite(value)) return value < 0 ? "−∞" : "+∞";
  const [whole, decimals = ""] = Math.abs(value).toFixed(digits).split(".");
  const tail = brief ? decimals.replace(/0+$/, "") : decimals;
  const text = whole.replace(/\B(?=(\d{3})+$)/g, words["format.thousands"]) + (tail && words["format.decimal"] + tail);
  return (/[1-9]/.test(text) ? (value < 0 ? "−" : sign ? "+" : "") : "") + text;
}

// The first number in a text that `figure` or a page wrote; NaN if it has none.
export function numberIn(text) {
  const plain = text.replaceAll(words["format.thousands"], "").replaceAll(words["format.decimal"], ".");
  return Number(plain.replace("−", "-").replace("∞", "Infinity").match(/[-+]?(\d+\.?\d*|Infinity)/)?.[0]);
}
