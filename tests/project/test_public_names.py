"""Each public name is documented, can be typed, and survives a wrong argument."""

import dataclasses
import enum
import importlib
import inspect
import re
from pathlib import Path

import pytest

import pente_core

PACKAGES = ("proof", "records", "game", "study", "study.puzzles", "arena", "learn", "learn.pettingzoo")
MODULES = ["pente_core", *(f"pente_core.{name}" for name in PACKAGES)]
ROOT = Path(pente_core.__file__).parents[1]
# Each compiled module has a stub, which is there in a wheel too.
STUBS = [path for path in sorted(ROOT.glob("pente_core/**/*.pyi")) if path.stem != "__init__"]
COMPILED = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in STUBS]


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


@pytest.mark.parametrize("wrong", [None, 5])
def test_no_compiled_method_takes_another_object_for_its_own(wrong):
    methods = [
        method
        for name in COMPILED
        for kind in vars(importlib.import_module(name)).values()
        if isinstance(kind, type) and kind.__module__ == name and not dataclasses.is_dataclass(kind)
        for method in vars(kind).values()
        if inspect.isroutine(method) and not isinstance(method, staticmethod)
    ]
    assert len(methods) > 40
    for method in methods:
        for count in range(1, 5):
            with pytest.raises(TypeError):
                method(*[wrong] * count)
