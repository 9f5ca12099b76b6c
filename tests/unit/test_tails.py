import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from snippets._tails import LOWER, UPPER, beta, gamma, student_t

sizes = st.floats(0, 4).map(lambda power: round(10**power))
tails = st.floats(-16, -0.31).map(lambda power: 10**power)


@given(sizes, tails)
def test_student_t_agrees_with_scipy(degrees, tail):
    assert student_t(degrees, tail) == approx(stats.t.isf(tail, degrees), rel=1e-11)


@given(sizes, tails)
def test_gamma_agrees_with_scipy(shape, tail):
    expected = stats.gamma.ppf(tail, shape), stats.gamma.isf(tail, shape)
    cuts = gamma(shape, tail, LOWER), gamma(shape, tail, UPPER)
    assert cuts == approx(expected, rel=1e-12, abs=0)


@given(sizes, sizes, tails)
def test_beta_agrees_with_scipy(a, b, tail):
    expected = stats.beta.ppf(tail, a, b), stats.beta.isf(tail, a, b)
    cuts = beta(a, b, tail, LOWER), beta(a, b, tail, UPPER)
    assert cuts == approx(expected, rel=1e-11, abs=0)


@pytest.mark.parametrize("side", [LOWER, UPPER])
@pytest.mark.parametrize("size", [1e12, 1e15, 1e21])
def test_huge_sizes_reach_their_normal_limits(size, side):
    z = side * stats.norm.isf(5e-7)
    assert student_t(size, 5e-7) == approx(abs(z), rel=1e-10)
    assert gamma(size, 5e-7, side) == approx(size + z * size**0.5 + (z**2 - 1) / 3, rel=1e-15)
    assert beta(size, size, 5e-7, side) == approx(0.5 + z / math.sqrt(8 * size), abs=1e-15)
