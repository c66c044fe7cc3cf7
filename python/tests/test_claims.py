from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import sparse_limits as sl

DIVERGENCE = "takeuchi/elementary/binary-divergence"


def test_only_a_proved_statement_is_true():
    results = [sl.check(text) for text in ("for x in [0, inf); Q(x) <= exp(-x^2/2)/2", "pi < 3", "1/0 > 0")]
    assert [result.verdict for result in results] == ["holds", "refuted", "undecided"]
    assert [bool(result) for result in results] == [True, False, False]
    assert pd.DataFrame(results).verdict.tolist() == ["holds", "refuted", "undecided"]


def test_a_witness_is_exact():
    result = sl.check("for x in (0, 1); (3*x - 1)^2 > 0")
    assert (result.witness, result.left, result.right) == ({"x": Fraction(1, 3)}, 0, 0)


def test_a_syntax_error_has_the_message_of_the_command_line(run_command):
    with pytest.raises(ValueError, match="column") as error:
        sl.check("for x in (0, 1); x <")
    assert run_command("check", "-e", "for x in (0, 1); x <").stderr == f"error: {error.value}\n"
    with pytest.raises(ValueError, match="--timeout 0 must be positive"):
        sl.check("1 < 2", timeout=0)
    with pytest.raises(ValueError):
        sl.check("(" * 100_000 + "1 < 2")


def test_a_verdict_is_typeset():
    markdown = sl.check("for x in (0, 1); sqrt(x) < x")._repr_markdown_()
    assert markdown.startswith("$$\n") and r"\sqrt{x}" in markdown and "**refuted**" in markdown
    markdown = sl.show("takeuchi/proposition-5")._repr_markdown_()
    assert r"\binom" in markdown and "**Verdict.** refuted" in markdown and "$`" not in markdown


def test_verify_matches_the_command_line(read_rows):
    assert sl.verify("takeuchi/proposition-5", DIVERGENCE, seeds=2) == read_rows(
        f"verify takeuchi/proposition-5 {DIVERGENCE}"
    )


@pytest.mark.parametrize("label", ["takeuchi/proposition-5", "takeuchi/eq-1"])
def test_show_matches_the_command_line(label, read_rows, run_command):
    report = sl.show(label)
    assert report == read_rows(f"show {label}")
    assert repr(report) == run_command("show", label).stdout.rstrip()


@pytest.mark.parametrize("function", [sl.verify, sl.show, sl.explore])
def test_an_unknown_id_names_the_nearest(function):
    with pytest.raises(ValueError, match="The nearest ids are\n  takeuchi/lemma-2"):
        function("takeuchi/lema-2")


def test_explore_broadcasts(read_rows):
    rows = sl.explore(DIVERGENCE, p=np.array([[0.5], [0.8]]), q=[0.25, 0.75])
    expected = read_rows(f"explore {DIVERGENCE} --p 0.5,0.8 --q 0.25,0.75")
    for row in expected:
        row.update({side: row[side] and Decimal(row[side]) for side in ("left", "right")})
    assert rows == expected
    assert pd.DataFrame(rows).verdict.tolist() == ["holds", "inapplicable", "holds", "holds"]
    assert sl.explore(DIVERGENCE, p=[]) == []


def test_explore_defaults_to_the_witness():
    assert [row["verdict"] for row in sl.explore("takeuchi/proposition-5")] == ["refuted"]
    with pytest.raises(ValueError, match="--k must be an integer"):
        sl.explore("takeuchi/proposition-5", k=1.5)
    with pytest.raises(ValueError, match="The options are: --k --x"):
        sl.explore("takeuchi/proposition-5", n=1)


def test_export_matches_the_command_line(run_command):
    assert (
        sl.export("takeuchi/proposition-5", to="coq")
        == run_command("export", "takeuchi/proposition-5", "--to", "coq").stdout
    )
    with pytest.raises(sl.ComputationError, match="it is not refuted"):
        sl.export(DIVERGENCE, to="arb")
    with pytest.raises(ValueError, match="exactly one"):
        sl.export(to="latex")
