"""Run the baseline and ballotscore side by side, and print what was measured.

python -m benchmarks [S] [M] [L] [scale] [limits] [shapes] [formats] [phone]      (default: all)
"""

import compileall
import os
import shutil
import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path

from ballotscore.bundled import PACKAGE
from benchmarks import make_data, measure, shapes
from benchmarks.browser import page_timings
from benchmarks.measure import BALLOTSCORE, seconds

BUILD = [*BALLOTSCORE, "build"]
CAP = 8_000
"""Megabytes, over all processes."""
ADD = "add e2024 forecasts.csv --name New --where forecaster=f0 --whose D"
FOOTER = """{% extends "default/race.md" %}
{% block footer %}
Found a mistake in {{ race.name }}? Write to the data desk.
{% endblock %}
"""
EVERY_TABLE = """
from ballotscore import Project
from ballotscore.scoring.tables import TABLES
project = Project()
for name in TABLES:
    project.table(name)
"""
API = [sys.executable, "-c", EVERY_TABLE]


def report(label, value, note=""):
    print(f"  {label:<46}{value:>11}  {note}", flush=True)


def show_pages(site, *, phone=False):
    for kind, timing in page_timings(site, phone=phone) if shutil.which("chromium") else ():
        print(f"  {kind} page: {timing}", flush=True)


def baseline_seconds(size, root):
    elections, races, *_ = make_data.SIZES[size]
    if size != "L":
        return measure.baseline(root)["wall"]
    # MkDocs's share grows with the square of the pages, and the rest in proportion.
    limits, pages = (250, 750), elections * races
    few, many = (measure.baseline(root, limit) for limit in limits)
    rest = [run["wall"] - run["mkdocs"] for run in (few, many)]
    each = [run["mkdocs"] / limit for run, limit in zip((few, many), limits, strict=True)]
    reach = (pages - limits[0]) / (limits[1] - limits[0])
    return rest[0] + reach * (rest[1] - rest[0]) + pages * (each[0] + reach * (each[1] - each[0]))


def sized(size, root):
    make_data.make(size, root)
    repeats = 1 if size == "L" else 5

    def clear():
        measure.clear(root)

    seconds(BUILD, root)  # in case this user's own Vega bundle is not made yet
    # By turns, since the machine's speed drifts.
    turns = [
        (baseline_seconds(size, root), seconds(BUILD, root, before=clear, repeats=min(repeats, 3)))
        for _ in range(min(repeats, 3))
    ]
    reference, cold = map(statistics.median, zip(*turns, strict=True))
    report("baseline", f"{reference:.2f} s", "EXTRAPOLATED from 250 and 750 races" * (size == "L"))

    def against_baseline(label, time, more=""):
        report(label, f"{time:.2f} s", f"{reference / time:.1f}× the baseline{more}")

    nothing_cached = os.environ | {"XDG_CACHE_HOME": str(root / ".first")}
    first = seconds(BUILD, root, before=clear, environment=nothing_cached)
    seconds(BUILD, root, before=clear)
    against_baseline("cold build", cold)
    against_baseline("a user's first build, which also bundles Vega", first)
    edited = seconds(BUILD, root, before=lambda: measure.edit_subset(root), repeats=repeats)
    against_baseline("build after editing one subset", edited, f", {cold / edited:.1f}× our cold")
    against_baseline(
        "serve, from saving that edit to the new page", measure.serve_seconds(root, repeats)
    )
    against_baseline("build with nothing changed", seconds(BUILD, root, repeats=repeats))
    report("site size", f"{measure.megabytes(root / 'site'):.1f} MB")
    show_pages(root / "site")
    (footer := root / "templates/race.md").parent.mkdir()
    footer.write_text(FOOTER)
    time = seconds(BUILD, root, before=clear, repeats=repeats)
    against_baseline("cold build with a footer override", time, f", {time / cold:.2f} of plain")
    footer.unlink()
    clear()
    report("peak memory of a cold build", f"{measure.cost(BUILD, root)[1]:.0f} MB")
    for command in ("--help", "check", "score", "compare", "table upsets", "generate"):
        report(command, f"{seconds([*BALLOTSCORE, *command.split()], root, before=clear):.2f} s")
    report("Python API, every table", f"{seconds(API, root):.2f} s")
    report("add", f"{seconds([*BALLOTSCORE, *ADD.split()], root):.2f} s")


def other_shapes(root):
    for number, (label, shape) in enumerate(shapes.SHAPES.items()):
        shapes.project(folder := root / str(number), **shape)
        print(f" {label}")
        for command in ("check", "score", "table upsets"):
            report(command, f"{seconds([*BALLOTSCORE, *command.split()], folder):.2f} s")
        time = seconds(BUILD, folder)
        report(
            "cold build", f"{time:.2f} s", f"site of {measure.megabytes(folder / 'site'):.0f} MB"
        )
        show_pages(folder / "site")
        shutil.rmtree(folder)


def costs(table, root):
    for number, (label, shape) in enumerate(table.items()):
        shapes.project(folder := root / str(number), **shape)
        print(f" {label}: {measure.megabytes(folder / 'data'):.1f} MB of data")
        cpu, memory = measure.cost(BUILD, folder, CAP)
        report("cold build, CPU", f"{cpu:.1f} s", f"{memory:.0f} MB at the peak")
        sizes = {path: path.stat().st_size / 1e6 for path in (folder / "site").rglob("*.*")}
        page = max(size for path, size in sizes.items() if path.suffix == ".html")
        largest = f"largest file {max(sizes.values()):.1f} MB, largest page {page:.2f} MB"
        report("site", f"{sum(sizes.values()):.0f} MB", largest)
        shutil.rmtree(folder)


def phone(root):
    """The repository's own elections."""
    for name in ("config", "data"):
        shutil.copytree(PACKAGE.parent / name, root / name)
    seconds(BUILD, root)
    show_pages(root / "site", phone=True)


def formats(root):
    frame = shapes.project(root, races=100, forecasters=8, times=150)
    config = root / "config/e.yml"
    text = config.read_text()
    for suffix, write in shapes.FORMATS.items():
        write(frame, root / f"data/table.{suffix}")
        config.write_text(text.replace("forecasts.csv", f"table.{suffix}"))
        time = seconds([*BALLOTSCORE, "check"], root, repeats=3)
        report(f"check, {frame.height:,} rows as {suffix}", f"{time:.2f} s")


def main(names):
    others = {
        "scale": partial(costs, shapes.SCALE),
        "limits": partial(costs, shapes.LIMITS),
        "shapes": other_shapes,
        "formats": formats,
        "phone": phone,
    }
    if set(names) - {*make_data.SIZES, *others}:
        raise SystemExit(__doc__)
    compileall.compile_dir(
        PACKAGE, quiet=1
    )  # as an install does, and did for the baseline's libraries
    for name in names or [*make_data.SIZES, *others]:
        print(f"{name} ({os.cpu_count()} cores)", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            others[name](Path(scratch)) if name in others else sized(name, Path(scratch))


main(sys.argv[1:])
