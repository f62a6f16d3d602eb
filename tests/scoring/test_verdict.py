import numpy as np
import pytest

from tests.scoring.synthetic import analyse

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

# Half go each way, so that no shared swing can explain getting them all right.
WINNERS = [0, 1] * 15
SHARP = np.array([0.9, 0.1] * 15)
VAGUE = np.full(30, 0.5)


def test_a_lead_is_beyond_luck_only_against_every_rival():
    assert analyse({"Vague": VAGUE, "Sharp": SHARP}, WINNERS).finding.beyond_luck
    close = np.append(SHARP[:-1], 0.2)
    finding = analyse({"Vague": VAGUE, "Sharp": SHARP, "Close": close}, WINNERS).finding
    assert (finding.leaders, finding.within_luck) == (["Sharp"], ["Close"])
    assert [(gap.a, gap.correlation) for gap in finding.duels] == [("Sharp", 0.5)] * 2
    assert not finding.beyond_luck


def test_leaning_the_way_of_a_sweep_is_within_luck():
    analysis = analyse({"A": [0.95] * 30, "B": [0.75] * 30}, [0] * 30)
    independent = [gap for gap in analysis.gaps.values() if gap.correlation == 0]
    assert all(gap.beyond_luck for gap in independent)
    assert analysis.finding.within_luck == ["B"]


@pytest.mark.parametrize(
    ("forecasts", "winners", "leaders"),
    [
        ({"A": SHARP, "B": SHARP, "C": VAGUE}, WINNERS, ["A", "B"]),
        ({"A": SHARP}, WINNERS, ["A"]),
        ({"A": SHARP, "B": VAGUE}, [None] * 30, []),
    ],
    ids=["tie", "alone", "undecided"],
)
def test_without_a_sole_leader_and_a_rival_nothing_is_claimed(forecasts, winners, leaders):
    finding = analyse(forecasts, winners).finding
    assert (finding.leaders, finding.duels, finding.beyond_luck) == (leaders, [], False)


def test_a_rival_at_infinity_is_met_on_brier_score_where_it_may_be_ahead():
    finding = analyse({"Vague": VAGUE, "Rash": np.append(SHARP[:-1], 1)}, WINNERS).finding
    [duel] = finding.duels
    assert (finding.leaders, finding.brier_leaders) == (["Vague"], ["Rash"])
    assert (duel.metric, duel.beyond_luck) == ("brier", True)
    assert not finding.beyond_luck


def test_brier_score_decides_if_all_are_at_infinity():
    finding = analyse({"A": [0, 0.6], "B": [0, 0.9]}, [0, 0]).finding
    assert (finding.leaders, finding.by_brier) == (["B"], True)
    assert [gap.metric for gap in finding.duels] == ["brier"]
