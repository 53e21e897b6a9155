"""Each folder imports only from those before it. Import linters do not read Cython, so this test does."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LAYERS = [
    *("pente_core", "pente_core.engine", "pente_core.game", "pente_core.records"),
    *("pente_core.study", "pente_core.arena", "pente_core.learn"),
    *("pente_cli", "pente_cli.table", "pente_cli.coaching", "pente_cli.review"),
    *("pente_cli.games", "pente_cli.commands", "pente_cli.tools"),
]
# It gathers the public names of the engine and the game.
FRONT_DOOR = ROOT / "pente_core" / "__init__.py"
SOURCES = [path for path in sorted(ROOT.glob("pente_*/**/*.p*")) if path.suffix in (".py", ".pyx", ".pxd")]


def layer_of(module):
    return max(index for index, layer in enumerate(LAYERS) if f"{module}.".startswith(f"{layer}."))


def imports_of(path):
    text = path.read_text(encoding="utf-8")
    modules = re.findall(r"^\s*(?:from|c?import) (pente_[\w.]+)", text, re.MULTILINE)
    for names in re.findall(r"^\s*from pente_core import (.+)", text, re.MULTILINE):
        late = {"Engine": "engine", "SearchResult": "engine", "Opponent": "game", "Streak": "game"}
        modules += [f"pente_core.{late.get(name, name)}" for name in re.findall(r"\w+", names)]
    return modules


def test_every_folder_has_its_place():
    assert {".".join(path.parent.relative_to(ROOT).parts[:2]) for path in SOURCES} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_from_those_before_it(layer):
    own = LAYERS.index(layer)
    paths = [path for path in SOURCES if layer_of(".".join(path.parent.relative_to(ROOT).parts)) == own]
    upward = [
        (path.name, name) for path in set(paths) - {FRONT_DOOR} for name in imports_of(path) if layer_of(name) > own
    ]
    assert upward == []
