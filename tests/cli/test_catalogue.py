import ast
import gettext
import string

import pytest
from click.testing import CliRunner

from pente_cli.main import COMMANDS, main
from pente_core import Board, PenteError
from tools.catalogue import (
    COMMAND,
    LIBRARY,
    PACKAGES,
    forms,
    po_file,
    read_catalogue,
    source_messages,
    untranslated,
    updated_catalogue,
)

MARKERS = ("_", "N_", "gettext", "ngettext", "PenteError")


def placeholders(text):
    return {field[1:] for field in string.Formatter().parse(text) if field[1] is not None}


@pytest.fixture(scope="module", params=PACKAGES, ids=lambda package: package.name)
def package(request):
    return request.param


@pytest.fixture(scope="module")
def translated(package):
    return [message for message in read_catalogue(package) if message.id and all(forms(message.string))]


def test_every_message_is_translated(package):
    assert [entry.id for entry in untranslated(updated_catalogue(package))] == []


def test_no_marked_text_escapes_the_catalogue(package):
    """Babel does not look inside f-strings in every Python."""
    known = {forms(message)[0] for message, _ in source_messages(package)}
    calls = (
        node
        for path in package.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and node.args and ast.unparse(node.func).split(".")[-1] in MARKERS
    )
    marked = {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}
    assert len(marked) > 100
    assert marked - known == set()


def test_translations_keep_their_placeholders(translated):
    for message in translated:
        assert list(map(placeholders, forms(message.string))) == list(map(placeholders, forms(message.id)))


def test_the_compiled_catalogue_is_up_to_date(package, translated):
    with po_file(package).with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for message in translated:
        if message.pluralizable:
            assert (compiled.ngettext(*message.id, 1), compiled.ngettext(*message.id, 2)) == forms(message.string)
        else:
            assert compiled.gettext(message.id) == message.string


def test_errors_from_cython_and_help_are_extracted():
    assert "{point} is already occupied" in dict(source_messages(LIBRARY))
    assert "Show the version and exit." in dict(source_messages(COMMAND))


def test_an_error_and_the_one_inside_it_are_translated():
    with pytest.raises(PenteError) as raised:
        Board("G7 G7")
    assert raised.value.translated("en") == str(raised.value) == "move 2: G7 is already occupied"
    assert raised.value.translated("pt") == raised.value.translated("pt-BR") == "jogada 2: G7 já está ocupado"
    assert PenteError().translated("pt") == ""
    with pytest.raises(PenteError, match="the languages are en and pt, not 'fr'"):
        raised.value.translated("fr")


@pytest.mark.parametrize("command", COMMANDS)
def test_help_in_portuguese(command):
    page = CliRunner().invoke(main, [command, "--help", "--lang", "pt"]).output
    assert f"pente {command}" in page.split("Exemplo")[1]
    assert "Opções:" in page
