import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from snippets import exponential
from snippets.datasets import FAILURE_HOURS


def test_reference_values():
    rate = exponential.fit(FAILURE_HOURS)
    assert exponential.loglik(FAILURE_HOURS, rate) == approx(-68.1948304143, rel=1e-11)
    expected = 0.00478070555800, 0.0151750489694
    assert exponential.interval(FAILURE_HOURS) == approx(expected, rel=1e-11, abs=0)


@given(st.lists(st.floats(1e-6, 1e6), min_size=1, max_size=20), st.floats(1e-6, 1e6))
def test_loglik_agrees_with_scipy_and_peaks_at_the_fit(x, rate):
    both = [rate, exponential.fit(x)]
    expected = [stats.expon.logpdf(x, scale=1 / candidate).sum() for candidate in both]
    assert exponential.loglik(x, both) == approx(expected, rel=1e-11)
    assert expected[0] <= expected[1] + 1e-10


def test_a_wait_of_zero_is_allowed():
    assert exponential.fit([0, 4]) == 0.5
    assert exponential.loglik([0, 0], 3) == approx(2 * math.log(3))


@pytest.mark.parametrize("unit", [1e-290, 1e290])
def test_the_unit_of_time_does_not_matter(unit):
    x = np.multiply(FAILURE_HOURS, unit)
    for function in (exponential.fit, exponential.interval):
        assert np.multiply(function(x), unit) == approx(function(FAILURE_HOURS), rel=1e-13, abs=0)


@pytest.mark.parametrize("level", [0.5, 0.95, 0.999999])
@pytest.mark.parametrize("n", [1, 2, 12, 10_000])
def test_interval_covers_exactly_its_level(n, level):
    # It holds the true rate when 2 * rate * total, a chi-square, lies between its scaled ends.
    x = np.random.default_rng(0).exponential(size=n)
    low, high = 2 * x.sum() * np.array(exponential.interval(x, level))
    misses = stats.chi2.cdf(low, 2 * n), stats.chi2.sf(high, 2 * n)
    assert misses == approx([(1 - level) / 2] * 2, rel=1e-10, abs=0)
