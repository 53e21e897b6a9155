"""Each folder imports only from those before it. Import linters do not read Cython, so this test does."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CORE = ["support", "errors", "rules", "engine.scores", "engine.tactics", "engine.network", "engine.search", "engine"]
CORE += ["records", "game", "study", "arena", "learn"]
CLI = ["wording", "reports", "sessions", "terminal", "commands"]
LAYERS = [*(f"pente_core.{name}" for name in CORE), "pente_core", "pente_cli", *(f"pente_cli.{name}" for name in CLI)]
SOURCES = [path for path in sorted(ROOT.glob("pente_*/**/*.p*")) if path.suffix in (".py", ".pyx", ".pxd")]


def module_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts)


def layer_of(module):
    return max((layer for layer in LAYERS if f"{module}.".startswith(f"{layer}.")), key=len)


def imports_of(path):
    return re.findall(r"^\s*(?:from|c?import) (pente_[\w.]+)", path.read_text(encoding="utf-8"), re.MULTILINE)


def test_every_folder_has_its_place():
    folders = {".".join(path.parent.relative_to(ROOT).parts[:2]) for path in SOURCES}
    assert folders <= set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_from_those_before_it(layer):
    paths = [path for path in SOURCES if layer_of(module_of(path)) == layer]
    assert paths
    upward = [
        (path.name, name)
        for path in paths
        for name in imports_of(path)
        if LAYERS.index(layer_of(name)) > LAYERS.index(layer)
    ]
    assert upward == []


def test_no_module_has_an_underscore():
    """An underscore means that a name is private to its file, so no file has one."""
    assert [path for path in SOURCES if path.name.startswith("_") and not path.name.startswith("__")] == []
