"""What all the models share: the input they refuse and the types they return."""

from fractions import Fraction
from math import inf, nan

import numpy as np
import pytest

from snippets import binomial, exponential, hypergeometric, normal, poisson

MODELS = [
    (normal, [[1, 2]], [1, 2]),
    (poisson, [[1, 2]], [2]),
    (poisson, [[1, 2000]], [2]),
    (exponential, [[1, 2]], [2]),
    (binomial, [1, 2], [0.5]),
    (binomial, [1, 2000], [0.5]),
]


@pytest.mark.parametrize(("model", "data", "parameters"), MODELS)
@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ([], "is empty"),
        ([1, nan, 2], "must be finite.* nan"),
        ([1, None], "nothing missing"),
        ([1, inf], "must be finite.* inf"),
        ([-inf, inf], "must be finite"),
        ([1, 1e308], r"but got 1e\+308"),
        ([[1, 2], [1, 2]], "must be a flat list"),
        ([1, "two"], "must be a real number"),
        ([1, [2]], "must be a real number"),
        ([1, 2j], "must be a real number"),
        (np.array([1, 2], "timedelta64[h]"), "must be a real number"),
        (np.ma.masked_equal([1, 2, 0], 0), "masked values"),
    ],
)
def test_bad_data_are_refused_everywhere(model, data, parameters, bad, message):
    for function, more in (model.loglik, parameters), (model.fit, []), (model.interval, []):
        with pytest.raises(ValueError, match=message):
            function(bad, *data[1:], *more)


@pytest.mark.parametrize(("model", "data", "parameters"), MODELS)
@pytest.mark.parametrize("level", [0, 1, 95, nan, [0.9, 0.95]])
def test_bad_levels_are_refused(model, data, parameters, level):
    with pytest.raises(ValueError, match="level must be"):
        model.interval(*data, level)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (normal.loglik, ([1], nan, 1), "mu must be finite"),
        (normal.loglik, ([1], 0, [1, 0]), "sigma must be greater than 0"),
        (normal.density, (1, 0, -1), "sigma must be greater than 0"),
        (normal.fit, ([0.1] * 3,), "x is constant"),
        (poisson.loglik, ([1], -1), "rate must be 0 or more"),
        (poisson.fit, ([1, -1],), "x must be 0 or more"),
        (poisson.fit, ([1, 2.5],), "x must be whole numbers, but got 2.5"),
        (exponential.loglik, ([1], 0), "rate must be greater than 0"),
        (exponential.fit, ([1, -1],), "x must be 0 or more"),
        (exponential.fit, ([0, 0],), "x is all zeros"),
        (exponential.interval, ([1e-320],), "too near 0"),
        (binomial.loglik, (2, 10, 20), "p must be between 0 and 1, but got 20"),
        (binomial.fit, ([2, 11], 10), "k cannot exceed n, but got 11 out of 10"),
        (binomial.fit, (0, 0), "at least one trial"),
        (binomial.fit, (1, 2**53 + 1), r"n must be .* below 2\*\*53"),
        (binomial.fit, (1, [2, 3]), "the same experiments"),
        (hypergeometric.likelihood, ((1, 1), (2, 2, 2)), "drawn lists 2 kinds, but box lists 3"),
        (hypergeometric.likelihood, ((1, 1), (3, -1)), "box must be 0 or more"),
        (hypergeometric.fit, ((2, 5, 3), 9), "cannot draw 10 from a box of 9"),
        (hypergeometric.fit, ((2, 5, 3), 30.5), "total must be whole"),
        (hypergeometric.fit, ((0, 0), 5), "nothing was drawn"),
        (hypergeometric.boxes, (3, 0), "kinds must be at least 1"),
    ],
)
def test_errors_name_the_cause(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)


@pytest.mark.parametrize(("model", "data", "parameters"), MODELS)
def test_single_numbers_give_plain_floats_and_grids_keep_their_shape(model, data, parameters):
    estimates = model.fit(*data) if model is normal else [model.fit(*data)]
    results = [model.loglik(*data, *parameters), *estimates, *model.interval(*data)]
    assert {type(result) for result in results} == {float}
    grid = np.full((2, 3), parameters[0])
    assert model.loglik(*data, grid, *parameters[1:]).shape == (2, 3)


def test_any_sequence_of_real_numbers_is_accepted_and_left_unchanged():
    array = np.array([1.0, 2.0, 3.0])
    for x in array, range(1, 4), (Fraction(1), 2, 3.0), array.astype(np.float16):
        assert normal.fit(x) == normal.fit([1, 2, 3])
    assert array.tolist() == [1, 2, 3]
