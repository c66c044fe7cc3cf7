import inspect
import math
import pickle
import re
from decimal import Decimal, localcontext
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import sparse_limits as sl
from sparse_limits import _native

MODEL = {"m": 0.1, "rate": 0.3}


@pytest.mark.parametrize("quantity", _native.list_quantities(), ids=lambda quantity: quantity["name"])
def test_each_example_matches_the_command_line(quantity, read_rows):
    # One point keeps the test quick, and makes the order of the rows the same.
    pairs = re.findall(r"--(\S+) (\S+)", quantity["example"])
    options = {name: text if name == "alphabet" else text.split(",")[0] for name, text in pairs}
    expected = read_rows(f"eval {quantity['name']} " + " ".join(f"--{name}={text}" for name, text in options.items()))
    keywords = {name.replace("-", "_"): text for name, text in options.items()}
    rows = sl.eval(quantity["name"], digits=15, **keywords)
    assert [list(row) for row in rows] == [list(row) for row in expected]
    assert [row["value"] for row in rows] == [Decimal(row["value"]) for row in expected]

    function = getattr(sl, quantity["name"].replace("-", "_"))
    result = function(**keywords)
    values = [row["value"] for row in result] if quantity["layout"] == "table" else np.ravel(result).tolist()
    assert values == [float(row["value"]) for row in expected]
    assert set(keywords) <= set(inspect.signature(function).parameters)
    assert pickle.loads(pickle.dumps(function)) is function


@pytest.mark.parametrize(
    "tenth",
    [0.1, "0.1", "1/10", Fraction(1, 10), Decimal("0.1"), np.float64(0.1), np.float32(0.1), np.array(0.1, "f4")],
    ids=repr,
)
def test_a_float_is_its_shortest_decimal(tenth):
    # The root of b² + 3b − 1 = 0, from βσ²m b² + (1 + βσ²(R − m)) b = 1.
    with localcontext(prec=70):
        expected = (Decimal(13).sqrt() - 3) / 2
        assert abs(sl.stieltjes(m=tenth, rate=0.3, beta=10, digits=60) - expected) < Decimal("1e-60")


def test_parameters_broadcast():
    rates, betas = np.array([[0.2], [0.4]]), [1, 10, 100]
    values = sl.stieltjes(m=0.1, rate=rates, beta=betas)
    assert values.dtype == np.float64
    assert values.tolist() == [[sl.stieltjes(m=0.1, rate=rate, beta=beta) for beta in betas] for rate in (0.2, 0.4)]
    paired = sl.stieltjes(m=0.1, rate=[0.2, 0.4], beta=[1, 10])
    assert paired.tolist() == [values[0, 0], values[1, 1]]


@pytest.mark.parametrize(
    "betas",
    [
        [1, 2, 3],
        (1.0, "2", Fraction(3)),
        range(1, 4),
        "1,2,...,3",
        np.arange(1, 4, dtype=np.uint8),
        np.arange(6.0, 0, -1)[::-1][:3],
        pd.Series([1, 2, 3], index=[7, 8, 9]),
        pd.Series([1, 2, 3], dtype="Int64"),
        pd.Index([1.0, 2.0, 3.0]),
        np.ma.array([1, 2, 3]),
    ],
    ids=lambda betas: type(betas).__name__,
)
def test_any_sequence_is_an_array(betas):
    assert sl.stieltjes(**MODEL, beta=betas).tolist() == [sl.stieltjes(**MODEL, beta=beta) for beta in (1, 2, 3)]


def test_the_order_in_memory_does_not_matter():
    betas = np.arange(1.0, 7.0).reshape(2, 3)
    assert np.array_equal(sl.stieltjes(**MODEL, beta=np.asfortranarray(betas)), sl.stieltjes(**MODEL, beta=betas))


@pytest.mark.parametrize("shape", [(0,), (2, 0), (1,), (1, 1)])
def test_the_shape_is_kept(shape):
    assert sl.stieltjes(**MODEL, beta=np.ones(shape)).shape == shape


def test_a_scalar_gives_a_scalar():
    assert type(sl.stieltjes(**MODEL, beta=np.array(2))) is float
    assert type(sl.stieltjes(**MODEL, beta=2, digits=20)) is Decimal
    assert [type(value) for value in sl.stieltjes(**MODEL, beta=[2], digits=20)] == [Decimal]


def test_integers_stay_exact():
    assert sl.eval("hall-constant", k=[2**60 + 1, 3.0], w=1, w_prime=3)[0]["k"] == 2**60 + 1
    # This one is beyond Python's limit on the digits of an integer.
    k = 10**5000 + 1
    row = sl.eval("hall-constant", k=k, w=1, w_prime=2, digits=3)[0]
    assert (row["k"], row["fraction"], row["value"]) == (k, Fraction(2, k - 1), Decimal("2.00e-5000"))


def test_a_default_list_adds_a_first_axis():
    lower, upper = sl.kl_bound(n=2**20, k=4, sigma2=[0.6, 0.7])
    assert lower.tolist() == sl.kl_bound(n=2**20, k=4, sigma2=[0.6, 0.7], side="lower").tolist()
    assert np.all(lower < upper)


def test_a_series_adds_a_last_axis():
    errors = sl.state_evolution(p=0.1, rate=[0.3, 0.5], snr_db=10, iterations=3)
    assert errors.shape == (2, 3)
    assert errors[1].tolist() == sl.state_evolution(p=0.1, rate=0.5, snr_db=10, iterations=3).tolist()
    with pytest.raises(ValueError, match="differ in length"):
        sl.state_evolution(p=0.1, rate=0.3, snr_db=10, iterations=[1, 2])


def test_special_values():
    assert sl.shannon(**MODEL, beta=math.inf) == sl.shannon(**MODEL, beta=Decimal("inf")) == math.inf
    assert math.isnan(sl.threshold(p=0.1, snr_db=0, kind="amp"))
    assert sl.mmse(p=1, alphabet=[1, -1], rate=1, snr_db=200) == 0


def test_several_phases_need_rows():
    options = {"support_exponent": "-4*m+4*m^2", "kind": "information", "beta": math.inf}
    assert len(sl.eval("threshold", **options)) == 2
    with pytest.raises(ValueError, match="each phase has its own value"):
        sl.threshold(**options)


def test_a_refuted_formula_warns():
    with pytest.warns(sl.ResultWarning, match="refuted: see takeuchi/lemma-2") as record:
        sl.gamma_limit(source="lemma-2", sigma2=0.6)
    assert record[0].filename == __file__


def test_rows_make_a_data_frame():
    frame = pd.DataFrame(sl.eval("stieltjes", **MODEL, beta=[0.5, math.inf]))
    assert list(frame) == ["m", "rate", "signal_variance", "beta", "value", "evidence"]
    assert frame.beta.dtype == frame.value.dtype == np.float64
    frame = pd.DataFrame(sl.eval("kl-bound", n=[16, 2**200, 2**1024], k=2, sigma2=Fraction(2, 3), side="lower"))
    assert (frame.n[1], frame.sigma2[0], frame.alphabet[0]) == (2**200, Fraction(2, 3), "{1}")


@pytest.mark.parametrize(
    "options",
    [{"m": 2}, {"m": math.nan}, {"m": True}, {"m": "1/0"}, {"rate": -1}, {"beta": -math.inf}, {"matrix": "dense"}],
    ids=str,
)
def test_bad_input_has_the_message_of_the_command_line(options, run_command):
    options = {**MODEL, "beta": 1, **options}
    with pytest.raises(ValueError) as error:
        sl.stieltjes(**options)
    process = run_command("eval", "stieltjes", *(f"--{name}={value}".lower() for name, value in options.items()))
    assert process.stderr == f"error: {error.value}\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"beta": None}, "--beta or --snr-db is missing"),
        ({"snr_db": 3}, "'--beta' cannot be used with '--snr-db'"),
        ({"alphabet": 1, "signal_variance": 1}, "'--signal-variance' cannot be used with '--alphabet'"),
        ({"betta": 1}, "unexpected argument '--betta'"),
        ({"digits": 1001}, "1001 is not in 1..=1000"),
        ({"p": [0.1, 0.2], "rate": [1, 2, 3]}, r"do not broadcast: --p \[2\], --rate \[3\]"),
        ({"p": [0.1, math.nan]}, "--p nan: "),
        ({"p": ["0.1,0.2"]}, "must be one value"),
        ({"p": [[0.1], [0.1, 0.2]]}, "--p "),
        ({"p": 1j}, "--p 1j: "),
        ({"p": np.ma.array([0.1, 0.2], mask=[0, 1])}, "masked entries"),
        ({"alphabet": []}, "not empty"),
        ({"alphabet": [[1], [2]]}, "takes one list"),
        ({"p": np.broadcast_to(0.1, 10**12)}, "exceeds the limit 1000000"),
        ({"p": range(10**12)}, "exceeds the limit 1000000"),
        ({"p": np.full((2000, 1), 0.1), "rate": np.ones(2000)}, "4000000 combinations"),
        ({"rate": 1 << 10**8}, "bits exceeds the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_arguments_raise_value_error(options, message):
    with pytest.raises(ValueError, match=message):
        sl.mmse(**{"p": 0.1, "rate": 0.3, "beta": 10, **options})
