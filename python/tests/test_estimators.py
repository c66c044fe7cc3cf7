import tracemalloc
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import sparse_limits as sl

MODEL = {"k": 6, "alphabet": [1, -1], "noise_variance": 9e-4}


def assert_columns_match(result, rows):
    pd.testing.assert_frame_equal(
        pd.DataFrame(result.to_columns()), pd.DataFrame(rows).drop(columns="index"), check_exact=True
    )


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_recover_matches_the_command_line(dtype, problem, tmp_path, read_rows):
    matrix, y, signal = problem
    np.save(tmp_path / "A.npy", matrix.astype(dtype))
    np.save(tmp_path / "y.npy", y)
    result = sl.recover(matrix.astype(dtype), y)
    assert_columns_match(result, read_rows(f"recover {tmp_path}/A.npy {tmp_path}/y.npy"))
    assert np.abs(result.mean - signal).max() < 0.02
    assert result.noise_variance == pytest.approx(9e-4, rel=0.4)


@pytest.mark.parametrize("estimator", ["posterior", "ml", "separable", "max-log"])
def test_estimate_matches_the_command_line(estimator, tmp_path, read_rows):
    y = [0.1, -0.9, 0.3, 0.6, -0.2]
    np.save(tmp_path / "y.npy", y)
    result = sl.estimate(y, k=2, alphabet=[1, -1], noise_variance=Fraction(1, 10), estimator=estimator)
    options = f"--k 2 --alphabet 1,-1 --noise-variance 0.1 --estimator {estimator}"
    assert_columns_match(result, read_rows(f"estimate {tmp_path}/y.npy {options}"))


def make_unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes("F"), offset=1).reshape(array.shape, order="F")


@pytest.mark.parametrize(
    "convert",
    [
        np.asfortranarray,
        np.ndarray.tolist,
        pd.DataFrame,
        make_unaligned,
        lambda array: np.repeat(array, 2, axis=0)[::2],
        lambda array: array[::-1].copy()[::-1],
        lambda array: np.broadcast_to(np.asfortranarray(array), array.shape),
        lambda array: array.astype(">f8"),
        lambda array: pd.DataFrame(array).astype("Float64"),
    ],
    ids=["fortran", "list", "pandas", "unaligned", "strided", "reversed", "read-only", "big-endian", "nullable"],
)
def test_every_layout_gives_the_same_result(convert, problem):
    matrix, y, _ = problem
    expected = sl.recover(matrix, y, **MODEL)
    assert np.array_equal(sl.recover(convert(matrix), convert(y), **MODEL).mean, expected.mean)


@pytest.mark.parametrize("dtype", [bool, np.int8, np.int64, np.float16])
def test_a_matrix_of_integers_is_read(dtype):
    matrix = np.array([[1, 0, 1], [0, 1, 1]], dtype)
    assert sl.recover(matrix, pd.Series([0, 1]), k=1, alphabet=1, noise_variance=0).mean.tolist() == [0, 1, 0]


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("order", ["F", "C"])
def test_only_a_row_major_matrix_is_copied(dtype, order, problem):
    matrix, y = np.asarray(problem[0], dtype, order), problem[1]
    tracemalloc.start()
    sl.recover(matrix, y, **MODEL)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert round(peak_bytes / matrix.nbytes) == (order == "C")


def test_a_failure_carries_the_estimate(problem):
    matrix, y, signal = problem
    with pytest.raises(sl.RecoveryError, match="contradict noise-variance") as error:
        sl.recover(matrix, y, **{**MODEL, "noise_variance": 1e-5})
    assert np.array_equal(error.value.estimate.mean.round(), signal)
    with pytest.raises(sl.RecoveryError, match="contradict") as error:
        sl.estimate(np.tile([0.3, -0.3], 50), k=1, alphabet=1, noise_variance=1e-4)
    assert error.value.estimate.mean.shape == (100,)


def test_a_method_that_is_not_confirmed_warns(problem):
    matrix, y, signal = problem
    with_duplicate = np.column_stack([matrix, matrix[:, signal.argmax()]])
    with pytest.warns(sl.ResultWarning, match="not confirmed"):
        sl.recover(with_duplicate, y, p=0.015, signal_variance=1, noise_variance=9e-4, method="amp")


@pytest.mark.parametrize(
    ("matrix", "y", "options", "message"),
    [
        ([[1, 2, 3], [4, 5, np.nan]], [1, 2], {}, r"A: entry \[1, 2\] is NaN"),
        ([[1, np.inf], [4, 5]], [1, 2], {}, r"A: entry \[0, 1\] is inf"),
        (np.eye(2), [1, np.nan], {}, r"y: entry \[1\] is NaN"),
        (np.eye(2), pd.Series([1, None], dtype="Int64"), {}, "y: "),
        (np.ones((3, 2)), [1, 2], {}, "Is the matrix transposed"),
        (np.ones((2, 0)), [1, 2], {}, "A: the array is empty"),
        (np.ones((0, 2)), [], {}, "y: the array is empty"),
        ([1, 2], [1, 2], {}, "a matrix has two dimensions"),
        (np.ones((4, 4)), np.ones((2, 2)), {}, "a vector has one row or one column"),
        (np.eye(2) * 1j, [1, 2], {}, "complex128"),
        ([["a", "b"]], [1], {}, "A: the type"),
        ([[10**400]], [1], {}, "A: every entry must be a finite number"),
        (None, [1], {}, "not a dense array"),
        (np.zeros((2, 2)), [1, 2], {}, "must not be zero"),
        (np.broadcast_to(1.0, (10**6, 10**6)), [1], {}, "beyond the limit"),
        (np.eye(2), [1, 2], {"k": 1}, "--k needs --alphabet"),
        (np.eye(2), [1, 2], {"alphabet": 1}, "exactly one of --k and --p"),
        (np.eye(2), [1, 2], {"alphabet": 1, "k": 1, "p": 0.5}, "exactly one of --k and --p"),
        (np.eye(2), [1, 2], {"alphabet": 1, "k": 1, "signal_variance": 1}, "cannot be used with --alphabet"),
        (np.eye(2), [1, 2], {"alphabet": 1, "k": True}, "invalid value 'true' for '--k'"),
        (np.eye(2), [1, 2], {"p": 2}, "--p 2 exceeds the limit 1"),
        (np.eye(2), [1, 2], {"method": "lasso"}, "must be one of exact, amp"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_raises_value_error(matrix, y, options, message):
    with pytest.raises(ValueError, match=message):
        sl.recover(matrix, y, **options)
