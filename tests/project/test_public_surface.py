"""What a release promises. Names and options may be added, but none may be removed.

`public_surface.txt` lists today's surface: renew it with `python -m tests.project.test_public_surface`.
The files in `released/` list what each release promised. Nothing rewrites them.
"""

import ast
import dataclasses
import enum
import importlib
import inspect
import json
import re
import shlex
import tempfile
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from pente_cli.main import COMMANDS, main
from tests.project.examples import GAME, examples

PINNED = Path(__file__).with_name("public_surface.txt")
RELEASED = Path(__file__).with_name("released")
PACKAGES = ("proof", "records", "game", "study", "study.puzzles", "arena", "learn", "learn.pettingzoo")
MODULES = ["pente_core", *(f"pente_core.{name}" for name in PACKAGES)]
JSON_EXAMPLES = [
    "stats",
    "bench",
    "match level:1 level:1 --games 2 --size 5 --sprt 0 10",
    "selfplay --games 1 --nodes 10 --out {folder}/games",
    "analyze --nodes 3000 --moves 'G5 E5 E7 F6 J5 G7 A1 H8'",
    "explore {folder}/game.pgn --size 13",
    "explore {folder}/game.pgn --size 13 --player B",
]


def public_objects():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value = getattr(module, name)
            yield f"{module.__name__}.{name}", value
            bases = [base for base in getattr(value, "__mro__", ()) if base.__module__.startswith("pente_core")]
            for member in dict.fromkeys(member for base in bases for member in vars(base)):
                if not member.startswith("_") and member not in fields_of(value):
                    yield (
                        f"{module.__name__}.{name}.{member}",
                        vars(value)[member] if isinstance(value, enum.EnumType) else getattr(value, member),
                    )


def fields_of(kind):
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind)]
    return list(getattr(kind, "_fields", getattr(kind, "__members__", ())))


def shape_of(value):
    if isinstance(value, enum.EnumType):
        return ": " + " ".join(value.__members__)
    try:
        signature = inspect.signature(value)
    except (TypeError, ValueError):
        return ""
    parameters = [
        parameter.replace(
            annotation=parameter.empty, default=parameter.empty if parameter.default is parameter.empty else ...
        )
        for parameter in signature.parameters.values()
        if not (parameter.name.startswith("_") and parameter.kind is parameter.KEYWORD_ONLY)
    ]
    return str(inspect.Signature(parameters)).replace("Ellipsis", "...")


def instance_attributes(folder):
    """The attributes that only an object shows, and not its class."""
    names = {value: name for name, value in public_objects() if isinstance(value, type)}
    for example in examples(folder):
        kind = type(example)
        own = set(dir(example)) - set(dir(kind)) - set(fields_of(kind))
        yield from (f"{names[kind]}.{name}" for name in sorted(own) if not name.startswith("_"))


def json_fields(value, prefix=""):
    for item in value if isinstance(value, list) else [value]:
        for name, inner in item.items() if isinstance(item, dict) else ():
            yield prefix + name
            yield from json_fields(inner, f"{prefix}{name}.")


def surface():
    lines = [name + shape_of(value) for name, value in public_objects()]
    for name in COMMANDS:
        options = [word for option in main.get_command(click.Context(main), name).params for word in option.opts]
        lines.append(" ".join(["pente", name, *options]))
    with tempfile.TemporaryDirectory() as folder:
        lines += instance_attributes(Path(folder, "examples"))
        Path(folder, "game.pgn").write_text(GAME)
        commands = {}
        for example in JSON_EXAMPLES:
            arguments = [word.format(folder=folder) for word in shlex.split(example)]
            output = CliRunner().invoke(main, [*arguments, "--json"], env={"PENTE_HOME": folder}).output
            fields = json_fields(json.loads(output.splitlines()[-1]))
            commands.setdefault(arguments[0], {}).update(dict.fromkeys(fields))
    return lines + [f"pente {name} --json: {' '.join(fields)}" for name, fields in commands.items()]


def split_line(line):
    """The name that a line is about, and what it says of that name."""
    return re.fullmatch(r"(pente \w+(?: --json:)?|[\w.]+):?(.*)", line).groups()


def parameters_of(signature):
    """The names that work by position, the names that work by keyword, and the names that a caller must give."""
    arguments = ast.parse(f"def function{signature}: pass").body[0].args
    positional = [argument.arg for argument in arguments.posonlyargs + arguments.args]
    required = positional[: len(positional) - len(arguments.defaults)]
    required += [
        name.arg for name, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True) if not default
    ]
    return positional, {argument.arg for argument in arguments.args + arguments.kwonlyargs}, set(required)


def still_works(old, new):
    if not old.startswith("("):
        return set(old.split()) <= set(new.split())
    if not new.startswith("("):
        return False
    (old_order, old_names, old_required), (order, names, required) = parameters_of(old), parameters_of(new)
    return order[: len(old_order)] == old_order and old_names <= names and required <= old_required


def broken_promises(promised, lines):
    today = dict(map(split_line, lines))
    return [name for name, old in map(split_line, promised) if name not in today or not still_works(old, today[name])]


@pytest.fixture(scope="module")
def today():
    return surface()


def test_the_surface_is_as_pinned(today):
    assert today == PINNED.read_text().splitlines()


def test_every_release_keeps_its_promises(today):
    promised = [line for path in RELEASED.glob("surface-*.txt") for line in path.read_text().splitlines()]
    assert len(promised) > 100
    assert broken_promises(promised, today) == []


@pytest.mark.parametrize(
    ("old", "new", "is_broken"),
    [
        ("a.f(x)", "a.g(x)", True),
        ("a.f(x, y=...)", "a.f(x)", True),
        ("a.f(x, y=...)", "a.f(x, *, y=...)", True),
        ("a.f(x, y=...)", "a.f(x, y)", True),
        ("a.f(x)", "a.f(x, *, y)", True),
        ("a.f(x, y)", "a.f(y, x)", True),
        ("a.Kind: ONE TWO", "a.Kind: ONE", True),
        ("pente play --seed --new", "pente play --new", True),
        ("pente stats --json: best games", "pente stats --json: best", True),
        ("a.f(x, *, y=...)", "a.f(x, z=..., *, w=..., y=...)", False),
        ("pente play --seed", "pente play --new --seed", False),
    ],
)
def test_a_broken_promise_is_noticed(old, new, is_broken):
    assert bool(broken_promises([old], [new])) is is_broken


def is_documented(name, value):
    # Dataclasses and named tuples get their signature as a docstring, and constants that of their type.
    text = value.__doc__ or ""
    return isinstance(value, int | str | None) or (bool(text) and not text.startswith(name.rpartition(".")[2] + "("))


def test_every_public_name_has_a_docstring():
    assert [name for name, value in public_objects() if not is_documented(name, value)] == []


def test_every_type_in_a_public_signature_can_be_imported():
    public = {
        name: getattr(module, name) for module in map(importlib.import_module, MODULES) for name in module.__all__
    }
    named = set()
    for _, value in public_objects():
        for owner in (getattr(value, "fget", value), getattr(value, "__init__", None)):
            annotations = getattr(owner, "__annotations__", {})
            for name, annotation in annotations.items() if isinstance(annotations, dict) else ():
                named |= set(re.findall(r"pente_core[\w.]*\.([A-Z]\w+)", repr(annotation))) if name[0] != "_" else set()
    assert len(named) > 20
    assert named - public.keys() == set()


if __name__ == "__main__":
    PINNED.write_text("\n".join(surface()) + "\n")
