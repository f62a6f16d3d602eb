// A map is one stop for Tab, and the arrow keys move to the nearest race that way.
import { element } from "./dom.js";
import { say } from "./say.js";

const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function centre(shape) {
  const { x, y, width, height } = shape.getBBox();
  return [x + width / 2, y + height / 2];
}

export function setUpMaps(page) {
  for (const map of page.querySelectorAll(".bs-map")) {
    const stops = [...map.querySelectorAll("a:not([aria-disabled])")];
    for (const stop of stops) stop.setAttribute("tabindex", stop === stops[0] ? 0 : -1);
    map.after(element("p", { className: "bs-keys" }, say("script.arrows")));
    map.onkeydown = (event) => {
      if (!WAYS[event.key]) return;
      event.preventDefault();
      const [[dx, dy], [x, y]] = [WAYS[event.key], centre(event.target)];
      const distances = stops.map(centre).map(([a, b]) => {
        const [along, aside] = [(a - x) * dx + (b - y) * dy, Math.abs((a - x) * dy + (b - y) * dx)];
        return along > 1 ? along + 3 * aside : Infinity;
      });
      const least = Math.min(...distances);
      if (least === Infinity) return;
      const next = stops[distances.indexOf(least)];
      event.target.setAttribute("tabindex", -1);
      next.setAttribute("tabindex", 0);
      next.focus();
    };
  }
}
