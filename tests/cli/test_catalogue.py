import gettext
import string

import pytest
from click.testing import CliRunner

from pente_cli.tools.catalogue import MO_FILE, forms, read_catalogue, source_messages, untranslated, updated_catalogue
from pente_cli.main import main

# Every message of these files, and of the folders that end in a slash, must be translated.
TRANSLATED = (
    *("pente_cli/table/", "pente_cli/streak_session.py", "pente_cli/commands/play.py", "pente_cli/commands/stats.py"),
    *("pente_cli/main.py", "pente_cli/failures.py", "pente_cli/home.py", "pente_cli/localised.py"),
    *("pente_core/game/database.py", "pente_core/game/store.py", "pente_core/game/streak.py", "pente_core/point.py"),
)


def placeholders(text):
    return {field[1:] for field in string.Formatter().parse(text) if field[1] is not None}


@pytest.fixture(scope="module")
def translated():
    return [message for message in read_catalogue() if message.id and all(forms(message.string))]


def test_the_game_s_messages_are_translated():
    missing = untranslated(updated_catalogue())
    assert [entry.id for entry in missing if any(file.startswith(TRANSLATED) for file, _ in entry.locations)] == []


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


@pytest.mark.parametrize("command", ["play", "stats"])
def test_help_in_portuguese(command):
    page = CliRunner().invoke(main, [command, "--help", "--lang", "pt"]).output
    assert f"Exemplo:\n    pente {command}\n" in page
    assert "Opções:" in page
