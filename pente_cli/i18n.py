"""The language of the screens: English, or Brazilian Portuguese from the catalogue in `locale/`."""

import codecs
import contextlib
import gettext
import locale
import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from pente_core import PenteError

DOMAIN = "pente"
LOCALE_FOLDER = Path(__file__).with_name("locale")
ENGLISH, PORTUGUESE = "en", "pt_BR"
# The name of the codec error handler that writes `Você` as `Voce`.
PLAIN_LETTERS = "pente-plain"

_LANGUAGES = {"en": ENGLISH, "c": ENGLISH, "posix": ENGLISH, "pt": PORTUGUESE, "portuguese": PORTUGUESE}
_LOOKALIKES = str.maketrans("×–±", "x-~")
_PORTUGUESE_MARKS = str.maketrans(",.", ".,")
# These only shape their neighbours, in emoji and in Persian, and terminals disagree on the width of the result.
_JOINERS = "\u200c\u200d"

_language, _catalogue = ENGLISH, gettext.NullTranslations()


def _(message: str) -> str:
    return displayable(_catalogue.gettext(message))


def ngettext(singular: str, plural: str, count: int) -> str:
    return displayable(_catalogue.ngettext(singular, plural, count))


def N_(message: str) -> str:  # noqa: N802 (gettext's usual name)
    """Mark a constant for the catalogue. Pass it through `_` when it is shown."""
    return message


def language() -> str:
    """The language of the screens, to pass to the library."""
    return _language


def explain(error: PenteError) -> str:
    """A library error in the player's language."""
    return displayable(error.translated(_language))


def sentence(error: PenteError) -> str:
    """A library error as a sentence of the game's screen."""
    text = explain(error)
    return f"{text[:1].upper()}{text[1:]}."


def figure(number: float, layout: str = ",") -> str:
    """A number by `format`, with the language's marks for thousands and decimals."""
    return format(number, layout).translate(_PORTUGUESE_MARKS if _language == PORTUGUESE else {})


def quoted(text: str, longest: int = 40) -> str:
    """What a user typed, cut short and with its control characters escaped."""
    return repr(text if len(text) <= longest else f"{text[:longest]}...")


def printable(text: str, substitute: str = "?") -> str:
    """A user's text, with nothing in it that a terminal would obey."""
    return "".join(letter if letter.isprintable() else substitute for letter in text if letter not in _JOINERS)


def language_named(name: str) -> str | None:
    """The language meant by a name such as `pt`, `pt-BR` or `en_GB.UTF-8`, if we speak it."""
    return _LANGUAGES.get(re.split(r"[-_.@]", name.lower())[0])


def preferred_language() -> str:
    """The language that the locale variables ask for. The locale itself need not be installed."""
    settings = [os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":
        settings.append(locale.getlocale()[0])
    setting = next(filter(None, settings), "")
    # As in GNU gettext, the C locale turns translation off.
    wishes = [] if setting in ("C", "POSIX") else [*os.environ.get("LANGUAGE", "").split(":"), setting]
    return next(filter(None, map(language_named, wishes)), ENGLISH)


@contextlib.contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use this language for our messages and for Click's."""
    global _language, _catalogue
    before, domain, variable = (_language, _catalogue), gettext.textdomain(), os.environ.get("LANGUAGE")
    _language, _catalogue = language, gettext.translation(DOMAIN, LOCALE_FOLDER, [language], fallback=True)
    # Click calls gettext's global functions, which know only the current domain and the environment.
    gettext.bindtextdomain(DOMAIN, LOCALE_FOLDER)
    gettext.textdomain(DOMAIN)
    os.environ["LANGUAGE"] = language
    try:
        yield
    finally:
        _language, _catalogue = before
        gettext.textdomain(domain)
        if variable is None:
            del os.environ["LANGUAGE"]
        else:
            os.environ["LANGUAGE"] = variable


def without_accents(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))


def plain_letters(text: str) -> str:
    """The text with ASCII in place of accented letters and of signs that have a lookalike."""
    return without_accents(text).translate(_LOOKALIKES)


def has_symbols() -> bool:
    """Whether standard output can show round stones, lines and blocks."""
    encodings = [getattr(sys.stdout, "encoding", None) or ""]
    if os.name == "posix":
        encodings.append(locale.getencoding())  # Python writes UTF-8 even in the C locale.
    is_old_terminal = re.match(r"linux|vt\d", os.environ.get("TERM", ""))
    return not is_old_terminal and all(name.lower().replace("-", "") == "utf8" for name in encodings)


def displayable(text: str) -> str:
    """The text with plain letters in place of those that the terminal cannot show."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, PLAIN_LETTERS).decode(encoding)


def _encode_plainly(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = plain_letters(error.object[error.start : error.end])
    return letters.encode("ascii", "replace").decode(), error.end


codecs.register_error(PLAIN_LETTERS, _encode_plainly)
