import { button, element, keep, recalled } from "./dom.js";
import { say } from "./say.js";

const MOST_TABS = 6; // more than this become a menu
const openers = new WeakMap();

export function setUpTabs(page) {
  page.querySelectorAll(".bs-tabs").forEach((group, number) => {
    const panels = [...group.children];
    const names = panels.map((panel) => panel.firstElementChild.textContent);
    const show = (chosen) => {
      for (const [index, panel] of panels.entries()) panel.classList.toggle("bs-away", index !== chosen);
      keep(`tabs ${number}`, chosen);
    };
    if (panels.length < 2) return;
    group.classList.add("bs-tabbed");
    const [control, choose] = names.length > MOST_TABS ? menu(names, show) : tabs(names, panels, number, show);
    group.prepend(control);
    for (const [index, panel] of panels.entries()) openers.set(panel, () => choose(index));
    choose(Math.min(recalled(`tabs ${number}`) ?? 0, panels.length - 1));
  });
}

// Opens every tab and fold around an element.
export function reveal(inner) {
  for (let outer = inner; outer; outer = outer.parentElement) {
    openers.get(outer)?.();
    if (outer.matches("details")) outer.open = true;
  }
}

function menu(names, show) {
  const options = names.map((name) => element("option", {}, name));
  const select = element("select", { autocomplete: "off", onchange: () => show(select.selectedIndex) }, ...options);
  const label = element("label", {}, `${say("script.show")} `, select);
  const choose = (index) => {
    select.selectedIndex = index;
    show(index);
  };
  return [element("div", { className: "bs-controls" }, label), choose];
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
  return [list, choose];
}
