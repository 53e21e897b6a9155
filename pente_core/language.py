"""The library's words in English, or in Brazilian Portuguese from the catalogue in `locale/`."""

import functools
import gettext
import re
from pathlib import Path

from pente_core.errors import PenteError, quote

_CATALOGUES = {"en": "en", "pt": "pt_BR"}


def N_(message: str) -> str:  # noqa: N802 (gettext's usual name)
    """Mark a constant for the catalogue. It is translated when it is shown."""
    return message


def translator(lang: str) -> gettext.NullTranslations:
    """The catalogue for a name such as `en`, `pt` or `pt-BR`."""
    name = _CATALOGUES.get(re.split("[-_]", lang.lower())[0]) if isinstance(lang, str) else None
    if name is None:
        raise PenteError("the languages are en and pt, not {name}", name=quote(lang))
    return _catalogue(name)


@functools.cache
def _catalogue(name: str) -> gettext.NullTranslations:
    return gettext.translation("pente", Path(__file__).with_name("locale"), [name], fallback=True)
