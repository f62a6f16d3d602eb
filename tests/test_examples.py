"""The projects in examples/ give the reference numbers on the publishers' untouched files."""

import re

import pytest
from pytest import approx

from ballotscore.config.load import load_config
from ballotscore.files import Files
from tests.examples import DOWNLOADS, EXAMPLES, stage_example
from tests.support import CORPUS, needs_shared, write

pytestmark = needs_shared


@pytest.fixture(scope="module")
def us_2020(tmp_path_factory):
    return stage_example("us-2020", tmp_path_factory.mktemp("us-2020"))


def board(project, subset="All races"):
    return {row["forecaster"]: row for row in project.score().filter(subset=subset).to_dicts()}


def edited(root, name, *replacements):
    stage_example(name, root)
    text = (root / f"config/{name}.yml").read_text("utf-8")
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    return write(root, {f"config/{name}.yml": text.encode()})


def test_every_example_is_tested():
    assert sorted(path.parent.name for path in EXAMPLES.glob("*/mkdocs.yml")) == list(DOWNLOADS)


@pytest.mark.parametrize("name", DOWNLOADS)
def test_every_source_has_the_address_that_its_corpus_file_came_from(name):
    listing = (CORPUS / "SOURCES.md").read_text("utf-8")
    pinned = {
        file.removesuffix("/*"): f"https://raw.githubusercontent.com/{repo}/{commit}/{path}"
        for file, repo, commit, path in re.findall(r"\| `(.+?)` \| (\S+) `(\w+)` `(.+?)`", listing)
    }
    config = load_config(Files(EXAMPLES / name), name, f"config/{name}.yml")
    sources = [entry.spec for entry in config.results()]
    for forecaster, spec in config.spec.forecasters.items():
        sources += [entry.spec for entry in config.sources(forecaster)]
        sources += [spec.simulations] if spec.simulations else []
    for source in sources:
        address = pinned[DOWNLOADS[name][source.file.split("/")[1]]]
        assert source.url == address.replace("*", "{race}.csv")
        assert source.sha256


def test_2020_leaderboard(us_2020):
    rows = board(us_2020)
    assert {name: (row["races"], round(row["log_total"], 4)) for name, row in rows.items()} == {
        "The Economist": (51, -7.3916),
        "FiveThirtyEight": (51, -9.2680),
        "PredictIt": (51, -11.7628),
    }
    assert rows["The Economist"]["brier"] == approx(0.03354, abs=5e-6)
    assert rows["FiveThirtyEight"]["brier"] == approx(0.03586, abs=5e-6)


def test_2020_as_of_31_october_with_only_the_democratic_contract(tmp_path):
    project = edited(
        tmp_path,
        "us-2020",
        ("geography:", "as_of: 2020-10-31\ngeography:"),
        ("kind: market", "kind: market\n    where: {ContractName: Democratic}"),
    )
    rows = board(project)
    assert rows["FiveThirtyEight"]["log_total"] == approx(-9.1255, abs=5e-5)
    assert rows["PredictIt"]["log_total"] == approx(-11.3970, abs=5e-5)
    assert not rows.get("The Economist", {}).get("races")
    assert project.table("map_scores").is_empty()


def test_2020_averaged_over_october(us_2020):
    rows = us_2020.table("window_scores").select("forecaster", "days", "races", "brier").rows()
    assert rows == [
        ("FiveThirtyEight", 31, 51, approx(0.03921, abs=5e-6)),
        ("PredictIt", 31, 51, approx(0.04168, abs=5e-6)),
    ]


def test_2020_whole_map(us_2020):
    (row,) = us_2020.table("map_scores").to_dicts()
    assert (row["matches"], row["draws"]) == (82, 16_000)
    assert (row["map_bits"], row["crps"]) == approx((-7.608, 25.557), abs=5e-4)


def test_2020_vote_shares_compare_like_with_like(us_2020):
    rows = us_2020.table("vote_scores").select("forecaster", "quantity", "races", "level").rows()
    assert rows == [
        ("FiveThirtyEight", "two_party", 51, None),
        ("The Economist", "two_party", 51, 0.95),
        ("FiveThirtyEight", "share", 51, 0.8),
    ]


def test_the_economists_intervals_hold_95_percent_of_its_draws(us_2020):
    election = us_2020.load()[0].election
    economist = election.forecasters[election.names.index("The Economist")]
    (votes,), draws = economist.votes, economist.draws
    inside = (votes.low[draws.races] <= draws.shares) & (draws.shares <= votes.high[draws.races])
    assert inside.mean() == approx(0.95, abs=0.001)


def test_2018_midterms(tmp_path):
    project = stage_example("us-2018-midterms", tmp_path)
    house = board(project, "House")
    versions = [house[f"FiveThirtyEight {name}"] for name in ("Lite", "Classic", "Deluxe")]
    assert [(row["races"], round(row["log_total"], 1)) for row in versions] == [
        (433, -65.5),
        (433, -55.3),
        (433, -48.6),
    ]
    assert house["FiveThirtyEight's categories"]["rank"] is None
    assert board(project, "Senate")["FiveThirtyEight Lite"]["races"] == 35
    assert board(project, "Governor")["FiveThirtyEight Lite"]["races"] == 36
    assert project.table("ratings")["won"].sum() == 504


@pytest.mark.parametrize(("safe", "bits"), [(0.95, -83.5), (0.999, -59.7)])
def test_the_reading_of_safe_moves_the_2018_house_total(tmp_path, safe, bits):
    project = edited(
        tmp_path,
        "us-2018-midterms",
        ("Solid D: 0.99", f"Solid D: {safe}"),
        ("Safe R: 0.01", f"Safe R: {1 - safe:.3f}"),
    )
    assert round(board(project, "House")["FiveThirtyEight's categories"]["log_total"], 1) == bits


def test_germany_2025(tmp_path):
    project = stage_example("germany-2025", tmp_path)
    row = board(project)["Zweitstimme.org"]
    assert (row["races"], row["brier"]) == (299, approx(0.06833, abs=5e-6))
    assert board(project, "Eastern states and Berlin")["Zweitstimme.org"]["races"] == 60
