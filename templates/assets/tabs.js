import { button, element } from "./dom.js";

const MOST_TABS = 6; // more than this become a menu

export function setUpTabs(page) {
  page.querySelectorAll(".bs-tabs").forEach((group, number) => {
    const panels = [...group.children];
    const names = panels.map((panel) => panel.firstElementChild.textContent);
    const show = (chosen) =>
      panels.forEach((panel, place) => panel.classList.toggle("bs-away", place !== chosen));
    if (panels.length < 2) return;
    group.classList.add("bs-tabbed");
    group.prepend(names.length > MOST_TABS ? menu(names, show) : tabs(names, panels, number, show));
    show(0);
  });
}

function menu(names, show) {
  const options = names.map((name) => element("option", {}, name));
  const select = element("select", { onchange: () => show(select.selectedIndex) }, ...options);
  return element("div", { className: "bs-controls" }, element("label", {}, "Show ", select));
}

function tabs(names, panels, number, show) {
  const buttons = names.map((name, place) => button(name, () => choose(place)));
  const list = element("div", { className: "bs-tablist", role: "tablist" }, ...buttons);
  function choose(chosen) {
    buttons.forEach((tab, place) => {
      tab.ariaSelected = String(place === chosen);
      tab.tabIndex = place === chosen ? 0 : -1;
    });
    show(chosen);
  }
  buttons.forEach((tab, place) => {
    Object.assign(tab, { role: "tab", id: `bs-tab-${number}-${place}` });
    panels[place].role = "tabpanel";
    panels[place].setAttribute("aria-labelledby", tab.id);
    tab.onkeydown = (event) => {
      const next = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 }[event.key];
      if (next === undefined) return;
      event.preventDefault();
      const target = buttons.at(next % buttons.length);
      target.focus();
      target.click();
    };
  });
  choose(0);
  return list;
}
