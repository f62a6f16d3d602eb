"""The manual says what the product does."""

import re
import shlex

import pytest

from ballotscore import Project
from ballotscore.config import models
from ballotscore.scoring.tables import TABLES
from ballotscore.text.words import english
from tests.support import CORPUS, REPOSITORY, needs_shared, run, write

PAGES = [
    *REPOSITORY.glob("*.md"),
    *REPOSITORY.glob("d*/**/*.md"),
    REPOSITORY / "examples/README.md",
]


def text(name):
    return (REPOSITORY / name).read_text("utf-8")


def blocks(name, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", text(name))


@needs_shared
def test_the_first_steps_give_the_score_that_they_quote(tmp_path):
    copies = {
        "$copies/1976-2020-president.csv": "results/1976-2020-president.csv",
        "$copies/538/2020_presidential_state_toplines.csv": (
            "538/presidential_state_toplines_2020.csv"
        ),
        "$model/economist_model_output.zip": "economist/economist_model_output.zip",
    }
    for line in re.findall("(?m)^ballotscore (add .*)", text("docs/start.md")):
        done = run(tmp_path, *(CORPUS / copies[x] if x in copies else x for x in shlex.split(line)))
        assert done.returncode == 0, done.stderr
    first = Project(tmp_path).score().row(0, named=True)
    assert f"{first['forecaster']} first, at −{-first['log_total']:.4f} bits" in text(
        "docs/start.md"
    )


def test_the_common_config_and_the_templates_work_as_printed(tmp_path):
    template, own = blocks("docs/pages.md", "jinja")
    files = {
        "data/forecasts.csv": "model,state,date,chance\nModel A,Ohio,2026-11-01,20%\n",
        "data/results.csv": "state,winner\nOH,R\n",
        "config/e.yml": blocks("docs/config.md", "yaml")[0],
        "templates/race.md": template,
        "templates/pages/own.md": own,
        "templates/words.yml": blocks("docs/pages.md", "yaml")[0],
    }
    write(tmp_path, files).build()
    assert "Model A: −0,32" in (tmp_path / "site/e/own/index.html").read_text("utf-8")
    assert "Wahlkreis" in (tmp_path / "site/e/index.html").read_text("utf-8")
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
