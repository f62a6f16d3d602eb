"""The site's phrases live in templates/words.yml. All data is synthetic."""

import json
import re

import jinja2
import pytest
from bs4 import BeautifulSoup

from ballotscore.text.words import Words, english
from tests.pages.synthetic import deep, election
from tests.pages.translation import english_in, translated
from tests.support import REPOSITORY, refusal, write


@pytest.fixture
def project(tmp_path):
    return election(tmp_path, {"Ann": [0.8, 0.2, 0.8], "Bob": [0.6, 0.4, 0.6]})


def read(project, path):
    return BeautifulSoup((project.root / "site" / path).read_text("utf-8"), "html.parser")


def strings(value):
    """All text in a chart's data, except the colours' classes."""
    if isinstance(value, dict):
        value = [item for key, item in value.items() if key != "key"]
    return " ".join(map(strings, value)) if isinstance(value, list) else value or ""


def test_a_translated_site_has_no_english_left(tmp_path):
    deep(tmp_path / "english").generate()  # whose compiled templates this one shares
    project = translated(tmp_path)
    project.build()
    pages = list(tmp_path.glob("site/**/index.html"))
    assert len(pages) > 20
    for path in pages:
        page = read(project, path)
        for name in page.select("th code"):  # the downloads' columns
            name.clear()
        texts = [each.get_text(" ") for each in page.select("title, article, .md-nav--primary")]
        for name in ("aria-label", "title", "placeholder", "alt"):
            texts += [each[name] for each in page.select(f"article [{name}], form [{name}]")]
        for chart in page.select("[data-chart]"):
            texts.append(strings(json.loads(chart["data-chart"], parse_float=str, parse_int=str)))
        assert english_in(" ".join(texts)) == set(), path


@pytest.mark.parametrize(
    "path", sorted(REPOSITORY.glob("templates/*.[mhs]*")), ids=lambda p: p.name
)
def test_no_branch_of_a_template_holds_words_of_its_own(path):
    tree = jinja2.Environment().parse(path.read_text("utf-8"))
    text = " ".join(node.data for node in tree.find_all(jinja2.nodes.TemplateData))
    assert english_in(re.sub(r"(?s)\A---.*?---|<[^>]*>|data-\w+=", " ", text)) == set()
    assert max(map(len, path.read_text("utf-8").splitlines())) <= 200


def test_one_phrase_is_reworded_and_stays_text(project):
    project.build()
    write(project.root, {"templates/words.yml": "race:\n  won: '<b>*{race}*</b> chose {winner}.'"})
    project.build()
    finding = read(project, "vote/races/north/index.html").select_one(".bs-finding")
    assert finding.text.startswith("<b>*North*</b> chose Ash. ")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("race:\n  wun: x", "line 2: there is no phrase 'race.wun'.\n  Did you mean 'race.won'?"),
        ("race:\n  won: 'In {state}'", "line 2: race.won has no value 'state'"),
        ("race:\n  won: [a]", "line 2: race.won is not text"),
        ("format: {months: a b}", "line 1: there are 2 months"),
        ("language: pt_BR", "line 1: 'pt_BR' is no language"),
        ("format: {decimal: ','}", "line 1: `decimal` and `thousands` are the same mark"),
        ("race:\n  won: '{race went to {winner}'", "line 2: race.won has a brace"),
        ("language: elvish", "line 1: 'elvish' is no language"),
        (
            "finding:\n  score:\n    log_total: '{value:two}'",
            "line 3: finding.score.log_total cannot write",
        ),
    ],
)
def test_a_faulty_phrase_is_refused_on_its_line(project, words, said):
    assert f"templates/words.yml, {said}" in refusal(
        write(project.root, {"templates/words.yml": words})
    )


@pytest.mark.parametrize(("n", "text"), [(1, "1 okręg"), (3, "3 okręgi"), (1005, "1,005 okręgów")])
def test_plurals_follow_the_language(n, text):
    phrases = {**english().phrases, "language": "pl", "x": "{n:# okręg|# okręgi|# okręgów}"}
    assert Words(phrases)("x", n=n) == text
