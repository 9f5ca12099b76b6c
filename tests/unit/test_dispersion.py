import shutil
import subprocess

import numpy as np
import pytest
from pytest import approx

from snippets import dispersion, poisson
from snippets.datasets import HORSE_KICKS

IN_R = """
show <- function(fit, back) {
  s <- summary(fit)
  ends <- coef(fit) + c(-1, 1) * qt(0.975, df.residual(fit)) * s$coefficients[2]
  cat(format(c(s$dispersion, back(ends)), digits = 12), "")
}
k <- c(2, 30, 9, 0); n <- c(50, 60, 55, 12); exact <- glm.control(epsilon = 1e-14)
show(glm(k ~ offset(log(n)), quasipoisson, control = exact), exp)
show(glm(cbind(k, n - k) ~ 1, quasibinomial, control = exact), plogis)
"""


@pytest.mark.skipif(not shutil.which("Rscript"), reason="Rscript is not on PATH")
def test_it_agrees_with_the_quasi_likelihood_fits_of_r():
    printed = subprocess.run(["Rscript", "-"], input=IN_R, capture_output=True, text=True).stdout
    k, n = [2, 30, 9, 0], [50, 60, 55, 12]
    fits = dispersion.of_rate(k, n), dispersion.of_proportion([*k, 0], [*n, 0])
    ours = [number for fit in fits for number in (fit.ratio, *fit.interval)]
    assert ours == approx([float(number) for number in printed.split()], rel=1e-6)


def test_poisson_counts_are_seldom_called_excessive():
    assert not dispersion.of_rate(HORSE_KICKS).excessive
    samples = np.random.default_rng(1).poisson(4, (400, 12))
    assert 0.02 < np.mean([dispersion.of_rate(x).excessive for x in samples]) < 0.08


def test_the_wider_interval_covers_where_the_exact_one_does_not():
    samples = np.random.default_rng(2).negative_binomial(2, 2 / 12, (300, 24))  # mean 10
    exact = np.array([poisson.interval(x) for x in samples])
    wider = np.array([dispersion.of_rate(x).interval for x in samples])
    assert np.mean((exact[:, 0] < 10) & (exact[:, 1] > 10)) < 0.7
    assert np.mean((wider[:, 0] < 10) & (wider[:, 1] > 10)) > 0.91


@pytest.mark.parametrize("k", [[3], [0, 0]])
def test_one_count_or_no_event_is_refused(k):
    for check in (dispersion.of_rate, dispersion.of_proportion):
        with pytest.raises(ValueError, match="two or more"):
            check(k, 10)
