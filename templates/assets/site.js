// Brings each page to life. Everything here is an addition: the numbers are already in the HTML.
import { setUpCharts } from "./charts.js";
import { recall } from "./dom.js";
import { setUpExplorer } from "./explorer.js";
import { setUpFigures } from "./figures.js";
import { setUpMaps } from "./maps.js";
import { complete } from "./rest.js";
import { setUpSearch } from "./search.js";
import { setUpTables } from "./tables.js";
import { setUpTabs } from "./tabs.js";
// Named here too, so that a slow connection fetches all the scripts in one round.
import "./leaderboard.js";
import "./matching.js";
import "./pictures.js";
import "./say.js";
import "./words.js";

async function setUp() {
  const head = document.querySelector(".bs-head:not([data-ready])");
  if (!head) return;
  head.dataset.ready = "true";
  // Charts take their colours from these sheets, which instant navigation does not wait for.
  const loading = [...head.querySelectorAll("link")].filter((link) => !link.sheet);
  await Promise.all(loading.map((link) => new Promise((done) => (link.onload = link.onerror = done))));
  const page = head.parentElement;
  await Promise.all([...page.querySelectorAll("svg[data-rest], .bs-explorer, .bs-explorer .bs-table")].map(complete));
  page.classList.add("bs-live");
  recall();
  for (const step of [setUpTabs, setUpExplorer, setUpMaps, setUpTables, setUpFigures, setUpCharts, setUpSearch]) step(page);
}

// With instant navigation the theme swaps pages without a load, and announces each on document$.
window.document$?.subscribe(setUp);
setUp();
