"""Every election gets a map, the right way up."""

import json
import re
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from bs4 import BeautifulSoup

from tests.pages.synthetic import election, mixed
from tests.support import copy_bundled, write

ATLAS = Path(sys.prefix, "node_modules/us-atlas")


def boxes(project, name, number=0):
    """Each race's left, top, right and bottom, as shares of the map's width."""
    project.generate()
    page = BeautifulSoup(
        (project.root / f"reports/{name}/index.md").read_text("utf-8"), "html.parser"
    )
    drawing, found = page.select(".bs-map")[number], {}
    for link in drawing.select("a:has(path)"):
        rings = [
            np.array(re.findall(r"-?\d+", re.sub(r"h(\d+)v.*", r"l\1 \1", ring)), float)
            .reshape(-1, 2)
            .cumsum(0)
            for ring in link.path["d"].split("M")[1:]
        ]
        points = np.concatenate(rings) / int(drawing["viewbox"].split()[2])
        found[link.title.text.partition(":")[0]] = (*points.min(0), *points.max(0))
    return found


@pytest.mark.skipif(not ATLAS.is_dir(), reason=f"needs us-atlas at {ATLAS}")
@pytest.mark.parametrize("file", ["states-10m.json", "states-albers-10m.json"])
def test_us_atlas_is_upright_and_the_mainland_fills_the_map(tmp_path, file):
    project = copy_bundled(tmp_path, "us-2020-president")
    shutil.copy(ATLAS / file, tmp_path / "data")
    with (tmp_path / "config/us-2020-president.yml").open("a") as config:
        config.write(f"map: {{file: data/{file}}}\n")
    found = boxes(project, "us-2020-president")
    assert len(found) == 51
    assert found["Maine"][2] - found["California"][0] > 0.85
    assert found["North Dakota"][3] < found["Texas"][1] < found["Hawaii"][1]


@pytest.mark.parametrize(("layout", "shift"), [("odd-r", 1), ("even-r", -1)])
def test_hexjson_counts_rows_upwards_and_shifts_every_other(tmp_path, layout, shift):
    hexes = {"South": {"q": 0, "r": 0}, "East": {"q": 1, "r": 0}, "North": {"q": 0, "r": 1}}
    project = election(tmp_path, {"A": [0.6] * 3}, map={"file": "data/map.hexjson"})
    write(tmp_path, {"data/map.hexjson": json.dumps({"layout": layout, "hexes": hexes})})
    north, south, east = (boxes(project, "vote")[name] for name in ("North", "South", "East"))
    assert north[1] < south[1] == east[1]
    assert north[0] - south[0] == pytest.approx(shift * (east[0] - south[0]) / 2, abs=0.002)


def test_house_seats_are_grouped_by_state_and_none_overlap(tmp_path):
    found = boxes(copy_bundled(tmp_path, "us-2026-midterms"), "us-2026-midterms", 1)
    assert len({box[:2] for box in found.values()}) == 435
    west, east = (found[f"{state} 1 (House)"] for state in ("California", "Georgia"))
    assert west[0] < found["Texas 1 (House)"][0] < east[0]


def test_races_without_a_geography_are_blocks_by_region(tmp_path):
    found = boxes(mixed(tmp_path), "mixed")
    hill = [box for name, box in found.items() if int(name.split()[1]) % 3 == 0]
    vale = [box for box in found.values() if box not in hill]
    assert (len(hill), len(vale)) == (4, 8)
    assert max(box[2] for box in hill) < min(box[0] for box in vale)
