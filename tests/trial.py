"""A two-race election whose parts a test replaces. All of it is made up."""

from math import log2

from tests.support import refusal, write

BITS = log2(0.8) + log2(0.7)
"""What the untouched election scores."""
NORTH, SOUTH = log2(0.8), log2(0.7)
_CONFIG = {
    "title": "Trial",
    "date": "2026-11-03",
    "candidates": "{D: {also: [DEM]}, R: {also: [REP]}}",
}
WINNERS = "columns: {race: race, winner: winner}"
WIDE = "columns: {race: race}, probabilities: {D: p}"


def trial(
    root,
    results="race,winner|North,D|South,R|",
    forecasts="race,p|North,.8|South,.3|",
    *,
    read=WINNERS,
    source=WIDE,
    files=None,
    **config,
):
    """In the files' text, | ends a line. `read` and `source` are the keys of their sources."""
    file = "" if "file:" in source else "file: f.csv, "
    config = {
        **_CONFIG,
        "results": f"{{file: r.csv, {read}}}",
        "forecasters": f"{{M: {{{file}{source}}}}}",
        **config,
    }
    texts = {"r.csv": results, "f.csv": forecasts, **(files or {})}
    written = {name: text.replace("|", "\n") for name, text in texts.items()}
    lines = "".join(f"{key}: {value}\n" for key, value in config.items())
    return write(root, {"config/trial.yml": lines, **written})


def bits(project, forecaster="M"):
    return project.score().filter(subset="All races", forecaster=forecaster)["log_total"].item()


def holds(project, expected):
    """`expected` is the total in bits, or words of the refusal."""
    if isinstance(expected, str):
        assert expected in refusal(project)
    else:
        assert abs(bits(project) - expected) < 1e-9
