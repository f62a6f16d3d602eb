"""What the built site says is true, and it builds at all, in each unusual kind of election."""

import re

import pytest
from bs4 import BeautifulSoup

from ballotscore import InputError, Project
from ballotscore.scoring.tables import TABLES
from ballotscore.text.words import english
from tests.pages.synthetic import as_csv, election, mixed
from tests.support import copy_bundled, write

GOOD, POOR = [0.8, 0.2, 0.8], [0.6, 0.4, 0.6]
NEVER = re.compile(
    r"is the better forecaster|equally good|\b(nan|inf|None(?! of| before))\b|\{\{|BS[A-Z]{4}"
)


def read(project, name="vote"):
    """Build the site, check what holds on every page, and give each page's text by address."""
    project.build()
    folder, pages = project.root / "site", {}
    for path in folder.rglob("index.html"):
        article = re.search(r"(?s)<article.*</article>", path.read_text("utf-8"))[0]
        page = BeautifulSoup(article, "html.parser")
        text = " ".join(page.get_text().split())
        address = path.parent.relative_to(folder).as_posix()
        assert not NEVER.search(text), address
        pages[address.removeprefix(name).strip("/")] = text
    return pages


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    return read(copy_bundled(tmp_path_factory.mktemp("real")), "")


def test_2020(real):
    page = real["us-2020-president"]
    assert "The Economist scored best in this election, with −7.50 bits over 51 races." in page
    assert "Its lead over FiveThirtyEight and PredictIt is within what luck would give." in page
    assert "PredictIt has the best Brier score on “Swing-like states”" in page
    assert "The Economist scored best in this election" in real["."]


def test_wherever_minus_infinity_is_a_score_its_race_is_named(real):
    showing = {
        address: text
        for address, text in real.items()
        if "−∞" in text.replace("if either is −∞", "") and "senate" not in address
        if not address.endswith("method") or "2016" in address
    }
    assert len(showing) >= 7
    for address, text in showing.items():
        assert "no chance in Michigan" in text or address.endswith("races/mi"), address


def test_the_leaderboard_gives_each_forecasters_date(tmp_path):
    spread = {"2030-10-01": [0.6, 0.4, None], "2030-11-02": [None, None, 0.6]}
    page = read(election(tmp_path, {"Ann": GOOD, "Bob": spread}))[""]
    assert re.search(r"Ann\S* of 34 Nov", page)
    assert re.search(r"Bob\S* of 31 Oct to 2 Nov", page)
    assert "Forecasts over 7 days older than the cut-off: Bob in 2 races." in page


def test_a_clear_lead_is_beyond_luck_only_if_a_swing_can_be_modelled(tmp_path):
    chances = {"Ann": [0.9, 0.1] * 15, "Bob": [0.4, 0.6] * 15}
    common = {"winners": ["Ash", "Birch"] * 15, "races": [f"Ward {n}" for n in range(30)]}
    pages = read(election(tmp_path / "a", chances, **common))
    assert "Its lead over Bob is more than luck alone would plausibly give." in pages[""]
    pages = read(election(tmp_path / "b", chances, candidates=None, **common))
    assert "luck cannot be ruled out" in pages[""]
    assert "more than luck alone" not in " ".join(pages.values())
    assert "Not judged: no swing is modelled" in pages["luck"]


def test_a_tie(tmp_path):
    pages = read(election(tmp_path, {"Ann": GOOD, "Bob": GOOD, "Cy": POOR}))
    assert "Ann and Bob tied for the best score in this election, with −0.97 bits" in pages[""]
    assert "Its lead" not in pages[""]
    assert "There is no sole leader" in pages["luck"]
    assert "It shares rank 1 of 3 on" in pages["forecasters/bob"]


def test_one_forecaster(tmp_path):
    races = ["AZ", "GA", "OH"]
    pages = read(election(tmp_path, {"Ann": GOOD}, races=races, geography="us-states"))
    assert (
        "Ann is the only forecaster ranked in this election, with −0.97 bits over 3 races."
        in pages[""]
    )
    assert "Ann scored best" not in pages[""]
    assert "Find a race" in pages[""]
    assert not {"luck", "rules"} & pages.keys()


def test_one_at_minus_infinity(tmp_path):
    pages = read(election(tmp_path, {"Ann": POOR, "Bob": [1, 1, 1]}))
    assert "Ann scored best in this election, with −2.21 bits" in pages[""]
    assert "−∞: Bob gave the winner no chance in South." in pages[""]
    assert "It gave the winner no chance in South." in pages["forecasters/bob"]


def test_all_at_minus_infinity(tmp_path):
    pages = read(election(tmp_path, {"Ann": [0, 0.4, 0.6], "Bob": [1, 1, 1]}))
    finding = (
        "Every ranked forecaster scored −∞, by giving a winner no chance (North and South). "
        "Bob has the best Brier score in this election, over 3 races."
    )
    assert finding in pages[""]
    assert finding in pages["."]
    assert "It ranks" not in pages["forecasters/ann"]


def test_the_only_forecaster_at_minus_infinity(tmp_path):
    pages = read(election(tmp_path, {"Bob": [1, 1, 1]}))
    assert "with −∞ bits over 3 races. It gave the winner no chance in South." in pages["."]


def test_no_shared_races(tmp_path):
    pages = read(election(tmp_path, {"Ann": [0.8, None, None], "Bob": [None, 0.3, 0.6]}))
    assert "Nobody is ranked: no forecaster covered all 3 decided races" in pages[""]
    assert "luck" not in pages


def test_partial_coverage_is_ranked_on_the_shared_races(tmp_path):
    pages = read(election(tmp_path, {"Ann": [0.8, 0.2, None], "Bob": [None, 0.3, 0.6]}))
    assert "with −0.32 bits on the 1 race that everyone forecast." in pages[""]


def test_no_decided_races(tmp_path):
    pages = read(election(tmp_path, {"Ann": GOOD, "Bob": POOR}, ["", "", ""]))
    assert "No race has been decided yet, so nobody has a score so far." in pages[""]
    assert "North is undecided, so it is shown and not scored." in pages["races/north"]
    assert "Ann covers 3 races. None of them is decided yet." in pages["forecasters/ann"]


@pytest.mark.parametrize(
    ("last", "outlook"),
    [(0.99, "and Bob could still catch up"), (0.6, "but no outcome there would change the leader")],
)
def test_provisional_calls(tmp_path, last, outlook):
    chances = {"Ann": [0.8, 0.2, last], "Bob": POOR}
    pages = read(election(tmp_path, chances, ["Ash", "Birch", ""], calls={"East": "Ash"}))
    assert "Ann scored best so far" in pages[""]
    assert f"1 race is undecided or provisional, {outlook}." in pages[""]
    assert "Ash is the provisional winner of East." in pages["races/east"]


def test_no_candidates(tmp_path):
    pages = read(election(tmp_path, {"Ann": GOOD, "Bob": POOR}, candidates=None))
    assert "Ann scored best in this election, with −0.97 bits" in pages[""]
    assert "positive bias" not in pages[""]


def test_a_forecaster_with_nothing_before_the_cut_off(tmp_path):
    pages = read(election(tmp_path, {"Ann": GOOD, "Bob": POOR, "Cy": {"2030-11-06": [1, 0, 1]}}))
    assert "Ann scored best in this election" in pages[""]
    assert "Cy has no forecast from before the cut-off." in pages["forecasters/cy"]


@pytest.mark.parametrize("table", [{}, {"Safe Ash": 0.99, "Safe Birch": 0.01}])
def test_ratings_are_never_ranked_unasked(tmp_path, table):
    ratings = [("North", "Safe Ash"), ("South", "Safe Birch"), ("East", "Safe Ash")]
    write(tmp_path, {"data/rated.csv": as_csv(["race", "rating"], *ratings)})
    rater = {"kind": "ratings", "file": "data/rated.csv", "ratings": table}
    rater["columns"] = {"race": "race", "rating": "rating"}
    pages = read(election(tmp_path, {"Ann": GOOD, "Bob": POOR}, forecasters={"Rater": rater}))
    assert "Ann scored best in this election" in pages[""]
    assert "Wins by rating" in pages["forecasters/rater"]
    assert ("Rater (ratings) scored −0.04 bits" in pages["forecasters/rater"]) == bool(table)
    assert ("Ratings are shown, and not scored." in pages["forecasters/rater"]) != bool(table)
    assert ("Safe Ash as 99.0% Ash" in pages["method"]) == bool(table)


def test_an_empty_subset(tmp_path):
    subsets = {"Toss-ups": {"contested": {"between": [0.49, 0.51]}}}
    pages = read(election(tmp_path, {"Ann": GOOD, "Bob": POOR}, subsets=subsets))
    assert "Ann scored best in this election" in pages[""]
    assert "No race belongs to this subset." in pages[""]


def test_the_winner_changes_with_the_rule(tmp_path):
    chances = {"Ann": [0.99, 0.01, 0.15], "Bob": [0.5, 0.5, 0.5]}
    subsets = {"Coast": {"races": ["East"]}}
    pages = read(election(tmp_path, chances, subsets=subsets))
    assert (
        "It can. Of the 5 ways of scoring tried here, 4 put Ann first and 1 does not." in pages[""]
    )
    assert "Leaving out North or South alone would change the leader." in pages["rules"]
    assert "Bob has the best log score on “Coast”." in pages[""]


def test_the_best_races_are_where_it_beat_the_others_most(tmp_path):
    # Ann's lowest chance, in North, is where she beat Bob by most. Her highest trails his.
    pages = read(election(tmp_path, {"Ann": [0.4, 0.2, 0.9], "Bob": [0.1, 0.3, 0.95]}))
    best = pages["forecasters/ann"].partition("Best:")[2].partition("Calibration")[0]
    assert re.findall(r"(North|South|East) ?[\d.]+% ?(\+\d+\.\d)", best) == [
        ("North", "+30.0"),
        ("South", "+10.0"),
    ]
    assert "East" not in best


def test_provisional_results_are_marked_wherever_they_are_added_up(tmp_path):
    project = election(
        tmp_path, {"Ann": GOOD, "Bob": POOR}, ("Ash", "", ""), calls={"South": "Birch"}
    )
    pages = read(project)
    warning = "Not final: 1 race is undecided and 1 race is scored on a provisional call"
    assert all(warning in pages[page] for page in (".", "", "luck", "rules", "forecasters/ann"))
    assert "not final" in pages["track-record/ann"]


def test_a_latecomer_is_not_who_was_right_early(tmp_path):
    chances = {
        "Ann": {"2030-09-01": GOOD, "2030-11-04": GOOD},
        "Bob": {"2030-09-01": POOR},
        "Cy": {"2030-11-03": [0.9, 0.1, 0.9]},
    }
    pages = read(election(tmp_path, chances))
    assert "30 days before the election, Ann led the 2 forecasters then ranked" in pages["campaign"]
    assert "Cy first. Under 2 more, Cy lacks the forecasts to be ranked." in pages["rules"]
    assert "Its lead over Ann and Bob is" in pages[""]
    history = Project(tmp_path).table("forecast_history").filter(race="South", forecaster="Ann")
    assert [(str(day), p) for day, p in history.select("day", "probability").rows()] == [
        ("2030-09-01", 0.2),
        ("2030-11-04", 0.2),
    ]


def test_an_election_with_no_forecast_at_all_is_not_published(tmp_path):
    with pytest.raises(InputError, match="nobody has a forecast by the cut-off, 4 Nov 2029"):
        election(tmp_path, {"Ann": GOOD}, date="2029-11-05").build()


def test_the_luck_chart_names_the_leader_and_each_row_of_the_table_explains_itself(real):
    page = real["us-2016-president/luck"]
    assert "The dot is how far FiveThirtyEight" in page
    assert "Not judged: Daily Kos scored −∞, so see the Brier score" in page
    for lead, low, high in re.findall(r"\+([\d.]+)([−+][\d.]+) to ([−+][\d.]+) ?No: inside", page):
        assert float(low.replace("−", "-")) <= float(lead) <= float(high.replace("−", "-"))
    assert "No: inside" in page


def test_a_subset_chosen_from_the_results_is_no_way_of_scoring(tmp_path):
    chances = {"Ann": [0.9, 0.6, 0.9], "Bob": [0.6, 0.45, 0.6]}
    subsets = {"named": {"races": "South"}, "won": {"where": {"winner": "Birch"}}}
    named, won = (
        read(election(tmp_path / name, chances, subsets={"Some": rule}))["rules"]
        for name, rule in subsets.items()
    )
    assert "It can." in named
    assert "all put Ann first" in won


def test_the_rules_page_names_a_rival_who_lacks_races(tmp_path):
    pages = read(election(tmp_path, {"Ann": GOOD, "Bob": POOR, "Cy": [0.9, 0.1, None]}))
    assert "Cy lacks some races" in pages["rules"]


def test_a_track_record_says_when_a_first_place_rests_on_part_of_an_election(real):
    assert re.search(r"came first[^|]{,200} 7 of the 51 races", real["track-record/polymarket"])


def test_undecided_races_show_their_forecasts(tmp_path):
    page = read(election(tmp_path, {"Ann": GOOD, "Bob": POOR}, ("", "", "")))[""]
    assert "Birch 80.0%" in page
    assert "0 of 0" not in page


def test_a_multi_party_election_shows_only_what_applies(tmp_path):
    project = mixed(tmp_path, kinds=("chances",) * 2)
    rows = (tmp_path / "data/0.csv").read_text().splitlines()
    for name in ("0", "1"):  # Ash does not stand in Ward 3, which Birch won
        kept = [row for row in rows if not row.startswith("Ward 3,")]
        write(tmp_path, {f"data/{name}.csv": "\n".join([*kept, "Ward 3,Board,Birch,0,0.08,0.92"])})
    pages = read(project, "mixed")
    assert "Error" not in pages["races/ward-3-board"]
    assert "Error" in pages["races/ward-1-board"]
    assert "state" not in pages["method"]
    assert "half" in pages["method"]


def test_every_column_of_the_downloads_is_explained(tmp_path):
    project = mixed(tmp_path)
    columns = {column for name in TABLES for column in project.table(name).columns}
    assert {name for name in columns if f"glossary.{name}" not in english().phrases} == set()


def test_a_region_is_one_whatever_its_punctuation_and_two_whatever_their_script(tmp_path):
    areas = ["British Columbia", "british-columbia", "東京 1", "大阪 1", ""]
    races = [f"Ward {n}" for n in range(5)]
    results = {"file": "r.csv", "columns": {"race": "r", "winner": "w", "region": "a"}}
    project = election(tmp_path, {"Ann": [0.6] * 5}, ["Ash"] * 5, races=races, results=results)
    write(tmp_path, {"r.csv": as_csv("rwa", *zip(races, ["Ash"] * 5, areas, strict=True))})
    pages = read(project)
    assert sum(address.startswith("regions/") for address in pages) == 3
    assert "Ash won every race here, 2 in all" in pages["regions/british-columbia"]
    assert "Ward 4: Ash" in pages["regions"]


def test_the_vote_shows_those_whom_the_results_do_not_name(tmp_path):
    columns = {"race": "r", "winner": "w", "total": "t"}
    results = {"file": "r.csv", "columns": columns, "votes": {"Ash": "a", "Birch": "b"}}
    project = election(tmp_path, {"Ann": [0.6]}, ["Ash"], results=results)
    write(tmp_path, {"r.csv": "r,w,a,b,t\nNorth,Ash,400,250,1000\n"})
    assert re.search("All others together ?350 ?35.0%", read(project)["races/north"])
