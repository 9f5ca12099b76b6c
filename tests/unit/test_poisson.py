import math

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from snippets import poisson
from snippets.datasets import HORSE_KICKS


def test_reference_values():
    assert poisson.fit(HORSE_KICKS) == 0.61
    assert poisson.loglik(HORSE_KICKS, 0.61) == approx(-206.106721472, rel=1e-11)
    assert poisson.interval(HORSE_KICKS) == approx((0.506568131808, 0.728340849258), rel=1e-11)


@given(st.lists(st.integers(0, 3000), min_size=1, max_size=10), st.floats(0, 1e4))
def test_loglik_agrees_with_scipy_and_peaks_at_the_fit(x, rate):
    both = [rate, poisson.fit(x)]
    expected = [stats.poisson.logpmf(x, candidate).sum() for candidate in both]
    assert poisson.loglik(x, both) == approx(expected, rel=1e-11)
    assert expected[0] <= expected[1] + 1e-10


def test_all_zeros():
    assert poisson.fit([0, 0]) == 0
    assert poisson.loglik([0, 0], [0, 1.5]).tolist() == [0, -3]
    assert poisson.interval([0, 0]) == approx((0, math.log(40) / 2), rel=1e-13, abs=0)


@pytest.mark.parametrize("count", [1, 10**6])
def test_an_event_is_impossible_at_rate_zero(count):
    assert poisson.loglik([0, count], 0) == -math.inf


@pytest.mark.parametrize(
    ("x", "rate"),
    [
        ([999], 999),
        ([1000], 1000),
        ([0, 5, 10**9], 7),
        ([10**9], 1e-310),
        ([10**4], 1e30),
        ([10**12, 10**12 + 10**6, 10**12 - 1], 1e12 + 5e5),
        ([10**15], 1e15),
    ],
)
def test_huge_counts_keep_their_digits(x, rate):
    with mpmath.workdps(60):  # SciPy has no correct digit at 1e15
        expected = sum(k * mpmath.log(rate) - rate - mpmath.loggamma(k + 1) for k in x)
    assert poisson.loglik(x, rate) == approx(float(expected), rel=1e-11)


def test_a_million_counts_whose_total_overflows_32_bits():
    x = np.random.default_rng(0).poisson(5000, 1_000_000).astype(np.int32)
    assert poisson.fit(x) == sum(x.tolist()) / len(x)
    assert poisson.loglik(x, 5001) == approx(stats.poisson.logpmf(x, 5001).sum(), rel=1e-11)


@pytest.mark.parametrize("level", [0.5, 0.95])
@pytest.mark.parametrize("n", [1, 3])
def test_interval_covers_at_least_its_level(n, level):
    total = np.arange(60)
    low, high = np.transpose([poisson.interval([k] + [0] * (n - 1), level) for k in total])
    # Coverage is lowest just outside the end of some interval.
    rate = np.concatenate([low[1:25] - 1e-9, high[:15] + 1e-9])[:, None]
    coverage = (stats.poisson.pmf(total, n * rate) * ((low <= rate) & (rate <= high))).sum(axis=1)
    assert coverage.min() >= level


@given(
    st.lists(st.tuples(st.integers(0, 3000), st.floats(0.01, 1e4)), min_size=1, max_size=10),
    st.floats(0.001, 100),
)
def test_with_exposure_it_agrees_with_scipy(periods, rate):
    x, exposure = np.array(periods).T
    both = [rate, poisson.fit(x, exposure=exposure)]
    expected = [stats.poisson.logpmf(x, candidate * exposure).sum() for candidate in both]
    assert poisson.loglik(x, both, exposure=exposure) == approx(expected, rel=1e-9)
    assert expected[0] <= expected[1] + 1e-9


def test_the_interval_with_exposure():
    expected = stats.gamma.ppf([0.025, 0.975], [7, 8]) / 3650
    assert poisson.interval(7, exposure=3650) == approx(expected)
    assert poisson.interval([3, 4], exposure=1825) == approx(expected)


@pytest.mark.parametrize("exposure", [0, -1, [1, 2, 3], [[1, 2]], math.nan])
def test_a_bad_exposure_is_named(exposure):
    with pytest.raises(ValueError, match="exposure"):
        poisson.fit([3, 4], exposure=exposure)
