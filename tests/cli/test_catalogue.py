import ast
import gettext
import string
from pathlib import Path

import pytest
from click.testing import CliRunner

import pente_cli
from pente_cli.main import COMMANDS, main
from tools.catalogue import MO_FILE, forms, read_catalogue, source_messages, untranslated, updated_catalogue


def placeholders(text):
    return {field[1:] for field in string.Formatter().parse(text) if field[1] is not None}


@pytest.fixture(scope="module")
def translated():
    return [message for message in read_catalogue() if message.id and all(forms(message.string))]


def test_every_message_is_translated():
    assert [entry.id for entry in untranslated(updated_catalogue())] == []


def test_no_marked_text_escapes_the_catalogue():
    """Babel does not look inside f-strings in every Python."""
    known = {forms(message)[0] for message, _ in source_messages()}
    calls = (
        node
        for path in Path(pente_cli.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "N_", "ngettext")
    )
    marked = {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}
    assert len(marked) > 200
    assert marked - known == set()


def test_translations_keep_their_placeholders(translated):
    for message in translated:
        assert list(map(placeholders, forms(message.string))) == list(map(placeholders, forms(message.id)))


def test_the_compiled_catalogue_is_up_to_date(translated):
    with MO_FILE.open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for message in translated:
        if message.pluralizable:
            assert (compiled.ngettext(*message.id, 1), compiled.ngettext(*message.id, 2)) == forms(message.string)
        else:
            assert compiled.gettext(message.id) == message.string


def test_errors_from_cython_and_help_are_extracted():
    messages = {message for message, _ in source_messages()}
    assert {"{point} is already occupied", "Print the counts as one JSON object."} <= messages


@pytest.mark.parametrize("command", COMMANDS)
def test_help_in_portuguese(command):
    page = CliRunner().invoke(main, [command, "--help", "--lang", "pt"]).output
    assert f"pente {command}" in page.split("Exemplo")[1]
    assert "Opções:" in page
