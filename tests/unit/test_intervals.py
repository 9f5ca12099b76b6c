import math
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from snippets import binomial, exponential, normal, poisson
from snippets.datasets import APPLE_DIAMETERS, FAILURE_HOURS, HORSE_KICKS
from snippets.intervals import likelihood_ratio, wald

Z = stats.norm.isf(0.025)
both = pytest.mark.parametrize("interval", [wald, likelihood_ratio])


@pytest.mark.parametrize(
    ("model", "data", "expected"),
    [
        (binomial, (2, 10), (0.0363625343487, 0.499439630221)),
        (poisson, (HORSE_KICKS,), (0.508062944585, 0.724737440491)),
        (exponential, (FAILURE_HOURS,), (0.00495444219738, 0.0155173472501)),
    ],
)
def test_reference_values(model, data, expected):
    ends = likelihood_ratio(partial(model.loglik, *data), model.fit(*data), (0, 1))
    assert ends == approx(expected, rel=1e-11, abs=0)


def test_the_profile_interval_for_the_apples():
    x = np.array(APPLE_DIAMETERS)
    ends = likelihood_ratio(lambda mu: normal.loglik(x, mu, np.mean((x - mu) ** 2) ** 0.5), 18.9)
    assert ends == approx((17.7365743081, 20.0634256919), rel=1e-11)


@both
@given(st.integers(-280, 280), st.sampled_from([0, 1, -1e3]), st.floats(0.5, 0.999999))
def test_a_parabola_gives_the_z_interval_at_any_scale(interval, power, centre, level):
    unit, z = 10.0**power, stats.norm.isf((1 - level) / 2)
    ends = interval(lambda mu: -20 - (mu / unit - centre) ** 2 / 2, centre * unit, level=level)
    assert np.divide(ends, unit) - centre == approx([-z, z], rel=1e-9)


@both
@pytest.mark.parametrize("n", [2, 10_000])
def test_values_near_a_trillion(interval, n):
    x = np.random.default_rng(0).normal(1e12, 1, n)
    mean = normal.fit(x).mu
    ends = np.array(interval(lambda mu: normal.loglik(x, mu, 1), mean))
    assert ends - mean == approx([-Z / n**0.5, Z / n**0.5], abs=2 * math.ulp(1e12))


@pytest.mark.parametrize(
    ("k", "n"), [(1, 2), (1, 10), (9, 10), (3, 10**9), (10**9 - 3, 10**9), (5 * 10**8, 10**9)]
)
def test_wald_matches_the_binomial_formula(k, n):
    p = k / n
    low, high = wald(partial(binomial.loglik, k, n), p)
    assert (high - low) / 2 == approx(Z * math.sqrt(p * (1 - p) / n), rel=1e-6, abs=0)


def test_wald_copes_with_the_rounding_in_a_textbook_formula():
    low, high = wald(lambda p: 3e8 * math.log(p) + 7e8 * math.log(1 - p), 0.3)
    assert (high - low) / 2 == approx(Z * math.sqrt(0.21 / 1e9), rel=1e-3, abs=0)


@pytest.mark.parametrize("wait", [1e-200, 1, 1e200])
def test_wald_for_a_single_waiting_time(wait):
    ends = wald(partial(exponential.loglik, [wait]), 1 / wait)
    assert np.multiply(ends, wait) == approx([1 - Z, 1 + Z], rel=2e-9)


@pytest.mark.parametrize("n", [1, 10, 10**9])
def test_likelihood_ratio_with_the_estimate_on_an_edge(n):
    end = -math.expm1(-(Z**2) / 2 / n)
    none, every = partial(binomial.loglik, 0, n), partial(binomial.loglik, n, n)
    assert likelihood_ratio(none, 0, (0, 1)) == approx((0, end), rel=1e-12, abs=0)
    assert likelihood_ratio(every, 1, (0, 1)) == approx((1 - end, 1), rel=1e-12, abs=0)


def test_a_cliff_has_a_likelihood_ratio_interval_but_no_wald_interval():
    def uniform(theta):
        return -5 * math.log(theta) if theta >= 3 else -math.inf

    assert likelihood_ratio(uniform, 3) == approx((3, 3 * math.exp(Z**2 / 10)), rel=1e-12)
    with pytest.raises(ValueError, match="on an edge"):
        wald(uniform, 3)


def test_a_curve_that_never_falls_far_enough_gives_the_bounds():
    assert likelihood_ratio(lambda value: 0, 1) == (-math.inf, math.inf)
    assert likelihood_ratio(lambda value: -abs(value - 1), 1, (0, 2)) == (0, 2)


def test_an_open_bound_is_never_called():
    loglik = partial(exponential.loglik, [1])
    falls = -1 - loglik(likelihood_ratio(loglik, 1, (0, math.inf), 0.999999))
    assert falls == approx([stats.chi2.ppf(0.999999, 1) / 2] * 2, rel=1e-10)


@pytest.mark.parametrize("bounds", [(0, 1), (-math.inf, math.inf)])
@pytest.mark.parametrize("k", [0, 10])
def test_wald_refuses_an_edge(k, bounds):
    with pytest.raises(ValueError, match="an edge"):
        wald(partial(binomial.loglik, k, 10), k / 10, bounds=bounds)


@pytest.mark.parametrize("power", [0, 1, 1.5, 4])
def test_wald_refuses_a_flat_or_pointed_top(power):
    with pytest.raises(ValueError, match="no smooth peak"):
        wald(lambda value: -(abs(value - 1) ** power), 1)


@both
@pytest.mark.parametrize(
    ("loglik", "estimate", "options", "message"),
    [
        (partial(binomial.loglik, 2, 10), 0.3, {}, "0.3 is not the peak"),
        (lambda value: value**2, 0, {}, "not the peak"),
        (lambda value: -math.inf, 0, {}, "loglik at the estimate must be finite"),
        (lambda value: -np.sqrt(value), 0, {}, "undefined at .* nan.* bounds"),
        (abs, math.nan, {}, "estimate must be finite"),
        (abs, 2, {"bounds": (0, 1)}, "outside the bounds"),
        (abs, 0, {"bounds": (1, 0)}, "bounds must be"),
        (abs, 0, {"bounds": 0.95}, "bounds must be"),
        (abs, 0, {"level": 95}, "level must be"),
    ],
)
def test_errors_name_the_cause(interval, loglik, estimate, options, message):
    with pytest.raises(ValueError, match=message):
        interval(loglik, estimate, **options)
