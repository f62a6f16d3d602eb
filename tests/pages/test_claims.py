"""Findings and chart titles agree with their tables, on random elections of every kind."""

import re
from collections import Counter

from bs4 import BeautifulSoup

from tests.pages.claims import CLAIMS
from tests.pages.synthetic import deep, ties
from tests.test_kinds import CASES, build

NO_CLAIM = re.compile(
    "Pick races on the map|Find a race|what the forecasters expected|How the forecasts"
)


def test_each_finding_and_chart_title_agrees_with_its_table(tmp_path):
    projects = [build(tmp_path / f"{kind}{seed}", kind, seed) for kind, seed in CASES]
    checked = Counter()
    for project in [*projects, deep(tmp_path / "deep"), ties(tmp_path / "ties")]:
        project.generate()
        for path in (project.root / "reports").glob("*/**/index.md"):
            page = BeautifulSoup(path.read_text("utf-8"), "html.parser")
            for words in page.select(".bs-finding, .bs-text, figcaption b"):
                found = [
                    (check, each)
                    for pattern, check in CLAIMS.items()
                    for each in pattern.finditer(words.text)
                ]
                assert found or words.name != "b" or NO_CLAIM.search(words.text), words.text
                for check, each in found:
                    try:
                        check(words, *each.groups())
                    except (AssertionError, StopIteration, KeyError) as error:
                        error.add_note(f"{path}: {words.text}")
                        raise
                    checked[check] += 1
    assert [check.__name__ for check in CLAIMS.values() if not checked[check]] == []
