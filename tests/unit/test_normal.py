import math
import statistics
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from snippets import normal
from snippets.datasets import APPLE_DIAMETERS, TEST_SCORES

values = st.floats(-1e6, 1e6).map(lambda value: round(value, 3))
samples = st.lists(values, min_size=2, max_size=20).filter(lambda x: len(set(x)) > 1)
sigmas = st.floats(1e-3, 1e6)


def test_reference_values():
    assert normal.density(17, 20, 2) == approx(0.0647587978329, rel=1e-11)
    assert normal.loglik(APPLE_DIAMETERS, 20, 2) == approx(-21.2458571376, rel=1e-11)
    assert normal.loglik(TEST_SCORES, 50, 7) == approx(-16.8752638195, rel=1e-11)
    assert normal.fit(APPLE_DIAMETERS)._asdict() == approx({"mu": 18.9, "sigma": 1.7}, rel=1e-15)
    assert normal.interval(APPLE_DIAMETERS) == approx((17.6181109411, 20.1818890589), rel=1e-11)


@given(st.lists(values, min_size=1, max_size=20), values, sigmas)
def test_loglik_and_density_agree_with_scipy(x, mu, sigma):
    assert normal.loglik(x, mu, sigma) == approx(stats.norm.logpdf(x, mu, sigma).sum(), rel=1e-11)
    assert normal.density(x, mu, sigma) == approx(stats.norm.pdf(x, mu, sigma), rel=1e-11, abs=0)


@given(samples, values, sigmas)
def test_fit_agrees_with_scipy_and_nothing_fits_better(x, mu, sigma):
    best = normal.fit(x)
    assert best == approx(stats.norm.fit(x), rel=1e-12, abs=1e-9)
    assert normal.loglik(x, *best) >= normal.loglik(x, mu, sigma) - 1e-9


def test_a_surface_agrees_with_scipy():
    mu, sigma = np.linspace(40, 60, 5)[:, None], [4, 7, 15]
    expected = sum(stats.norm.logpdf(score, mu, sigma) for score in TEST_SCORES)
    assert normal.loglik(TEST_SCORES, mu, sigma) == approx(expected, rel=1e-13)


def test_a_surface_needs_memory_for_data_plus_grid():
    x, axis = np.arange(1000.0), np.linspace(1, 2, 200)
    tracemalloc.start()
    surface = normal.loglik(x, axis[:, None], axis)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 4 * (x.nbytes + surface.nbytes)


@pytest.mark.parametrize("spread", [1, 1e-4])
def test_values_near_a_trillion_keep_their_digits(spread):
    x = np.random.default_rng(0).normal(1e12, spread, 1000)
    squares = sum((Fraction(value) - 10**12 - 1) ** 2 for value in x)
    expected = -500 * math.log(2 * math.pi) - float(squares) / 2
    assert normal.loglik(x, 1e12 + 1, 1) == approx(expected, rel=1e-13)
    assert normal.fit(x).mu == statistics.mean(x)
    assert normal.fit(x).sigma == approx(statistics.pstdev(x), rel=1e-13, abs=0)


@pytest.mark.parametrize("unit", [1e-300, 1e-160, 1e160, 1e298])
def test_the_unit_of_measurement_does_not_matter(unit):
    x = np.multiply(TEST_SCORES, unit)
    assert np.divide(normal.fit(x), unit) == approx(normal.fit(TEST_SCORES), rel=1e-13)
    assert np.divide(normal.interval(x), unit) == approx(normal.interval(TEST_SCORES), rel=1e-13)
    expected = normal.loglik(TEST_SCORES, 48, 7) - 5 * math.log(unit)
    assert normal.loglik(x, 48 * unit, 7 * unit) == approx(expected, rel=1e-13)


def test_a_hopeless_fit_gives_no_warning():
    assert normal.loglik(TEST_SCORES, 50, 1e-200) == -math.inf
    assert normal.density(40, 50, 1e-200) == 0


@given(st.floats(-1e300, 1e300), st.integers(1, 200))
@example(0.1, 3)
@example(1e12 + 0.1, 100_003)
def test_constant_data_have_a_likelihood_but_no_fit(value, n):
    assert normal.loglik([value] * n, value, 1) == approx(n * stats.norm.logpdf(0), rel=1e-13)
    for function in (normal.fit, normal.interval):
        with pytest.raises(ValueError, match="x is constant"):
            function([value] * n)


@pytest.mark.parametrize("level", [0.5, 0.95, 0.999999])
@pytest.mark.parametrize("n", [2, 3, 10, 1_000_000])
def test_interval_covers_exactly_its_level(n, level):
    # It holds the true mean when Student's t lies between the two standardised ends.
    x = np.random.default_rng(0).normal(size=n)
    low, high = (np.array(normal.interval(x, level)) - x.mean()) / stats.sem(x)
    misses = stats.t.cdf(low, n - 1), stats.t.sf(high, n - 1)
    assert misses == approx([(1 - level) / 2] * 2, rel=1e-10, abs=0)
