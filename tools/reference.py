"""Writes docs/api.md from the signatures and docstrings of the public names: `python -m tools.reference`."""

import importlib
import inspect
import re
from pathlib import Path
from typing import Any

import griffe
import griffe2md  # type: ignore[import-untyped]

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "api.md"
PACKAGES = ("game", "records", "study", "study.puzzles", "proof", "arena", "learn", "learn.pettingzoo")
MODULES = ["pente_core", *(f"pente_core.{name}" for name in PACKAGES)]

_MADE_BY_THE_LIBRARY = {"DiagramStyle", "LiveSearch", "Node", "Proof"}
_HEADING = """# Reference

Every public name, as `make reference` lists it from the source. [The library](library.md) is the place to start.

"""
# A signature stands in its heading, because one on its own is laid out by whichever formatter is installed.
_STYLE: Any = {
    "heading_level": 3,
    "members_order": "source",
    "separate_signature": False,
    "show_bases": False,
    "show_object_full_path": False,
    "show_root_members_full_path": False,
    "show_signature_annotations": True,
    "summary": False,
}


class CompiledDocstrings(griffe.Extension):
    """Gives what a stub declares the docstring that it has in the compiled module."""

    def on_instance(self, *, obj: griffe.Object, **_: Any) -> None:
        if not isinstance(obj.filepath, Path) or not obj.filepath.with_suffix(".pyx").exists():
            return
        value: object = importlib.import_module(obj.module.path)
        for name in obj.path.removeprefix(obj.module.path).split(".")[1:]:
            value = inspect.getattr_static(value, name, None)
        # Python words the docstrings of special methods and of constants itself, differently in each version.
        is_ours = inspect.isclass(value) or inspect.isroutine(value) or inspect.isdatadescriptor(value)
        if is_ours and not obj.name.startswith("_") and value.__doc__:
            obj.docstring = griffe.Docstring(value.__doc__, parent=obj)


class PublicTypes(griffe.Extension):
    """Spells out private aliases, and leaves out the constructors that only the library can call."""

    def __init__(self) -> None:
        self._public = {name for module in map(importlib.import_module, MODULES) for name in module.__all__}

    def on_function(self, *, func: griffe.Function, **_: Any) -> None:
        func.returns = self._spelled(func.returns)
        for parameter in func.parameters:
            parameter.annotation = self._spelled(parameter.annotation)
            if any(map(self._private, _parts_of(parameter.default))):
                parameter.default = "..."

    def on_attribute(self, *, attr: griffe.Attribute, **_: Any) -> None:
        attr.annotation = self._spelled(attr.annotation)

    def on_class(self, *, cls: griffe.Class, **_: Any) -> None:
        if not isinstance(constructor := cls.members.get("__init__"), griffe.Function):
            return
        if cls.name in _MADE_BY_THE_LIBRARY:
            cls.del_member("__init__")
        constructor.parameters = griffe.Parameters(*(each for each in constructor.parameters if each.name[0] != "_"))

    def _spelled(self, annotation: str | griffe.Expr | None) -> str | None:
        return "".join(map(self._meaning, _parts_of(annotation))) or None

    def _meaning(self, part: str | griffe.Expr) -> str:
        match self._private(part):
            case griffe.Attribute(value=value):
                return self._spelled(value) or ""
            case griffe.Class(members={"__get__": griffe.Function(returns=returns)}):
                return str(returns)
        return str(part)

    def _private(self, part: str | griffe.Expr) -> griffe.Object | None:
        """What a name stands for, if it is ours and the page does not list it."""
        if isinstance(part, griffe.ExprName) and part.name not in self._public:
            path = part.canonical_path
            if path.startswith("pente_core.") and isinstance(part.parent, griffe.Object):
                found = part.parent.modules_collection[path]
                return found.final_target if found.is_alias else found  # type: ignore[no-any-return]
        return None


def _parts_of(annotation: str | griffe.Expr | None) -> list[str | griffe.Expr]:
    return list(annotation.iterate(flat=True)) if isinstance(annotation, griffe.Expr) else [annotation or ""]


class PlainSignatures(griffe.Extension):
    """Spells out what a reader could not look up, and leaves out what a signature already shows."""

    def on_function(self, *, func: griffe.Function, **_: Any) -> None:
        for parameter in func.parameters:
            if isinstance(parameter.default, griffe.ExprName):
                constant = func.modules_collection[parameter.default.canonical_path]
                parameter.default = constant.value if constant.is_attribute else parameter.default
        if func.docstring and func.labels & {"classmethod", "staticmethod"}:
            func.docstring.value += f"\n\nCall it on the class, as `{func.parent and func.parent.name}.{func.name}`."

    def on_class(self, *, cls: griffe.Class, **_: Any) -> None:
        if isinstance(constructor := cls.members.get("__init__"), griffe.Function):
            constructor.returns = None
            for parameter in constructor.parameters if "dataclass" in cls.labels else ():
                if parameter.name in cls.members and not cls.members[parameter.name].docstring:
                    cls.del_member(parameter.name)

    def on_attribute(self, *, attr: griffe.Attribute, **_: Any) -> None:
        if not attr.docstring and (comment := re.search(r"enum\.auto\(\)  # (.*)", attr.source)):
            attr.docstring = griffe.Docstring(f"{comment[1].capitalize()}.", parent=attr)
        if attr.parent and attr.parent.is_module and not attr.docstring and isinstance(attr.value, griffe.Expr):
            attr.docstring = griffe.Docstring(f"The same as `{attr.value}`.", parent=attr)


def reference() -> str:
    """The text of the page. The source is read, not inspected, so that every Python gives the same text."""
    extensions = griffe.load_extensions(CompiledDocstrings, "dataclasses", PlainSignatures, PublicTypes)
    loader = griffe.GriffeLoader(search_paths=[ROOT], extensions=extensions, allow_inspection=False)
    loader.load("pente_core")
    templates, parts = griffe2md.prepare_env(), [_HEADING]
    for module in map(importlib.import_module, MODULES):
        parts.append(f"## `{module.__name__}`\n\n{inspect.getdoc(module)}")
        for name in sorted(module.__all__):
            item = loader.modules_collection[f"{module.__name__}.{name}"]
            template = templates.get_template(f"{item.kind.value}.md.jinja")
            parts.append(template.render(griffe2md.prepare_context(item, _STYLE)))
    return re.sub(r"\n{3,}", "\n\n", "\n\n".join(parts)).rstrip() + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
