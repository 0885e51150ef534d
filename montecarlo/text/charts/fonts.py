"""This machine's fonts, for names in scripts that our own font lacks."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from matplotlib import font_manager, ft2font

FONT = "DejaVu Sans"  # it comes with matplotlib


def _lacking(path: str, letters: frozenset[str]) -> frozenset[str]:
    font = ft2font.FT2Font(path)
    return frozenset(letter for letter in letters if not font.get_char_index(ord(letter)))


@cache
def _covering(letters: frozenset[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    letters = _lacking(font_manager.findfont(FONT), letters)
    plainest_first = sorted(
        font_manager.findSystemFonts() if letters else (), key=lambda path: (len(Path(path).stem), path)
    )
    for path in sorted(plainest_first, key=lambda path: "bold" in path.lower()):
        with suppress(RuntimeError, OSError):  # a file that is damaged, or has no outlines
            if letters and (rest := _lacking(path, letters)) != letters and "LastResort" not in path:
                font_manager.fontManager.addfont(path)
                found[ft2font.FT2Font(path).family_name], letters = str(Path(path).parent), rest
    return found


def fallback_fonts(text: str) -> dict[str, str]:
    """By family, the folder of each font that the text needs."""
    return _covering(frozenset(letter for letter in text if letter.isprintable() and not letter.isascii()))
