"""The hints that setup.py puts into the C that mypyc writes."""

import runpy
import sys

import pytest
import setuptools
from manual import ROOT

SOURCES = {
    "library.c": """\
char CPyDef_state_____top_level__(void) {
    cpy_r_r1 = (uint64_t)cpy_r_index < (uint64_t)cpy_r_r0;
}
PyObject *CPyPy_state___defines(PyObject *self) {
}
int CPyExec_state(PyObject *module)
{
}
""",
    "numbers.c": """\
    cpy_r_r0 = cpy_r_number <= 4611686018427387903LL;
    if (!cpy_r_r0) goto CPyL2;
    cpy_r_r1 = cpy_r_number >= -4611686018427387904LL;
    if (cpy_r_r1) goto CPyL4;
CPyL2: ;
    cpy_r_r2 = CPyTagged_FromInt64(cpy_r_number);
    if (unlikely(cpy_r_r2 == CPY_INT_TAG)) {
        CPy_AddTraceback("numbers.py", "halve", 2, CPyStatic_globals);
        goto CPyL8;
    }
    cpy_r_r3 = cpy_r_r2;
    goto CPyL5;
CPyL4: ;
    cpy_r_r4 = cpy_r_number << 1;
    cpy_r_r3 = cpy_r_r4;
CPyL5: ;
    cpy_r_r5 = CPyFloat_FromTagged(cpy_r_r3);
    CPyTagged_DECREF(cpy_r_r3);
    cpy_r_r6 = cpy_r_r5 == -113.0;
""",
    "state.c": "PyObject *CPyInit_state(void)\n{\n}\n",
}


def add_hints(folder, monkeypatch, left_out=None):
    """Return the `SOURCES` with their hints, as a required build makes them."""
    monkeypatch.setenv("SIMKIT_COMPILE", "yes")
    monkeypatch.setattr(sys, "argv", ["setup.py"])
    monkeypatch.setattr(setuptools, "setup", lambda **arguments: None)
    paths = [folder / name for name in SOURCES]
    for path, text in zip(paths, SOURCES.values(), strict=True):
        path.write_text(text.replace(left_out, "renamed") if left_out else text)
    runpy.run_path(str(ROOT / "setup.py"))["add_hints"](paths)
    return "".join(path.read_text() for path in paths)


def test_a_hint_need_fit_only_one_of_the_files(tmp_path, monkeypatch):
    hinted = add_hints(tmp_path, monkeypatch)
    assert [hinted.count(each) for each in ("likely(", "RUNS_ONCE", "UNPACKS")] == [1, 3, 1]
    assert "cpy_r_r5 = (double)cpy_r_number;" in hinted


@pytest.mark.parametrize(
    "name", ["uint64_t", "FromInt64", "top_level", "CPyExec", "CPyInit", "CPyPy"]
)
def test_a_hint_that_fits_nowhere_fails_a_required_build(tmp_path, monkeypatch, name):
    with pytest.raises(SystemExit, match=name):
        add_hints(tmp_path, monkeypatch, left_out=name)
