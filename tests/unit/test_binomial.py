import math

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from snippets import binomial

results = st.integers(1, 3000).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n)))


def test_reference_values():
    assert binomial.loglik(2, 10, 0.2) == approx(-1.19736174561, rel=1e-11)
    assert binomial.interval(2, 10) == approx((0.0252107263268, 0.556095462308), rel=1e-11)


@given(st.lists(results, min_size=1, max_size=5), st.floats(0, 1))
def test_loglik_agrees_with_scipy_and_peaks_at_the_fit(experiments, p):
    k, n = zip(*experiments, strict=True)
    both = [p, binomial.fit(k, n)]
    expected = [stats.binom.logpmf(k, n, candidate).sum() for candidate in both]
    assert binomial.loglik(k, n, both) == approx(expected, rel=1e-11, abs=1e-10)
    assert expected[0] <= expected[1] + 1e-10


@pytest.mark.parametrize("n", [10, 10**9])
def test_none_and_all(n):
    assert binomial.loglik(0, n, [0, 1]).tolist() == [0, -math.inf]
    assert binomial.loglik(n, n, [0, 1]).tolist() == [-math.inf, 0]
    assert (binomial.fit(0, n), binomial.fit(n, n)) == (0, 1)
    end = -math.expm1(math.log(0.025) / n)
    assert binomial.interval(0, n) == approx((0, end), rel=1e-13, abs=0)
    assert binomial.interval(n, n) == approx((1 - end, 1), rel=1e-14, abs=0)


@pytest.mark.parametrize(
    ("k", "n", "p"),
    [
        (3, 10**9, 3e-9),
        (3, 10**9, 1e-320),
        (0, 10**9, 1e-30),
        (10**9 - 3, 10**9, 1 - 2e-9),
        (5 * 10**8, 10**9, 0.5),
        (5 * 10**8, 10**9, 0.50002),
        (500, 999, 0.5),
        (500, 1000, 0.5),
    ],
)
def test_huge_counts_keep_their_digits(k, n, p):
    with mpmath.workdps(60):  # SciPy is out by 1e-6 here
        q = 1 - mpmath.mpf(p)
        expected = mpmath.log(mpmath.binomial(n, k)) + k * mpmath.log(p) + (n - k) * mpmath.log(q)
    assert binomial.loglik(k, n, p) == approx(float(expected), rel=1e-12, abs=0)


def test_experiments_are_pooled_without_integer_overflow():
    k, n = np.array([10**9, 2 * 10**9], dtype=np.int32), np.int32(2 * 10**9)
    assert binomial.fit(k, n) == 0.75
    assert binomial.interval(k, n) == binomial.interval(3 * 10**9, 4 * 10**9)


@pytest.mark.parametrize("level", [0.5, 0.95, 0.999999])
@pytest.mark.parametrize(("k", "n"), [(1, 2), (7, 10), (3, 10**9), (5 * 10**8, 10**9)])
def test_each_end_leaves_out_half_of_the_rest(k, n, level):
    low, high = binomial.interval(k, n, level)
    with mpmath.workdps(40):
        if k < 10:  # SciPy's tails lose digits for a few successes in very many trials

            def at_most(k, p):
                p = mpmath.mpf(p)
                return sum(math.comb(n, j) * p**j * (1 - p) ** (n - j) for j in range(k + 1))

            tails = float(1 - at_most(k - 1, low)), float(at_most(k, high))
        else:
            tails = stats.binom.sf(k - 1, n, low), stats.binom.cdf(k, n, high)
    assert tails == approx([(1 - level) / 2] * 2, rel=1e-9, abs=0)


@pytest.mark.parametrize("level", [0.5, 0.95])
@pytest.mark.parametrize("n", [1, 2, 10, 25])
def test_interval_covers_at_least_its_level(n, level):
    k = np.arange(n + 1)
    low, high = np.transpose([binomial.interval(successes, n, level) for successes in k])
    # Coverage is lowest just outside the end of some interval.
    p = np.concatenate([low - 1e-9, high + 1e-9, np.linspace(0, 1, 101)]).clip(0, 1)[:, None]
    coverage = (stats.binom.pmf(k, n, p) * ((low <= p) & (p <= high))).sum(axis=1)
    assert coverage.min() >= level
