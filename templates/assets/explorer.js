// Adds up scores that the build computed, over the races that the reader picks.
import { element } from "./dom.js";
import { leaderboard } from "./leaderboard.js";
import { matching } from "./matching.js";
import { figure, say } from "./say.js";

export function setUpExplorer(page) {
  const box = page.querySelector(".bs-explorer");
  if (!box) return;
  const data = JSON.parse(box.dataset.scores);
  const control = (name) => box.querySelector(`[name=${name}]`);
  const list = box.querySelector(".bs-picks > div");
  list.replaceChildren();
  const boxes = data.labels.map(([name, code, region], index) => {
    const input = element("input", { type: "checkbox", value: data.races[index] });
    Object.assign(list.appendChild(element("label", {}, input, ` ${name}`)).dataset, { code, region: region ?? "" });
    return input;
  });
  const body = box.querySelector("tbody");
  const rows = [...body.rows];
  const indexOf = new Map(data.races.map((slug, index) => [slug, index]));
  const tiles = [...box.querySelectorAll(".bs-map a")].map((tile) => ({
    tile,
    index: indexOf.get(tile.href.baseVal.split("/").at(-2)),
  }));
  let chosen;

  const groups = new Map(
    Object.entries({ subset: data.subsets, region: data.regions }).flatMap(([kind, named]) =>
      Object.entries(named).map(([name, races]) => [`${kind}=${name}`, races]),
    ),
  );
  const status = box.querySelector(".bs-status");

  function show() {
    const races = [...chosen].sort((a, b) => a - b);
    const weights = control("weighted")?.checked ? data.weights : null;
    const board = leaderboard(data, races, weights);
    const write = (name, value) => {
      const { digits, direction, summary } = data.scores[name];
      return figure(value, digits, { sign: direction === "zero", brief: summary === "count" });
    };
    for (const { index, rank, scores, races: covered } of board.rows) {
      const row = rows[index];
      row.classList.toggle("bs-first", rank === 1);
      row.classList.toggle("bs-unranked", rank === Infinity);
      row.cells[0].textContent = rank === Infinity ? "–" : rank;
      for (const cell of row.querySelectorAll("[data-score]")) {
        cell.textContent = write(cell.dataset.score, scores[cell.dataset.score]);
      }
      const coverage = races.length ? say("common.part", { part: covered, whole: races.length }) : "–";
      row.querySelector("[data-coverage]").textContent = coverage;
      body.append(row);
    }
    for (const [index, input] of boxes.entries()) input.checked = chosen.has(index);
    for (const { tile, index } of tiles) tile.ariaChecked = String(chosen.has(index));
    const group = [control("subset").value, ...groups.keys()].find((name) => groups.has(name) && String(groups.get(name)) === String(races));
    control("subset").value = group ?? "";
    const names = board.leaders.map((row) => row.label);
    const phrase = !names.length ? "script.chosen_nobody" : board.fallback ? "script.chosen_brier" : "script.chosen";
    const top = board.rows.filter((row) => row.ranked).slice(0, 3);
    const scores = top.map((row) => say("script.leading", { name: row.label, score: write(data.rules.ranking, row.scores[data.rules.ranking]) }));
    const lacking = board.rows.filter((row) => row.lacking).map((row) => row.label);
    const more = [scores.join(" · "), lacking.length && say("script.lacking", { names: lacking })].filter(Boolean);
    status.replaceChildren(say(phrase, { chosen: races.length, races: data.races.length, names }), " ");
    status.append(...more.map((text) => element("small", {}, text)));
    const said = { name: control("subset").selectedOptions[0].text, status: status.firstChild.textContent };
    box.querySelector("caption").textContent = group ? say("script.chosen_group", said) : said.status;
    return { races, group, weights };
  }

  function choose(races) {
    chosen = new Set(races);
    const { races: picked, group, weights } = show();
    const others = data.races.filter((_, index) => !chosen.has(index));
    const which = group ?? (others.length < picked.length ? `except=${others}` : `races=${picked.map((index) => data.races[index])}`);
    history.replaceState(history.state, "", `#${which}${weights ? "&weighted" : ""}`);
  }

  function followLink() {
    const link = new URLSearchParams(location.hash.slice(1).toLowerCase());
    const kind = ["subset", "region", "races", "except"].find((key) => link.has(key));
    // Any other anchor, such as "Skip to content", leaves the selection as it is.
    if (!kind && chosen) return choose(chosen);
    const unknown = [];
    const group = groups.has(`${kind}=${link.get(kind)}`) ? `${kind}=${link.get(kind)}` : `subset=${data.start}`;
    chosen = new Set(groups.get(group));
    control("subset").value = group;
    if (kind === "races" || kind === "except") {
      const named = new Set(link.get(kind).split(",").map((name) => name.trim()).filter(Boolean));
      unknown.push(...[...named].filter((slug) => !indexOf.has(slug)));
      chosen = new Set(data.races.filter((slug) => named.has(slug) === (kind === "races")).map((slug) => indexOf.get(slug)));
    } else if (kind && group !== `${kind}=${link.get(kind)}`) unknown.push(link.get(kind));
    if (control("weighted")) control("weighted").checked = link.has("weighted");
    show();
    if (unknown.length) status.append(element("small", { className: "bs-flag" }, say("script.unknown", { names: unknown })));
  }

  const toggle = (index) => choose(chosen.delete(index) ? chosen : chosen.add(index));
  for (const [index, input] of boxes.entries()) input.onchange = () => toggle(index);
  for (const { tile, index } of tiles) {
    tile.removeAttribute("xlink:href");
    tile.role = "checkbox";
    if (index === undefined) tile.ariaDisabled = "true";
    else {
      tile.onclick = () => toggle(index);
      tile.onkeydown = (event) => {
        if (event.key !== " " && event.key !== "Enter") return;
        event.preventDefault();
        toggle(index);
      };
    }
  }
  control("subset").onchange = () => choose(groups.get(control("subset").value));
  control("clear").onclick = () => choose([]);
  if (control("weighted")) control("weighted").onchange = () => choose(chosen);
  control("share").onclick = async () => {
    choose(chosen);
    const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
    status.append(element("small", {}, say(copied ? "script.copied" : "script.copy_yourself")));
  };
  control("find").oninput = () => {
    const labels = boxes.map((input) => input.parentElement);
    const kept = matching(labels, control("find").value);
    for (const label of labels) label.hidden = !kept.has(label);
  };
  const shown = () => boxes.flatMap((input, index) => (input.parentElement.hidden ? [] : [index]));
  control("only").onclick = () => choose(shown());
  control("add").onclick = () => choose([...chosen, ...shown()]);
  control("remove").onclick = () => choose([...chosen].filter((index) => boxes[index].parentElement.hidden));
  window.onhashchange = followLink;
  followLink();
}
