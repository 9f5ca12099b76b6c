from fractions import Fraction
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from snippets.datasets import APPLE_DRAW
from snippets.hypergeometric import boxes, fit, likelihood

draws = st.lists(st.integers(0, 9), min_size=1, max_size=4).filter(any)


def test_the_apple_boxes():
    chances = {box: likelihood(APPLE_DRAW, box) for box in boxes(30, 3)}
    assert len(chances) == 496
    assert sum(chance > 0 for chance in chances.values()) == 231
    assert float(sum(chances.values())) == approx(7.51515151515, rel=1e-11)
    assert float(chances[10, 10, 10]) == approx(0.045292039295, rel=1e-10)
    assert chances[6, 15, 9] == Fraction(84, 667)
    assert fit(APPLE_DRAW, 23) == [(4, 12, 7)]


@given(draws, st.data())
def test_likelihood_agrees_with_scipy(drawn, data):
    box = [k + data.draw(st.integers(0, 30)) for k in drawn]
    expected = stats.multivariate_hypergeom.pmf(drawn, box, sum(drawn))
    assert float(likelihood(drawn, box)) == approx(expected, rel=1e-10, abs=0)


def test_the_chances_of_all_draws_add_to_exactly_one():
    assert sum(likelihood(drawn, (6, 15, 9)) for drawn in boxes(10, 3)) == 1


@given(st.integers(0, 6), st.integers(1, 4))
def test_boxes_lists_every_box_in_order(total, kinds):
    every = product(range(total + 1), repeat=kinds)
    assert boxes(total, kinds) == [box for box in every if sum(box) == total]


@given(draws, st.integers(0, 10))
@example([1, 1, 7], 8)  # rarely drawn kinds compete with a common one
@example([2, 5, 3], 19)
@example([2, 5, 3], 13)
def test_fit_equals_brute_force(drawn, undrawn):
    total = sum(drawn) + undrawn
    candidates = (np.add(drawn, left).tolist() for left in boxes(undrawn, len(drawn)))
    chances = {tuple(box): likelihood(drawn, box) for box in candidates}
    best = max(chances.values())
    assert fit(drawn, total) == [box for box, chance in chances.items() if chance == best]


@pytest.mark.parametrize("total", [10**7, 10**7 + 3, 10**12 + 9])
def test_no_swap_improves_a_huge_box_and_every_tie_is_listed(total):
    drawn = np.array([2, 0, 5, 3], dtype=np.int32)
    best = fit(drawn, total)
    for box, (source, target) in product(best, permutations(range(4), 2)):
        assert sum(box) == total
        swapped = tuple(size - (i == source) + (i == target) for i, size in enumerate(box))
        if box[source]:
            gain = likelihood(drawn, swapped) - likelihood(drawn, box)
            assert gain == 0 if swapped in best else gain < 0


def test_a_tie_among_many_kinds():
    assert len(fit([1] * 40, 79)) == 40
