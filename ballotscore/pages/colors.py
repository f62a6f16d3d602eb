"""A colour of its own for each forecaster on the whole site, apart from the parties' colours.

Pages name a forecaster's colour by a CSS class that depends on the name alone, so that adding a
forecaster to one election rewrites one style sheet and no other election's pages.
"""

import colorsys
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import count, islice

from ballotscore.text.names import fold, tag

PARTIES = ("#2166ac", "#b2182b")
"""For the first two candidates, if the config gives them no colour."""
_MINOR, OTHERS = ("#1b7837", "#d98a00", "#762a83", "#0f9fa8", "#8c510a", "#c51b7d"), "#7d8590"

# The first three are from Okabe and Ito's colour-blind-safe palette. The first seven differ plainly
# in hue and show on both themes. The rest cannot all be told apart, so names go beside colours.
PALETTE = (
    "#e69f00", "#009e73", "#cc79a7", "#775588", "#bbcc77", "#bb5500", "#55ccdd",
    "#226666", "#ee88ff", "#9966dd", "#99ccaa", "#447744", "#992299", "#33aa44",
    "#aa88cc", "#eebb55", "#00ddcc", "#77bb77", "#228877", "#cc7700",
)  # fmt: skip
_TOO_NEAR = 70
_COMPARED = 40


def color_class(forecaster: str) -> str:
    return f"f-{tag(fold(forecaster))}"


def _rgb(color: str) -> list[int]:
    return list(bytes.fromhex(color[1:]))


def ink(color: str) -> str:
    """Black or white, whichever is easier to read on `color`."""
    red, green, blue = ((channel / 255) ** 2.2 for channel in _rgb(color))
    return "#000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 else "#fff"


def assign_colors(
    elections: Iterable[tuple[Mapping[str, str | None], list[str]]],
) -> dict[str, str]:
    """Colours by class, from each election's forecasters (with any colour given) and parties."""
    fields = [
        ({color_class(name): color for name, color in forecasters.items()}, parties)
        for forecasters, parties in elections
    ]
    colors: dict[str, str] = {}
    for field, _ in fields:
        for key, color in field.items():
            if color and key not in colors and color not in colors.values():
                colors[key] = color
    met: dict[str, list[int]] = defaultdict(list)
    for index, (field, _) in enumerate(fields):
        for key in field:
            met[key].append(index)
    near = [
        [_rgb(c) for c in (*parties, *map(colors.get, field)) if c] for field, parties in fields
    ]
    given = set(colors.values())
    supply = (color for color in _supply() if color not in given)
    free = list(islice(supply, len(PALETTE)))
    # Those in most elections meet the most others, so they choose first.
    for key in sorted((key for key in met if key not in colors), key=lambda key: -len(met[key])):
        taken = [rgb for index in met[key] for rgb in near[index]][-_COMPARED:]
        colors[key] = color = max(free, key=partial(_room, taken))
        free = [*(each for each in free if each != color), next(supply)]
        for index in met[key]:
            near[index].append(_rgb(color))
    return colors


def _room(taken: list[list[int]], color: str) -> float:
    return min([_TOO_NEAR, *(math.dist(_rgb(color), other) for other in taken)])


def _supply() -> Iterator[str]:
    """The palette, and then hues a golden angle apart, each once."""
    yield from (seen := dict.fromkeys(PALETTE))
    for n in count():
        rgb = colorsys.hls_to_rgb(n * 0.381966 % 1, 0.4 + n * 0.07 % 0.25, 0.45 + n * 0.013 % 0.3)
        if (color := "#" + bytes(round(255 * channel) for channel in rgb).hex()) not in seen:
            seen[color] = None
            yield color


def party_colors(given: Mapping[str, str | None], winners: Iterable[str]) -> dict[str, str]:
    """For the listed candidates, and the few others who won most."""
    found = {name: color for name, color in given.items() if color}
    spare = (color for color in (*PARTIES, *_MINOR) if color not in found.values())
    for name in dict.fromkeys([*given, *winners]):
        found[name] = found.get(name) or next(spare, OTHERS)
    return {name: found[name] for name in dict.fromkeys([*given, *found])}


def style_sheet(colors: Mapping[str, str]) -> str:
    return "".join(f".{key}{{--c:{color};--ink:{ink(color)}}}\n" for key, color in colors.items())
