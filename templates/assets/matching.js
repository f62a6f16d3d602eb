// Finding things by name, whatever the order of the words, their punctuation and their accents.
const LETTERS = { ß: "ss", ł: "l", ø: "o", đ: "d", ı: "i", æ: "a", œ: "o" };

// München, Muenchen and Munchen are one word, and so are 06 and 6.
export function wordsOf(text) {
  const plain = text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\u0300-\u036f'’ʼ‘]/g, "")
    .replace(/[ßłøđıæœ]/g, (letter) => LETTERS[letter])
    .replace(/([aou])e/g, "$1");
  return (plain.match(/\d+|[\p{L}\p{M}]+/gu) ?? []).map((word) => word.replace(/^0+(?=\d)/, ""));
}

// A number must be whole. A word may be begun or, in a script without spaces, lie inside another.
const fits = (word, other) =>
  /^\d/.test(word) ? word === other : /^[a-z]/.test(word) ? other.startsWith(word) : other.includes(word);

export const holds = (words, wanted) => wanted.every((word) => words.some((other) => fits(word, other)));

const known = new WeakMap();
function describe(item) {
  if (!known.has(item)) {
    const cells = [...item.querySelectorAll("th, .t")];
    const texts = (cells.length ? cells : [item]).map((cell) => cell.textContent);
    const { code = "", region = "" } = item.dataset;
    known.set(item, { code: wordsOf(code), words: wordsOf([...texts, code, region].join(" ")) });
  }
  return known.get(item);
}

// Which rows or labels a filter keeps. A code such as IN stands for Indiana, and not for Indiana and Illinois.
export function matching(items, query) {
  const wanted = wordsOf(query);
  const coded = items.filter((item) => wanted.every((word, n) => word === describe(item).code[n]));
  const short = wanted[0]?.length <= 2 && coded.length;
  return new Set(short ? coded : items.filter((item) => holds(describe(item).words, wanted)));
}
