"""The examples in docstrings are run, and the reference page says what the docstrings say."""

import ast
import doctest
from importlib import import_module

import pytest
import reference
from manual import ROOT

import simkit


def docstrings_with_examples():
    """They are read from the source, because compiled code loses its docstrings."""
    for path in sorted((ROOT / "simkit").rglob("*.py")):
        if ">>>" not in (source := path.read_text("utf-8")):
            continue
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
                docstring = ast.get_docstring(node) or ""
                if ">>>" in docstring:
                    yield pytest.param(
                        module, docstring, id=f"{module}.{getattr(node, 'name', '')}"
                    )


@pytest.mark.parametrize(("module", "docstring"), list(docstrings_with_examples()))
def test_an_example_gives_what_it_shows(module, docstring, tmp_path, monkeypatch):
    if "pettingzoo_env" in docstring:
        pytest.importorskip("pettingzoo", reason="it does not support Python 3.15")
    monkeypatch.chdir(tmp_path)
    names = {"simkit": simkit, **vars(import_module(module))}
    example = doctest.DocTestParser().get_doctest(docstring, names, module, None, None)
    failures = []
    doctest.DocTestRunner().run(example, out=failures.append)
    assert not failures, failures[0]


def test_the_reference_page_is_up_to_date():
    assert reference.PAGE.read_text("utf-8") == reference.page(), "run `make reference`"


def test_the_reference_page_has_every_exported_name():
    text = reference.PAGE.read_text("utf-8")
    names = [*dir(simkit), *(f"kit.{name}" for name in simkit.kit.__all__)]
    assert [name for name in names if f"### `simkit.{name}`" not in text] == []
