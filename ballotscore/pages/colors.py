"""One colour for each forecaster across the whole site, apart from the parties' colours.

Pages name a forecaster's colour by a CSS class that depends on the name alone, so that adding a
forecaster to one election rewrites one style sheet and no other election's pages.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping

from ballotscore.text.names import fold, tag

PARTIES = ("#2166ac", "#b2182b")
"""For the first two candidates, if the config gives them no colour."""

# The first three are from Okabe and Ito's colour-blind-safe palette. The first seven differ plainly
# in hue and show on both themes. The rest cannot all be told apart, so names go beside colours.
PALETTE = (
    "#e69f00", "#009e73", "#cc79a7", "#775588", "#bbcc77", "#bb5500", "#55ccdd",
    "#226666", "#ee88ff", "#9966dd", "#99ccaa", "#447744", "#992299", "#33aa44",
    "#aa88cc", "#eebb55", "#00ddcc", "#77bb77", "#228877", "#cc7700",
)  # fmt: skip
_TOO_NEAR = 50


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
    colors = {key: color for field, _ in reversed(fields) for key, color in field.items() if color}
    # Those in most elections meet the most others, so they choose first.
    waiting = Counter(key for field, _ in fields for key in field if key not in colors)
    for key, _ in waiting.most_common():
        others = {other for field, _ in fields if key in field for other in field}
        met = Counter(colors.get(other) for other in others)
        parties = [_rgb(party) for field, each in fields if key in field for party in each]
        faults = {
            color: (met[color], any(math.dist(_rgb(color), p) < _TOO_NEAR for p in parties))
            for color in PALETTE
        }
        colors[key] = min(faults, key=faults.__getitem__)
    return colors


def style_sheet(colors: Mapping[str, str]) -> str:
    return "".join(f".{key}{{--c:{color};--ink:{ink(color)}}}\n" for key, color in colors.items())
