import numpy as np
import pytest
from pytest import approx

from ballotscore.scoring.swing import CORRELATIONS, DRAWS, simulate_winners


@pytest.mark.parametrize("correlation", CORRELATIONS)
def test_the_swing_leaves_each_races_own_chances_alone(correlation):
    m = np.array([[0.5, 0.3, 0.2, 0], [0.05, 0, 0.15, 0.8], [0, 0.5, 0, 0.5], [1, 0, 0, 0]])
    winners = simulate_winners(m, correlation, DRAWS)
    shares = (winners[:, :, None] == np.arange(4)).mean(axis=1)
    assert shares == approx(m, abs=0.015)
    assert not shares[m == 0].any()


@pytest.mark.parametrize("correlation", CORRELATIONS)
@pytest.mark.parametrize("draws", [400, DRAWS])
def test_toss_ups_agree_as_often_as_sheppards_formula_says(correlation, draws):
    winners = simulate_winners(np.full((200, 2), 0.5), correlation, draws)
    agreement = np.mean(winners[::2] == winners[1::2])
    assert agreement == approx(0.5 + np.arcsin(correlation) / np.pi, abs=0.008)


def test_races_in_different_blocks_share_the_swing_and_nothing_else():
    for correlation in (0, 0.5):
        winners = simulate_winners(np.full((2100, 2), 0.5), correlation, 400)
        agreement = np.mean(winners[:1024] == winners[1024:2048])
        assert agreement == approx(0.5 + np.arcsin(correlation) / np.pi, abs=0.008)
