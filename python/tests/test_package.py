import doctest
import os
import re
import textwrap
from pathlib import Path

import pytest

import sparse_limits as sl
from sparse_limits import _native, _quantities

ROOT = Path(__file__).parents[2]
STUB_PATH = ROOT / "python/sparse_limits/_quantities.pyi"
STUB_HEADER = """\
# Generated from the library's quantities by `REFRESH_PAGES=1 pytest -k stub`.
# fmt: off

from typing import Any

from ._arguments import Number, Values
from ._rows import Row
"""


def format_stub(quantity):
    keywords = [f"{parameter['name'].replace('-', '_')}: Values | None = None" for parameter in quantity["parameters"]]
    keywords = ", ".join(["*", *keywords, "digits: Number | None = None", "progress: bool = True"])
    lines = textwrap.wrap(re.sub(r"(?<!,) ", "~", keywords), 116)
    result = "list[Row]" if quantity["layout"] == "table" else "Any"
    signature = textwrap.indent("\n".join(lines).replace("~", " "), "    ")
    docstring = textwrap.indent(f'"""{_quantities.format_docstring(quantity)}\n"""', "    ")
    return f"def {quantity['name'].replace('-', '_')}(\n{signature}\n) -> {result}:\n{docstring}\n"


def test_the_stub_of_the_quantities_is_current():
    names = "".join(f'    "{name}",\n' for name in sorted(_quantities.__all__))
    expected = "\n".join([STUB_HEADER, f"__all__ = [\n{names}]\n", *map(format_stub, _native.list_quantities())])
    if os.environ.get("REFRESH_PAGES"):
        STUB_PATH.write_text(expected, "utf-8")
    assert STUB_PATH.read_text("utf-8") == expected


@pytest.mark.parametrize(
    "name", ["__doc__", "check", "verify", "show", "explore", "export", "eval", "simulate", "estimate", "recover"]
)
def test_the_examples_in_docstrings_run(name):
    docstring = sl.__doc__ if name == "__doc__" else getattr(sl, name).__doc__
    test = doctest.DocTestParser().get_doctest(docstring, dict(vars(sl)), name, None, None)
    assert test.examples and doctest.DocTestRunner().run(test).failed == 0


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_in_pages_run(page):
    blocks = re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.MULTILINE | re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})  # noqa: S102


def test_a_star_import_keeps_the_built_in_eval():
    assert "mmse" in sl.__all__ and "eval" not in sl.__all__


def test_the_command_has_its_exit_statuses(run_command):
    assert run_command("--version").stdout == f"sparse-limits {sl.__version__}\n"
    assert [run_command("check", "-e", text).returncode for text in ("1 < 2", "2 < 1", "2 <")] == [0, 1, 2]
