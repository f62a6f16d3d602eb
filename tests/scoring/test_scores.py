"""The one list of scores, which everything else reads by name. All data is synthetic."""

import math
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup
from sklearn.metrics import log_loss

from tests.pages.synthetic import deep, election

# Put where a reader of positions would take it for the signed error.
WITH_ANOTHER = """
from ballotscore.scoring import rules, scores
miss = lambda given: 1 - rules.chance_of_winner(given.p, given.winner)
scores.SCORES.insert(3, new := scores.Score("miss", miss, "lower", 2, "Miss", shown=scores.BOTH))
scores.NAMED["miss"] = new
from ballotscore import Project
Project().generate()
print(Project().score()["miss"][0])
"""


@pytest.mark.parametrize("floor", [None, 0.3])
def test_log_loss_agrees_with_scikit_learn_and_takes_the_floor(tmp_path, floor):
    (row,) = election(tmp_path, {"A": [0.8, 0.9, 0.6]}, floor=floor).score().to_dicts()
    assert row["log_loss"] == pytest.approx(log_loss([1, 0, 1], [0.8, 0.7 if floor else 0.9, 0.6]))


def test_a_winner_with_no_chance_has_infinite_log_loss(tmp_path):
    assert election(tmp_path, {"A": [0, 0.5, 0.5]}).score()["log_loss"][0] == math.inf


def test_another_score_adds_its_column_and_moves_no_other_figure(tmp_path):
    def figures(root):
        found = {}
        for path in {*(root := root / "reports").glob("**/index.md")} - {
            root / "wards/sources/index.md"
        }:
            page = BeautifulSoup(path.read_text("utf-8"), "html.parser")
            for number, table in enumerate(page.select("table")):
                header, *rows = ([c.text for c in row.select("th, td")] for row in table("tr"))
                for name, column in zip(header, zip(*rows, strict=False), strict=False):
                    found[path.relative_to(root).as_posix(), number, name] = column
            found[path.relative_to(root).as_posix(), 0, "drawn"] = list(map(str, page("figure")))
        return found

    deep(tmp_path / "plain").generate()
    deep(tmp_path / "more")
    done = subprocess.run(
        [sys.executable, "-c", WITH_ANOTHER], cwd=tmp_path / "more", capture_output=True, check=True
    )
    plain, more = figures(tmp_path / "plain"), figures(tmp_path / "more")
    assert {key: value for key, value in more.items() if key[2] != "Miss"} == plain
    assert more["wards/index.md", 0, "Miss"][0] == f"{float(done.stdout):.2f}"
    assert ("wards/races/ward-1/index.md", 1, "Miss") in more
    assert ("wards/explorer/index.md", 0, "Miss") in more
