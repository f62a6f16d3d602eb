"""Whatever came before, a build gives the site that a new folder would. All data is synthetic."""

import json
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from ballotscore import Project
from tests.pages.synthetic import contest, mixed
from tests.publish.projects import append, cold, files, hashes, page, replace, synthetic
from tests.support import run, write

OWN = "reports/about.md"


def first_config(root):
    return min(root.glob("config/*.yml"))


def toggle(path, text):
    """Add `text` to a file, or take it out again."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists() or text not in path.read_text():
        append(path, text)
    elif path.read_text() == text:
        path.unlink()
    else:
        replace(path, text, "")


def subset(root):
    toggle(first_config(root), "subsets: {Up: {races: [North, West]}}\n")


def title(root):
    replace(first_config(root), "title: ", "title: New ")


def race(root):
    toggle(first_config(root), "ignore_races: [South]\n")


def data(root):
    for path in root.glob("data/*/model.csv"):
        before = path.stat()
        replace(path, *(("0.8", "0.9") if "0.8" in path.read_text() else ("0.9", "0.8")))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def template(root):
    text = '{% extends "default/race.md" %}{% block footer %}Ours{% endblock %}'
    toggle(root / "templates/race.md", text)


def style(root):
    toggle(root / "templates/assets/site.css", "p { color: red }")


def theme(root):
    text = '{% extends "base.html" %}{% block announce %}Ours{% endblock %}'
    toggle(root / "templates/theme/main.html", text)


def site_name(root):
    replace(root / "mkdocs.yml", "site_name: ", "site_name: New ")


def nav(root):
    toggle(root / "mkdocs.yml", "nav: [index.md]\n")


def own_page(root):
    toggle(root / OWN, "# About\n")


def own_title(root):
    old = (root / OWN).read_text() if (root / OWN).exists() else ""
    write(root, {OWN: f"# Title {len(old)}\n{old}"})


def rename(root):
    first_config(root).rename(root / f"config/x{first_config(root).name}")


def remove_or_add(root):
    if len(list(root.glob("config/*"))) > 1:
        first_config(root).unlink()
    else:
        shutil.copy(first_config(root), root / f"config/a{first_config(root).name}")


def build_alone(root):
    Project(root).build(first_config(root).stem)


def generate(root):
    data(root)
    Project(root).generate()


def delete_cache(root):
    shutil.rmtree(root / ".ballotscore")


def corrupt_cache(root):
    for path in files(root / ".ballotscore").values():
        path.write_bytes(path.read_bytes().replace(b"Synthetic", b"Sabotaged")[:-1])


def tamper(root):
    pages = sorted(root.glob("site/**/races/*/index.html"))
    append(pages[0], "tampered")
    pages[-1].unlink()
    append(root / "site/assets/ballotscore/site.js", "tampered")
    append(min(root.glob("site/assets/stylesheets/*.css")), "tampered")
    write(root, {"site/assets/.DS_Store": "litter"})


def delete_report(root):
    min(root.glob("reports/*/races/*/index.md")).unlink()


EDITS = [
    *(subset, title, race, data, template, style, theme, site_name, nav, own_page, own_title),
    *(rename, remove_or_add, build_alone, generate, delete_cache, corrupt_cache, tamper),
    delete_report,
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = synthetic(tmp_path_factory.mktemp("built"), "mayor", "senate")
    project.build()
    return project.root


def rounds(edits):
    return st.lists(st.lists(edits, min_size=1, max_size=3, unique=True), min_size=2, max_size=3)


# Each example costs seconds and is short already, so none is shrunk.
@settings(max_examples=3, phases=[Phase.explicit, Phase.generate])
@given(rounds(st.sampled_from(EDITS)))
@example([[subset, own_page], [own_title], [data, tamper], [template, delete_report], [style]])
@example([[remove_or_add], [build_alone], [theme], [race, corrupt_cache], [rename, generate]])
@example([[remove_or_add, nav, delete_cache], [nav], [site_name], [title]])
def test_an_incremental_site_is_identical_to_a_cold_one(built, sequence):
    with tempfile.TemporaryDirectory() as folder:
        root = Path(shutil.copytree(built, f"{folder}/project"))
        for edits in sequence:
            for edit in sorted(edits, key=lambda edit: edit is delete_cache):
                edit(root)
            Project(root).build()
            assert hashes(root / "site") == cold(root, own=[OWN] if (root / OWN).exists() else [])


def configure(**choices):
    """An edit that sets each key of the mixed election, or takes it out again."""

    def edit(root):
        config = json.loads((path := root / "config/mixed.yml").read_text())
        toggled = {k: v for k, v in config.items() if k not in choices}
        path.write_text(json.dumps(toggled | {k: v for k, v in choices.items() if k not in config}))

    return edit


def swap(name, one, other):
    def edit(root):
        text = (root / name).read_text()
        (root / name).write_text(text.replace(*((one, other) if one in text else (other, one)), 1))

    return edit


WARDS = configure(subsets={"Low": {"races": ["Ward 0 Council", "Ward 1 Board", "Ward 2 Council"]}})
FLOOR, CALLED = configure(floor=0.05), configure(rank_by="called")
REGION = swap("data/won.csv", "Hill", "Moor")
TOTAL = swap("config/mixed.yml", '"Ash": 8', '"Ash": 9')
PICK = swap("data/2.csv", "Council,Ash", "Council,Cedar")


@settings(max_examples=2, phases=[Phase.explicit, Phase.generate])
@given(rounds(st.sampled_from([WARDS, FLOOR, CALLED, REGION, TOTAL, PICK, delete_report])))
@example([[WARDS], [WARDS, delete_report], [REGION, WARDS], [TOTAL], [PICK, FLOOR]])
def test_so_is_one_with_regions_totals_and_picks(sequence):
    with tempfile.TemporaryDirectory() as folder:
        mixed(root := Path(folder), 1).build()
        for edits in sequence:
            for edit in edits:
                edit(root)
            Project(root).build()
            assert hashes(root / "site") == cold(root)


def test_so_is_a_large_field_whose_best_placed_turn_on_a_subset(tmp_path):
    for races in (["Ward 0", "Ward 1"], ["Ward 2", "Ward 3"]):
        project = contest(tmp_path, 22, 5, headline="Key")
        config = json.loads((path := tmp_path / "config/contest.yml").read_text())
        path.write_text(json.dumps(config | {"subsets": {"Key": {"races": races}}}))
        project.build()
    assert hashes(tmp_path / "site") == cold(tmp_path)


def stamps(root):
    found = {**files(root / "reports"), **{f"/{n}": p for n, p in files(root / "site").items()}}
    return {name: (path.stat().st_ino, path.stat().st_mtime_ns) for name, path in found.items()}


@pytest.mark.parametrize("election", [None, "mayor"])
def test_a_second_build_does_nothing(root, election):
    first = Project(root).build(election)
    before = stamps(root)
    second = Project(root).build(election)
    assert (first.rescored, first.changed) == (["mayor"], True)
    assert (second.rescored, second.rebuilt, second.changed) == ([], 0, False)
    assert stamps(root) == before


def test_an_edit_rebuilds_only_its_own_election(tmp_path):
    project = synthetic(tmp_path, "mayor", "senate")
    everything = project.build().rebuilt
    subset(tmp_path)
    again = project.build()
    assert again.rescored == ["mayor"]
    assert 0 < again.rebuilt < everything / 2
    assert "Counted in All races and Up" in page(tmp_path, "mayor/races/north")


def test_another_process_builds_the_same_bytes(root):
    assert run(root, "build", PYTHONHASHSEED="7", TZ="America/Los_Angeles").returncode == 0
    assert hashes(root / "site") == cold(root)
    assert not list(root.glob(".ballotscore/stage*"))
