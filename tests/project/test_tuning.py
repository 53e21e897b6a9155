"""The tuner's copy of the engine, short of compiling it."""

import runpy
from unittest import mock

import pytest

from tests.project.test_docs import ROOT, needs_source
from tools import tuning


@needs_source
def test_the_copy_has_every_tuned_parameter_and_all_that_setup_reads(tmp_path, monkeypatch):
    pytest.importorskip("Cython", reason="needs the tools that build the engine")
    monkeypatch.chdir(ROOT)
    with mock.patch("subprocess.run"):
        assert tuning.build(tmp_path).keys() == tuning.TUNED.keys()
    monkeypatch.chdir(tmp_path)
    with mock.patch("Cython.Build.cythonize") as cythonize, mock.patch("setuptools.setup"):
        runpy.run_path("setup.py")
    assert len(cythonize.call_args.args[0]) == len(list(ROOT.glob("pente_core/**/*.pyx"))) > 0
