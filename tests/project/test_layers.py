"""Each folder imports only from those before it. Import linters do not read Cython, so this test does."""

import ast
import importlib
import re
from pathlib import Path

import pytest

from tests.project.test_public_names import MODULES

ROOT = Path(__file__).parents[2]
CORE = ["support", "rules", "engine.scores", "engine.tactics", "engine.network", "engine.search", "engine"]
CORE += ["proof", "records", "game", "study", "arena", "learn"]
CLI = ["wording", "reports", "sessions", "terminal", "commands", "main", "__main__"]
LAYERS = [
    *(f"pente_core.{name}" for name in ["errors", *CORE]),
    "pente_core",
    "pente_cli",
    *(f"pente_cli.{name}" for name in CLI),
]
SOURCES = [path for path in sorted(ROOT.glob("pente_*/**/*.p*")) if path.suffix in (".py", ".pyx", ".pxd")]


def module_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts)


def layer_of(module):
    module = module.replace("pente_core.language", "pente_core.errors")  # Errors are translated, and translation fails.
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


def test_the_checker_imports_only_the_rules_and_is_short():
    paths = [ROOT / "pente_core" / "proof" / name for name in ("checker.pyx", "checker.pxd", "shapes.pxd")]
    imported = {name.removeprefix("pente_core.") for path in paths for name in imports_of(path)}
    others = {name for name in imported if not name.startswith("rules.")}
    assert others == {"errors", "proof.shapes", "support.compat", "support.random"}
    assert sum(path.read_bytes().count(b"\n") for path in paths) < 400


def test_no_module_has_an_underscore():
    """An underscore means that a name is private to its file, so no file has one."""
    assert [path for path in SOURCES if path.name.startswith("_") and not path.name.startswith("__")] == []


def private_uses(source):
    """What a module takes from the library beyond its public names, and the private attributes that it reads."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names if each.name.startswith("pente_core."))
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("pente_core"):
            public = importlib.import_module(node.module).__all__ if node.module in MODULES else ()
            names = (each.name for each in node.names if each.name not in public)
            yield from (name for name in names if f"{node.module}.{name}" not in MODULES)
        elif isinstance(node, ast.Attribute) and re.fullmatch(r"_(?!_|replace|asdict).*", node.attr):
            yield from [node.attr] * (getattr(node.value, "id", None) != "self")


def test_the_command_uses_only_public_names():
    sample = "from pente_core.errors import quote\nfrom pente_core import Board, rules\nrun._standing"
    assert list(private_uses(sample)) == ["quote", "rules", "_standing"]
    sources = {path: path.read_text(encoding="utf-8") for path in (ROOT / "pente_cli").rglob("*.py")}
    assert [(path.name, name) for path, source in sources.items() for name in private_uses(source)] == []
