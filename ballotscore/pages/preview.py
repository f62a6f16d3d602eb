"""The picture that stands for an election where its link is shared."""

import textwrap
from typing import TYPE_CHECKING

from ballotscore import worker
from ballotscore.pages.summary import Content

if TYPE_CHECKING:  # the worker imports this module, and has no use for these
    from ballotscore.pages.templates import Templates
    from ballotscore.pages.view import View
    from ballotscore.scoring.leaderboard import Placing

_ROWS = 5


def preview(view: "View", finding: str, templates: "Templates") -> Content:
    """Drawn as plain SVG: running Vega to make an image would take a second."""
    short = textwrap.shorten(view.title, 46, placeholder="…")
    context = {
        "title": short if " " in view.title else view.title[:46],
        "e": view,
        "lines": textwrap.wrap(finding, 76, max_lines=3, placeholder=" …"),
        "zeros": view.zeros_in(view.analysis.lead),
        "rows": _bars(view) if len(view.analysis.headlines) == 1 else [],
        "offices": view.analysis.headlines[:_ROWS] if len(view.analysis.headlines) > 1 else [],
    }
    svg = str(templates.render("preview.svg", context))
    return worker.start(to_png, svg) if worker.is_running() else to_png(svg)


def _bars(view: "View") -> list[tuple["Placing", float]]:
    rows = view.analysis.finding.ranked[:_ROWS]
    sizes = [abs(row.scores[view.analysis.ranking.name] or 0) for row in rows]
    longest = max((size for size in sizes if size < float("inf")), default=0) or 1
    return [(row, min(size / longest, 1)) for row, size in zip(rows, sizes, strict=True)]


def to_png(svg: str) -> bytes:
    import vl_convert

    return vl_convert.svg_to_png(svg)
