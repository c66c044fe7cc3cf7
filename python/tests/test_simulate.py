import pickle

import pandas as pd
import pytest

import sparse_limits as sl


@pytest.mark.parametrize(
    ("experiment", "parameters", "options"),
    [
        ("awgn", {"snr_db": [2, 3], "alphabet": {1, -1}}, "--snr-db 2,3 --alphabet 1,-1"),
        (
            "amp",
            {"n": 256, "k": 2, "delta": 3, "iterations": 3, "damping": [0.5, 1], "best_damping": True},
            "--n 256 --k 2 --delta 3 --iterations 3 --damping 0.5,1 --best-damping",
        ),
        (
            "bernoulli-gaussian",
            {"n": 40, "p": 0.1, "rate": 0.5, "beta": 10, "alphabet": 1, "trajectory": False},
            "--n 40 --p 0.1 --rate 0.5 --beta 10 --alphabet 1",
        ),
        ("random_matrix", {"n": 20, "m": 0.5, "rate": 1, "beta": 10}, "--n 20 --m 0.5 --rate 1 --beta 10"),
        ("spectrum", {"n": 20, "m": 0.5, "rate": 1}, "--n 20 --m 0.5 --rate 1"),
    ],
)
def test_rows_match_the_command_line(experiment, parameters, options, read_rows):
    expected = read_rows(f"simulate {experiment.replace('_', '-')} {options} --trials 7 --seed 3")
    assert sl.simulate(experiment, trials=7, seed=3, **parameters) == expected
    assert sl.simulate(experiment, trials=7.0, seed=3, threads=3, **parameters) == expected


def test_rows_make_a_data_frame():
    frame = pd.DataFrame(sl.simulate("awgn", n=[2**16, 2**1024], snr_db=2, estimator="ml", trials=20))
    assert frame.value.dtype == float and len(frame) == 2


def test_chains_that_did_not_mix_raise_with_the_rows():
    with pytest.raises(sl.ComputationError, match="did not mix") as error:
        sl.simulate("bernoulli-gaussian", n=60, p=0.3, rate=0.4, snr_db=50, estimator="gibbs", sweeps=12, trials=4)
    assert pickle.loads(pickle.dumps(error.value)).result[0]["unconverged"] > 0.1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"trials": 0}, "from 1 to 2\\^40"),
        ({"seed": -1}, "--seed"),
        ({"threads": 0}, "--threads"),
        ({"trajectory": 1}, "--trajectory must be true or false"),
        ({"n": 2**60}, "--n"),
        ({"estimator": "best"}, "--estimator must be one of"),
    ],
)
def test_bad_arguments_raise_value_error(options, message):
    with pytest.raises(ValueError, match=message):
        sl.simulate("amp", **{"delta": 1, "trials": 1, **options})
