// Adds up scores that the build computed, over the races that the reader picks.
import { matching } from "./dom.js";
import { leaderboard } from "./leaderboard.js";
import { figure, say } from "./say.js";

export function setUpExplorer(page) {
  const box = page.querySelector(".bs-explorer");
  if (!box) return;
  const data = JSON.parse(box.dataset.scores);
  const control = (name) => box.querySelector(`[name=${name}]`);
  const boxes = [...box.querySelectorAll(".bs-picks [type=checkbox]")];
  const body = box.querySelector("tbody");
  const rows = [...body.rows];
  const indexOf = new Map(data.races.map((slug, index) => [slug, index]));
  const tiles = [...box.querySelectorAll(".bs-map a")].map((tile) => ({
    tile,
    index: indexOf.get(tile.href.baseVal.split("/").at(-2)),
  }));
  let chosen;

  function show() {
    const races = [...chosen].sort((a, b) => a - b);
    const weights = control("weighted")?.checked ? data.weights : null;
    const board = leaderboard(data, races, weights);
    for (const { index, rank, scores, races: covered } of board.rows) {
      const row = rows[index];
      row.classList.toggle("bs-first", rank === 1);
      row.classList.toggle("bs-unranked", rank === Infinity);
      row.cells[0].textContent = rank === Infinity ? "–" : rank;
      for (const cell of row.querySelectorAll("[data-score]")) {
        const { digits, direction, summary } = data.scores[cell.dataset.score];
        const options = { sign: direction === "zero", brief: summary === "count" };
        cell.textContent = figure(scores[cell.dataset.score], digits, options);
      }
      row.querySelector("[data-coverage]").textContent = say("common.part", { part: covered, whole: races.length });
      body.append(row);
    }
    for (const [index, input] of boxes.entries()) input.checked = chosen.has(index);
    for (const { tile, index } of tiles) tile.ariaChecked = String(chosen.has(index));
    const fits = (name) => data.subsets[name] && String(data.subsets[name]) === String(races);
    const subset = [control("subset").value, ...Object.keys(data.subsets)].find(fits);
    control("subset").value = subset ?? "";
    const names = board.leaders.map((row) => row.label);
    const phrase = !names.length ? "script.chosen_nobody" : board.fallback ? "script.chosen_brier" : "script.chosen";
    const status = box.querySelector(".bs-status");
    status.textContent = say(phrase, { chosen: races.length, races: data.races.length, names });
    const lacking = board.rows.filter((row) => row.lacking).map((row) => row.label);
    if (lacking.length) status.append(" ", say("script.lacking", { names: lacking }));
    return { races, subset, weights };
  }

  function choose(races) {
    chosen = new Set(races);
    const { races: picked, subset, weights } = show();
    const others = data.races.filter((_, index) => !chosen.has(index));
    const which = subset
      ? `subset=${subset}`
      : others.length < picked.length
        ? `except=${others}`
        : `races=${picked.map((index) => data.races[index])}`;
    history.replaceState(history.state, "", `#${which}${weights ? "&weighted" : ""}`);
  }

  function followLink() {
    const link = new URLSearchParams(location.hash.slice(1));
    const named = (key) => new Set(link.get(key)?.split(","));
    const [only, except] = [named("races"), named("except")];
    const wanted = (slug) => (link.has("races") ? only.has(slug) : !except.has(slug));
    const asked = ["subset", "races", "except"].some((key) => link.has(key)) ? link.get("subset") : data.start;
    const subset = Object.hasOwn(data.subsets, asked) && asked;
    chosen = new Set(subset ? data.subsets[subset] : data.races.filter(wanted).map((s) => indexOf.get(s)));
    control("subset").value = subset || "";
    if (control("weighted")) control("weighted").checked = link.has("weighted");
    show();
  }

  const toggle = (index) => choose(chosen.delete(index) ? chosen : chosen.add(index));
  for (const [index, input] of boxes.entries()) input.onchange = () => toggle(index);
  for (const { tile, index } of tiles) {
    tile.removeAttribute("xlink:href");
    tile.role = "checkbox";
    if (index === undefined) tile.ariaDisabled = "true";
    else {
      tile.tabIndex = 0;
      tile.onclick = () => toggle(index);
      tile.onkeydown = (event) => {
        if (event.key !== " " && event.key !== "Enter") return;
        event.preventDefault();
        toggle(index);
      };
    }
  }
  control("subset").onchange = () => choose(data.subsets[control("subset").value]);
  control("clear").onclick = () => choose([]);
  if (control("weighted")) control("weighted").onchange = () => choose(chosen);
  control("share").onclick = async () => {
    choose(chosen);
    const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
    box.querySelector(".bs-status").append(" ", say(copied ? "script.copied" : "script.copy_yourself"));
  };
  control("find").oninput = () => {
    const labels = boxes.map((input) => input.parentElement);
    const kept = matching(labels, control("find").value);
    for (const label of labels) label.hidden = !kept.has(label);
  };
  window.onhashchange = followLink;
  followLink();
}
