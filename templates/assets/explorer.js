// Adds up scores that the build computed, over the races that the reader picks.
import { matching } from "./dom.js";

const TIE = 1e-8;

export function setUpExplorer(page) {
  const box = page.querySelector(".bs-explorer");
  if (!box) return;
  const data = JSON.parse(box.dataset.scores);
  const control = (name) => box.querySelector(`[name=${name}]`);
  const boxes = [...box.querySelectorAll(".bs-picks [type=checkbox]")];
  const body = box.querySelector("tbody");
  const rows = [...body.rows];
  const placeOf = new Map(data.races.map((slug, place) => [slug, place]));
  const tiles = [...box.querySelectorAll(".bs-map a")].map((tile) => ({
    tile,
    place: placeOf.get(tile.href.baseVal.split("/").at(-2)),
  }));
  let chosen;

  function show() {
    const races = [...chosen].sort((a, b) => a - b);
    const weights = control("weighted")?.checked ? data.weights : null;
    const board = standings(data.forecasters, races, weights);
    for (const { place, cells, rank } of board) {
      rows[place].classList.toggle("bs-first", rank === 1);
      rows[place].classList.toggle("bs-unranked", rank === Infinity);
      rows[place].querySelectorAll("td").forEach((cell, i) => (cell.textContent = cells[i]));
      body.append(rows[place]);
    }
    boxes.forEach((input, place) => (input.checked = chosen.has(place)));
    for (const { tile, place } of tiles) tile.ariaChecked = String(chosen.has(place));
    const fits = (name) => data.subsets[name] && String(data.subsets[name]) === String(races);
    const subset = [control("subset").value, ...Object.keys(data.subsets)].find(fits);
    control("subset").value = subset ?? "";
    const leaders = board.filter((row) => row.rank === 1);
    const names = leaders.map(({ place }) => rows[place].querySelector("th").textContent).join(" and ");
    const verdict = names ? `${names} scored best` : "nobody is ranked";
    box.querySelector(".bs-status").textContent =
      `${races.length} of ${data.races.length} races chosen: ${verdict}.`;
    return { races, subset, weights };
  }

  function choose(races) {
    chosen = new Set(races);
    const { races: picked, subset, weights } = show();
    const others = data.races.filter((_, place) => !chosen.has(place));
    const which = subset
      ? `subset=${subset}`
      : others.length < picked.length
        ? `except=${others}`
        : `races=${picked.map((place) => data.races[place])}`;
    history.replaceState(history.state, "", `#${which}${weights ? "&weighted" : ""}`);
  }

  function followLink() {
    const link = new URLSearchParams(location.hash.slice(1));
    const named = (key) => new Set(link.get(key)?.split(","));
    const [only, except] = [named("races"), named("except")];
    const wanted = (slug) => (link.has("races") ? only.has(slug) : !except.has(slug));
    const subset = Object.hasOwn(data.subsets, link.get("subset")) && link.get("subset");
    chosen = new Set(subset ? data.subsets[subset] : data.races.filter(wanted).map((s) => placeOf.get(s)));
    control("subset").value = subset || "";
    if (control("weighted")) control("weighted").checked = link.has("weighted");
    show();
  }

  const toggle = (place) => choose(chosen.delete(place) ? chosen : chosen.add(place));
  boxes.forEach((input, place) => (input.onchange = () => toggle(place)));
  for (const { tile, place } of tiles) {
    tile.removeAttribute("xlink:href");
    tile.role = "checkbox";
    if (place === undefined) tile.ariaDisabled = "true";
    else {
      tile.tabIndex = 0;
      tile.onclick = () => toggle(place);
      tile.onkeydown = (event) => {
        if (event.key !== " " && event.key !== "Enter") return;
        event.preventDefault();
        toggle(place);
      };
    }
  }
  control("subset").onchange = () => choose(data.subsets[control("subset").value]);
  control("clear").onclick = () => choose([]);
  if (control("weighted")) control("weighted").onchange = () => choose(chosen);
  control("share").onclick = async () => {
    choose(chosen);
    const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
    box.querySelector(".bs-status").append(copied ? " Link copied." : " Copy the address bar to share it.");
  };
  control("find").oninput = () => {
    const labels = boxes.map((input) => input.parentElement);
    const kept = matching(labels, control("find").value);
    for (const label of labels) label.hidden = !kept.has(label);
  };
  window.onhashchange = followLink;
  followLink();
}

function standings(forecasters, races, weights) {
  const totals = forecasters.map((scores, place) => {
    const mean = (values) => {
      let [sum, total] = [0, 0];
      for (const race of races) {
        const weight = weights ? weights[race] : 1;
        if (values[race] === null || !weight) continue;
        sum += weight * (values[race] === "-inf" ? -Infinity : values[race]);
        total += weight;
      }
      return sum / total;
    };
    const covered = races.filter((race) => scores.log[race] !== null);
    const log = mean(scores.log) * covered.length;
    const called = covered.length ? covered.reduce((sum, race) => sum + scores.called[race], 0) : NaN;
    const ranked = scores.ranked && covered.length === races.length && !isNaN(log);
    const cells = [figure(log, 2), figure(mean(scores.brier), 4), figure(mean(scores.error), 3, "+")];
    cells.push(figure(called, 2).replace(/\.?0+$/, ""), `${covered.length} of ${races.length}`);
    return { place, log, ranked, cells, races: covered.length };
  });
  for (const row of totals) {
    const better = totals.filter((other) => other.ranked && other.log > row.log + TIE);
    row.rank = row.ranked ? better.length + 1 : Infinity;
    row.cells.unshift(row.ranked ? row.rank : "–");
  }
  return totals.sort((a, b) => a.rank - b.rank || b.races - a.races);
}

function figure(value, digits, plus = "") {
  if (isNaN(value)) return "–";
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const text = Math.abs(value).toLocaleString("en", options);
  return (/[1-9∞]/.test(text) ? (value < 0 ? "−" : plus) : "") + text;
}
