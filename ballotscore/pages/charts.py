"""One Altair chart for each kind of figure. A page carries only its rows.

In the browser, each row's `key` becomes a `color`, "$x" and "$y" become the figure's axis titles,
"$ink" the theme's text colour, and "$name" and "$day" come from words.yml. The figure's caption is
its text alternative. A new kind of chart is a function here and a line in `KINDS`.
"""

from typing import Any

import altair as alt

_INK = "$ink"
_ROWS, _MORE, _BAND = map(alt.NamedData, ("rows", "more", "band"))
_COLOR = alt.Color("color:N", scale=None)
_OUTLINE: Any = {"stroke": _INK, "strokeWidth": 1}  # which shows a black party on the dark theme
_TIP = alt.Tooltip("tip:N")
_CHANCE_X = alt.X("x:Q", title="$x").scale(domain=[0, 1]).axis(format=".0%", tickCount=5)
_CHANCE_Y = alt.Y("y:Q", title="$y").scale(domain=[0, 1]).axis(format=".0%", tickCount=5)


def _layers(*charts: alt.Chart) -> alt.LayerChart:
    return alt.LayerChart(layer=list(charts))


def _labels() -> alt.Y:
    """The browser breaks long ones into lines, which are centred on their row."""
    lines = "split(datum.value, '\\n')"
    axis = alt.Axis(
        title=None,
        labelPadding=8,
        labelLimit=alt.ExprRef("containerSize()[0] * 0.42"),
        labelExpr=lines,
        labelLineHeight=13,
        labelOffset=alt.ExprRef(f"-6.5 * (length({lines}) - 1)"),
    )
    return alt.Y("label:N", sort=None, axis=axis)


def bars() -> alt.LayerChart:
    """A labelled bar for each row. `more` holds values that the axis must reach."""
    x = alt.X("value:Q", title="$x", axis=alt.Axis(tickCount=4, labelExpr="datum.label + '$unit'"))
    base = alt.Chart(_ROWS).encode(y=_labels(), tooltip=_TIP)
    return _layers(
        base.mark_bar(size=16, strokeOpacity=0.3, **_OUTLINE).encode(x=x, color=_COLOR),
        base.mark_text(align="left", dx=8, color=_INK).encode(x=alt.value("width"), text="text:N"),
        alt.Chart(_MORE).mark_rule(opacity=0).encode(x=x),
    )


def _lines(x: alt.X, y: alt.Y, tip: alt.Tooltip, form: str = ".4f", **line: Any) -> alt.LayerChart:
    base = alt.Chart(_ROWS).encode(x=x, y=y, color=_COLOR, detail="name:N")
    tips = [alt.Tooltip("name:N", title="$name"), tip, alt.Tooltip("y:Q", title="$y", format=form)]
    # Unseen points catch the pointer; a series of one day shows as its point.
    points = base.mark_circle(size=70).encode(alt.Opacity("lone:Q", scale=None), tooltip=tips)
    return _layers(base.mark_line(strokeWidth=2, **line), points)


def history() -> alt.LayerChart:
    # A UTC scale, or days would show one early west of Greenwich.
    midnights = "datum.value % 86400000 ? '' : datum.label"  # a few days get ticks at other hours
    axis = alt.Axis(
        format="$short_day", tickCount=5, labelExpr=midnights, labelOverlap=True, labelFlush=True
    )
    x = alt.X("x:T", title=None, scale=alt.Scale(type="utc", padding=8), axis=axis)
    tip = alt.Tooltip("x:T", title="$x", timeUnit="utcyearmonthdate", format="$day")
    return _lines(x, _CHANCE_Y, tip, ".2~%", interpolate="step-after")


def daily() -> alt.LayerChart:
    x = alt.X("x:Q", title="$x").scale(reverse=True, nice=False).axis(tickCount=6, tickMinStep=1)
    y = alt.Y("y:Q", title="$y").scale(zero=False).axis(tickCount=5)
    return _lines(x, y, alt.Tooltip("x:Q", title="$x"))


def murphy() -> alt.LayerChart:
    y = alt.Y("y:Q", title="$y").axis(tickCount=5)
    return _lines(_CHANCE_X, y, alt.Tooltip("x:Q", title="$x", format=".0%"))


def _diagonal(x: alt.X, y: alt.Y) -> Any:
    line = alt.Chart(alt.NamedData("diagonal")).encode(x=x, y=y)
    return line.mark_line(color=_INK, strokeDash=[4, 4], strokeWidth=1)


def calibration() -> alt.LayerChart:
    x, y = _CHANCE_X, _CHANCE_Y
    size = alt.Size("size:Q", scale=alt.Scale(range=[30, 400]), legend=None)
    band, curve, dots = (alt.Chart(rows).encode(x=x, y=y) for rows in (_BAND, _ROWS, _MORE))
    return _layers(
        band.mark_area(color=_INK, opacity=0.12).encode(y2="high:Q"),
        _diagonal(x, y),
        curve.mark_line(strokeWidth=2.5).encode(color=_COLOR),
        dots.mark_circle(opacity=0.6).encode(color=_COLOR, size=size, tooltip=_TIP),
    )


def luck() -> alt.LayerChart:
    base = alt.Chart(_ROWS).encode(y=_labels(), tooltip=_TIP)
    x = alt.X("low:Q", title="$x", axis=alt.Axis(tickCount=5))
    return _layers(
        base.mark_bar(size=14, color=_INK, opacity=0.22, cornerRadius=7).encode(x=x, x2="high:Q"),
        alt.Chart(_MORE).mark_rule(color=_INK).encode(x="value:Q"),
        base.mark_circle(size=150, opacity=1, **_OUTLINE).encode(x="value:Q", color=_COLOR),
    )


def ranges() -> alt.LayerChart:
    """Dots, with any intervals, against the labelled lines in `more` and the range in `band`."""
    scale = alt.Scale(zero=False, nice=False, padding=alt.ExprRef("containerSize()[0] / 22"))
    axis = alt.Axis(tickCount=5, labelOverlap=True, labelSeparation=6)
    x = alt.X("value:Q", title="$x", scale=scale, axis=axis)
    base = alt.Chart(_ROWS).encode(y=_labels(), color=_COLOR, tooltip=_TIP)
    lines = alt.Chart(_MORE).encode(x=x)
    height, dashes = alt.ExprRef("-16 * datum.row"), alt.ExprRef("datum.row ? [4, 4] : []")
    words = lines.encode(y=alt.value(0), text="text:N")
    return _layers(
        alt.Chart(_BAND).mark_rect(color=_INK, opacity=0.2).encode(x="low:Q", x2="high:Q"),
        lines.mark_rule(color=_INK, strokeWidth=alt.ExprRef("datum.width"), strokeDash=dashes),
        words.mark_text(color=_INK, baseline="bottom", dy=-4, yOffset=height, fontWeight="bold"),
        base.mark_rule(strokeWidth=4, strokeCap="round", opacity=0.6).encode(
            x="low:Q", x2="high:Q"
        ),
        base.mark_circle(size=130, opacity=0.9, **_OUTLINE).encode(x=x),
    )


def total() -> alt.LayerChart:
    x = alt.X("x:Q", title="$x", scale=alt.Scale(zero=False), axis=alt.Axis(tickCount=6))
    y = alt.Y("y:Q", title="$y", axis=alt.Axis(format=".1~%", tickCount=4))
    result = alt.Chart(_MORE).encode(x=x)
    bins = alt.Chart(_ROWS).encode(x=x, x2="end:Q", y=y, y2=alt.datum(0))
    label = result.encode(y=alt.value(0), text="text:N")
    return _layers(
        bins.mark_rect().encode(color=_COLOR, tooltip=_TIP),
        result.mark_rule(color=_INK, strokeWidth=2),
        label.mark_text(color=_INK, baseline="bottom", dy=-4, fontWeight="bold"),
    )


def votes() -> alt.LayerChart:
    free = alt.Scale(zero=False, nice=False, padding=8)
    x, y = alt.X("x:Q", title="$x", scale=free), alt.Y("y:Q", title="$y", scale=free)
    base = alt.Chart(_ROWS).encode(y=y, color=_COLOR, tooltip=_TIP)
    return _layers(
        _diagonal(x, y),
        base.properties(data=_BAND).mark_rule(opacity=0.35).encode(x="low:Q", x2="high:Q"),
        base.mark_circle(size=45, opacity=0.85).encode(x=x),
    )


KINDS = [bars, history, daily, murphy, calibration, luck, ranges, total, votes]


def specs() -> dict[str, dict[str, Any]]:
    return {
        make.__name__: make()
        .properties(width="container", height="container", background="transparent")
        .configure(font="sans-serif", aria=False, autosize={"type": "fit", "contains": "padding"})
        .configure_view(stroke=None)
        .configure_mark(aria=False)
        .configure_text(fontSize=12)
        .configure_axis(
            aria=False,
            labelFontSize=12,
            titleFontSize=12,
            titleFontWeight="normal",
            titlePadding=8,
            labelColor=_INK,
            titleColor=_INK,
            domain=False,
            ticks=False,
            labelPadding=5,
            gridColor=_INK,
            gridOpacity=0.12,
        )
        .to_dict()
        for make in KINDS
    }
