"""The manual's examples run, what it names exists, and the reference is up to date."""

import doctest
import re
import shlex
from pathlib import Path

import click
import pytest

from pente_cli.main import main
from tools.description import description

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(set(ROOT.glob("docs/*.md")) - {ROOT / "docs" / "api.md"})]

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
needs_source = pytest.mark.skipif(not (ROOT / "pente_core").is_dir(), reason="it reads the source, which is not here")


def text_of(page):
    return page.read_text(encoding="utf-8")


def examples_of(page):
    return doctest.DocTestParser().get_doctest(text_of(page).replace("```", ""), {}, page.name, str(page), 0)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [page for page in PAGES if ">>>" in text_of(page)], ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert doctest.DocTestRunner().run(examples_of(page)).failed == 0


@each_page
def test_commands_parse_and_options_exist(page):
    commands = {name: main.get_command(click.Context(main), name) for name in main.list_commands(click.Context(main))}
    for line in re.findall(r"^pente (\w.*)", text_of(page), re.MULTILINE):
        name, *arguments = shlex.split(line, comments=True)
        commands[name].make_context(name, arguments)
    options = {name for command in commands.values() for option in command.params for name in option.opts}
    assert set(re.findall(r"`(?:pente[a-z ]* )?(--[a-z-]+)", text_of(page))) <= {*options, "--help"}


@needs_source
@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_paths_and_make_targets_lead_somewhere(page):
    text = text_of(page)
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"
    paths = re.findall(r"\b(?:pente_core|pente_cli|tests|tools|benchmarks)/[\w./]*", text)
    paths += [f"{folder}/{name}.py" for folder, name in re.findall(r"\b(tools|benchmarks)\.(\w+)", text)]
    assert [path for path in paths if not (ROOT / path).exists()] == []
    targets = re.search(r"^\.PHONY:(.*)", text_of(ROOT / "Makefile"), re.MULTILINE)[1].split()
    assert set(re.findall(r"`make ([\w-]+)", text)) <= set(targets)


def test_the_reference_shows_no_private_name():
    headings = re.findall(r"^###.*", text_of(ROOT / "docs" / "api.md"), re.MULTILINE)
    assert [each for each in headings if re.search(r"\b_[A-Za-z]|OnTrouble|Claim", each)] == []


def test_the_package_index_gets_its_own_command_and_no_dead_link():
    text = description(text_of(ROOT / "README.md"))
    assert "pip install pente-core" in text
    assert "`docs/api.md`" in text
    assert [each for each in ("](", "clone", "make play", "pip install .") if each in text] == []


@needs_source
def test_the_layout_has_every_package():
    listed = re.findall(r"^\| `(pente_\w+/\w+)/", text_of(ROOT / "docs" / "contributing.md"), re.MULTILINE)
    assert set(listed) == {path.parent.relative_to(ROOT).as_posix() for path in ROOT.glob("pente_*/*/__init__.py")}


@needs_source
def test_the_reference_is_up_to_date():
    pytest.importorskip("griffe2md", reason="griffe2md comes with the extra `lint`")
    from tests.project.test_public_names import MODULES
    from tools import reference

    assert sorted(reference.MODULES) == sorted(MODULES)
    assert text_of(reference.PAGE).splitlines() == reference.reference().splitlines(), "run `make reference`"
