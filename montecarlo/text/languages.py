"""The players' own languages. Each has a folder of gettext catalogs: `common.po`, `page.po`, and one for each game."""

import re
from collections.abc import Sequence
from functools import cache
from gettext import c2py
from pathlib import Path

from ..core.errors import InputError
from ..core.messages import BLANK, ENGLISH, Language
from ..core.text import fold, listed, shown
from ..kit.info import GameInfo

CATALOGS = Path(__file__).with_name("catalogs")


PAGE = "page"  # the catalog of the browser's own words


class Translation(Language):
    """A line that is missing, or marked fuzzy, stays in English."""

    def __init__(self, code: str, files: Sequence[Path]) -> None:
        from babel import Locale
        from babel.messages.pofile import PoFileError, read_po

        self.code, self._locale, self._forms = code, Locale.parse(code), dict[str, Sequence[str]]()
        self._of_page: dict[str, str] = {}
        for file in files:
            try:
                with file.open("rb") as stream:
                    catalog = read_po(stream, locale=code, abort_invalid=True)
            except (PoFileError, ValueError) as error:
                raise InputError(f"{file}: {error}") from None
            for entry in (entry for entry in catalog if entry.id and not entry.fuzzy):
                english, forms = ([each] if isinstance(each, str) else each for each in (entry.id, entry.string or ""))
                if unknown := set(BLANK.findall(" ".join(forms))) - set(BLANK.findall(" ".join(english))):
                    raise InputError(f"{file}, line {entry.lineno}: the English has no blank {{{min(unknown)}}}.")
                if all(forms):
                    self._forms[english[0]] = forms
                    self._of_page |= {english[0]: forms[0]} if file.stem == PAGE else {}
            self._form_for = c2py(catalog.plural_expr)

    def of_page(self) -> dict[str, str]:
        return self._of_page

    def text(self, english: str) -> str:
        return self._forms.get(english, [english])[0]

    def plural(self, one: str, many: str, count: int) -> str:
        return self._forms[one][self._form_for(count)] if one in self._forms else super().plural(one, many, count)

    def decimal(self, number: float, digits: int) -> str:
        from babel.numbers import format_decimal

        return format_decimal(number, "#,##0" + ("." + "0" * digits if digits else ""), self._locale)

    @property
    def name(self) -> str:
        return str(self._locale.display_name).capitalize()


def languages_of(game: GameInfo) -> list[str]:
    """A variant has its base's."""
    return [
        ENGLISH.code,
        *(sorted(file.parent.name for file in CATALOGS.glob(f"*/{game.base.name}.po")) if game.base else ()),
    ]


@cache
def _translation(code: str, name: str) -> Translation:
    return Translation(code, [CATALOGS / code / f"{domain}.po" for domain in ("common", PAGE, name)])


def language_code(typed: object) -> str:
    """Reads es, ES, es-EC and es_EC.UTF-8."""
    return ENGLISH.code if typed is None else fold(re.split(r"[-_.]", str(typed).strip())[0])


def language_for(game: GameInfo, typed: object) -> Language:
    code, codes = language_code(typed), languages_of(game)
    if code not in codes:
        raise InputError(f"{game.title} has no language {shown(typed)}. It has {listed(codes)}.")
    return _translation(code, game.base.name) if game.base and code != ENGLISH.code else ENGLISH
