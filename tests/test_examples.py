"""The projects in examples/ give the reference numbers on the publishers' untouched files."""

import csv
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


def pinned():
    """Each corpus file's address. A row may list several, and refer to the row above."""
    found, place = {}, ""
    for row in (CORPUS / "SOURCES.md").read_text("utf-8").splitlines():
        if cells := re.match(r"\| (`.+?`) \| (.+?) \|", row):
            place = (
                "/".join(m.groups()) if (m := re.match(r"(\S+) `(\w{40})`", cells[2])) else place
            )
            path = "".join(re.findall(r"`(?!\w{40})([^`]+)`(?:,|$)", cells[2]))
            for file in re.findall(r"`(.+?)`", cells[1]):
                own = path if path and path[-1] != "/" else path + file.rpartition("/")[2]
                found[file.removesuffix("/*")] = f"https://raw.githubusercontent.com/{place}/{own}"
    return found


def test_every_example_is_tested():
    assert sorted(path.parent.name for path in EXAMPLES.glob("*/mkdocs.yml")) == sorted(DOWNLOADS)


@pytest.mark.parametrize("name", DOWNLOADS)
def test_every_source_has_the_address_that_its_corpus_file_came_from(name):
    config = load_config(Files(EXAMPLES / name), name, f"config/{name}.yml")
    sources = [*config.spec.results, *config.spec.lookup]
    for forecaster, spec in config.spec.forecasters.items():
        sources += [*(entry.spec for entry in config.sources(forecaster)), *spec.total]
        sources += [spec.simulations] if spec.simulations else []
    for source in sources:
        address = pinned()[DOWNLOADS[name][source.file.split("/")[1]]]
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


@pytest.fixture(scope="module")
def uk(tmp_path_factory):
    return stage_example("uk-2024", tmp_path_factory.mktemp("uk"))


def test_uk_seats_called(uk):
    columns = "forecaster", "called", "races", "shared_called", "shared_races"
    assert uk.table("calls").select(columns).rows() == [
        ("YouGov", 561.5, 631, 559.5, 629),
        ("Election Maps UK", 561, 632, 558, 629),
        ("YouGov, 3 June", 558, 631, 557, 629),
        ("New Statesman", 552, 630, 551, 629),
        ("Focaldata", 539, 631, 538, 629),
        ("Ipsos", 537, 631, 535, 629),
        ("Survation", 501, 631, 500, 629),
        ("The Economist / WeThink", 498, 632, 496, 629),
    ]
    assert [row["rank"] for row in board(uk, "Races everyone forecast").values()] == [*range(1, 9)]
    assert uk.score()["log_total"].is_null().all()
    assert uk.compare().is_empty()


def test_uk_seat_totals_agree_with_the_trackers_own_scores(uk):
    with (CORPUS / "uk2024/forecast-accuracy.csv").open(encoding="utf-8") as file:
        published = {row["Forecaster"]: float(row[".estimate"]) for row in csv.DictReader(file)}
    ours = dict(uk.table("total_errors").select("forecaster", "absolute_error").rows())
    assert [ours[name] for name in ("New Statesman", "YouGov", "Savanta")] == approx(
        [5.143, 7.429, 29.143], abs=5e-4
    )
    for name, spec in uk.load()[0].config.spec.forecasters.items():
        if spec.total and name != "Survation":
            assert ours[name] == approx(published[spec.total[0].where["Forecaster"].is_[0]])


def test_2022_house(tmp_path):
    project = stage_example("us-2022-house", tmp_path)
    assert board(project)["Cory McCartan"]["log_total"] == approx(-72.8814, abs=5e-5)
    assert project.table("total_scores").select("result", "crps", "p_control").rows() == [
        (213, approx(9.9548, abs=5e-5), 0.11496),
        (213, approx(5.3073, abs=5e-5), 0.2397),
    ]
