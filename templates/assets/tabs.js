import { button, element } from "./dom.js";
import { say } from "./say.js";

const MOST_TABS = 6; // more than this become a menu

export function setUpTabs(page) {
  page.querySelectorAll(".bs-tabs").forEach((group, number) => {
    const panels = [...group.children];
    const names = panels.map((panel) => panel.firstElementChild.textContent);
    const show = (chosen) => {
      for (const [index, panel] of panels.entries()) panel.classList.toggle("bs-away", index !== chosen);
    };
    if (panels.length < 2) return;
    group.classList.add("bs-tabbed");
    group.prepend(names.length > MOST_TABS ? menu(names, show) : tabs(names, panels, number, show));
    show(0);
  });
}

function menu(names, show) {
  const options = names.map((name) => element("option", {}, name));
  const select = element("select", { onchange: () => show(select.selectedIndex) }, ...options);
  return element("div", { className: "bs-controls" }, element("label", {}, `${say("script.show")} `, select));
}

function tabs(names, panels, number, show) {
  const buttons = names.map((name, index) => button(name, () => choose(index)));
  const list = element("div", { className: "bs-tablist", role: "tablist" }, ...buttons);
  function choose(chosen) {
    buttons.forEach((tab, index) => {
      tab.ariaSelected = String(index === chosen);
      tab.tabIndex = index === chosen ? 0 : -1;
    });
    show(chosen);
  }
  buttons.forEach((tab, index) => {
    Object.assign(tab, { role: "tab", id: `bs-tab-${number}-${index}` });
    panels[index].role = "tabpanel";
    panels[index].setAttribute("aria-labelledby", tab.id);
    tab.onkeydown = (event) => {
      const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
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
