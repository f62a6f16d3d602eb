"""The manual says what the product does."""

import re

import pytest

from ballotscore.config import models
from ballotscore.scoring.tables import TABLES
from ballotscore.text.words import english
from tests.support import REPOSITORY, write

PAGES = [
    *REPOSITORY.glob("*.md"),
    *REPOSITORY.glob("d*/**/*.md"),
    REPOSITORY / "examples/README.md",
]


def text(name):
    return (REPOSITORY / name).read_text("utf-8")


def blocks(name, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", text(name))


def test_the_first_steps_give_the_score_that_they_quote(tmp_path):
    forecasts, results = blocks("docs/start.md", "csv")
    [config], [template, own] = blocks("docs/start.md", "yaml"), blocks("docs/pages.md", "jinja")
    files = {"data/forecasts.csv": forecasts, "data/results.csv": results}
    files |= {
        "templates/pages/own.md": own,
        "templates/words.yml": blocks("docs/pages.md", "yaml")[0],
    }
    project = write(tmp_path, files | {"config/e.yml": config, "templates/race.md": template})
    first = project.score().row(0, named=True)
    assert f"{first['forecaster']} first at −{-first['log_total']:.4f} bits" in text(
        "docs/start.md"
    )
    project.build()
    assert f"{first['forecaster']}: −" in (tmp_path / "site/e/own/index.html").read_text("utf-8")
    assert "Wahlkreise" in (tmp_path / "site/e/index.html").read_text("utf-8")
    assert "a mistake in Ohio?" in (tmp_path / "site/e/races/oh/index.html").read_text("utf-8")


def test_every_config_key_is_documented():
    kinds = (each for each in vars(models).values() if hasattr(each, "model_fields"))
    keys = {field.alias or name for kind in kinds for name, field in kind.model_fields.items()}
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", text("docs/config.md")))))
    assert keys - words == set()


def test_every_table_is_documented():
    rows = re.findall(r"(?m)^\| `(\w+)` \| (.*) \|$", text("docs/python.md"))
    assert dict(rows) == {name: english()(f"table.{name}") for name in TABLES}


def test_ci_runs_the_readmes_test_command():
    assert blocks("README.md", "sh")[1].strip() in text(".ci/run")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(REPOSITORY)))
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`", "", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
