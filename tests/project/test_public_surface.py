"""What a release promises. A line of `public_surface.txt` may be added or extended, and never taken away.

After adding a name or an option, renew the file with `python -m tests.project.test_public_surface`.
"""

import dataclasses
import enum
import importlib
import inspect
import json
import shlex
import tempfile
from pathlib import Path

import click
from click.testing import CliRunner

from pente_cli.main import COMMANDS, main

PINNED = Path(__file__).with_name("public_surface.txt")
MODULES = ["pente_core", *(f"pente_core.{name}" for name in ("records", "study", "arena", "learn", "learn.pettingzoo"))]
JSON_EXAMPLES = [
    "stats",
    "bench",
    "match level:1 level:1 --games 2 --size 5 --sprt 0 10",
    "selfplay --games 1 --nodes 10 --out {folder}/games",
    "analyze --nodes 3000 --moves 'G5 E5 E7 F6 J5 G7 A1 H8'",
]


def public_objects():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value = getattr(module, name)
            yield f"{module.__name__}.{name}", value
            for member in vars(value) if isinstance(value, type) else ():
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
    ]
    return str(inspect.Signature(parameters)).replace("Ellipsis", "...")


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
        for example in JSON_EXAMPLES:
            arguments = [word.format(folder=folder) for word in shlex.split(example)]
            output = CliRunner().invoke(main, [*arguments, "--json"], env={"PENTE_HOME": folder}).output
            fields = dict.fromkeys(json_fields(json.loads(output.splitlines()[-1])))
            lines.append(f"pente {arguments[0]} --json: {' '.join(fields)}")
    return lines


def test_the_surface_is_as_pinned():
    assert surface() == PINNED.read_text().splitlines()


def is_documented(name, value):
    # Dataclasses and named tuples get their signature as a docstring, and constants that of their type.
    text = value.__doc__ or ""
    return isinstance(value, int) or (bool(text) and not text.startswith(name.rpartition(".")[2] + "("))


def test_every_public_name_has_a_docstring():
    assert [name for name, value in public_objects() if not is_documented(name, value)] == []


if __name__ == "__main__":
    PINNED.write_text("\n".join(surface()) + "\n")
