"""The layout of a file of scoresheets: for each, a heading that says what was played, and then lines of moves."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..core.errors import InputError
from ..core.text import fold, shown
from ..games.catalog import game_names, shipped_game
from ..kit.info import GameInfo
from ..kit.scoresheet import Word

_LONGEST_HEADING, _LONGEST_SHEETS = 1000, 1 << 18
_NUMBERS = {word: str(n) for n, word in enumerate("two three four five six seven eight nine".split(), 2)}  # noqa: SIM905
_PLAYERS = re.compile(rf"(?i)(?<![=:\w])(?<![=:] )(\d+|{'|'.join(_NUMBERS)})[\s-]*(?:players?|p)\b(?!\s*[=:])")
_SETTING = re.compile(r"(\w+)\s*([=:])\s*([^\s;()=]+?)(?=[,.]?(?:[\s;()]|$)|,\w+\s*[=:])")
_LABEL = re.compile(r"^[^:]*:|^\s*\d+[.)]\s|(?<![^\s,;|/])\w+:")  # as in "trick 2:", "2." or "Ann:"
_STAGE = re.compile(r"(trick|deal|batch|round|hand|turn|move|tikki|jako|kierros|baza|mano|ronda|[tdbr])[\d\W]*")
_KEYWORDS = ("tendido", "wait")  # which no one player's line need hold
_JOINERS = ("+", "in", "place", *_KEYWORDS)


@dataclass
class SheetText:
    game: GameInfo
    settings: dict[str, str] = field(default_factory=dict)
    names: list[str] = field(default_factory=list)  # if the heading lists the players
    words: list[Word] = field(default_factory=list)
    fault: InputError | None = None  # in its heading


def _game_in(line: str) -> GameInfo | None:
    names = (fold(word) for word in re.findall(r"[^\W\d_]+", line[:_LONGEST_HEADING]))
    return next((shipped_game(name) for name in names if name in game_names()), None)


def _parts(game: GameInfo, text: str) -> list[str]:
    return game.pack.move_parts(re.sub(r"[|/]", " ", text), signs=True)


def _is_setting(game: GameInfo, line: str) -> bool:
    keys = map(fold, ("game", "players", "names", "score", *game.rules))
    return "=" in line or bool(_PLAYERS.search(line)) or fold(line.partition(":")[0]) in keys


def _holds_moves(game: GameInfo, line: str) -> bool:
    if _is_setting(game, line[:_LONGEST_HEADING]):
        return False
    parts = _parts(game, _LABEL.sub(" ", line[:_LONGEST_HEADING]))
    return 2 * sum(part in (*game.pack.names.values(), *_JOINERS) for part in parts) > len(parts)


def _read_heading(sheet: SheetText, number: int, line: str) -> None:
    """What is no setting is a title or a note, unless it could have been meant as one."""
    if len(line) > _LONGEST_HEADING:
        raise InputError(f"Line {number} is longer than {_LONGEST_HEADING:,} characters, the limit for a heading.")
    if listing := re.fullmatch(r"(?i)(?:players|names)\s*:\s*(\D[^=:]*,[^=:]*)", line):
        sheet.names = [name.strip() for name in re.split(r",|\band\b", listing[1]) if name.strip()]
        return
    keys = [fold(key) for key in ("players", "score", *sheet.game.rules)]
    line = _PLAYERS.sub(r" players=\1 ", re.sub(rf"(?i)(game\s*[=:]\s*)?{sheet.game.name}\W*", " ", line))
    for key, sign, value in _SETTING.findall(line):
        if sign == "=" or difflib.get_close_matches(fold(key), keys, 1, 0.8):
            sheet.settings[key.lower()] = _NUMBERS.get(value.lower(), value)
    rest = re.findall(r"[^\s,;()]+", _SETTING.sub(" ", line))
    unclear = [word for word in rest if fold(word) in keys]
    unclear += [word for word in rest[-1:] if rest[:-1] in ([], ["for"]) and word in map(str, sheet.game.players)]
    if unclear:
        raise InputError(f"On line {number}, {shown(unclear[0])} is unclear. Write a setting as in players=2.")


def _read_moves(sheet: SheetText, number: int, line: str) -> None:
    label = sheet.words[-1].label if sheet.words else ""
    for written, text in zip(["", *_LABEL.findall(line)], _LABEL.split(line), strict=True):
        name, parts = " ".join(written.rstrip(":.) ").split()), _parts(sheet.game, text)
        if fold(name) in _KEYWORDS:
            name, parts = "", [fold(name), *parts]
        if written or (parts[:1] and parts[0] in _KEYWORDS):
            label = "" if _STAGE.fullmatch(fold(name)) and not re.fullmatch(r"\w", name) else name.title()
        for place, part in enumerate(parts):
            sheet.words.append(Word(part, number, len(sheet.words), label, bool(written) and place == 0))


def _starts_another(sheet: SheetText, line: str) -> bool:
    """A game's name may be a card's too, where the sheet has one card a line."""
    if not _game_in(line):
        return False
    last_line = [word for word in sheet.words[-2:] if word.line == sheet.words[-1].line]
    is_name_alone = fold(line) in game_names()
    return not _holds_moves(sheet.game, line) or (is_name_alone and (len(last_line) > 1 or last_line[0].opens))


def sheets_in(text: str) -> Iterator[SheetText]:
    if len(text) > _LONGEST_SHEETS:
        raise InputError(f"It is no JSON, and is larger than {_LONGEST_SHEETS >> 10} KiB, the limit for scoresheets.")
    stripped = ((number, line.partition("#")[0].strip()) for number, line in enumerate(text.splitlines(), 1))
    lines = [(number, line) for number, line in stripped if re.search(r"\w|[^\x00-\u2000\u2010-\u2015]", line)]
    if not (game := next(filter(None, (_game_in(line) for _, line in lines)), None)):
        raise InputError(f"It is no JSON record, nor a scoresheet that names its game: {', '.join(game_names())}.")
    sheet, is_named, unread = SheetText(game), False, list[tuple[int, str]]()
    for number, line in lines:
        if sheet.words and _starts_another(sheet, line):
            yield sheet
            sheet, is_named = SheetText(_game_in(line) or game), False
        if is_named and _holds_moves(sheet.game, line) and (sheet.words or fold(line) != sheet.game.name):
            for each in [*unread, (number, line)]:
                _read_moves(sheet, *each)
            unread = []
        elif sheet.words:
            unread.append((number, line))  # the next sheet's title, or else a fault among the moves
        else:
            is_named = is_named or bool(_game_in(line))
            try:
                for each in [*unread, (number, line)]:
                    _read_heading(sheet, *each)
            except InputError as error:
                sheet.fault = sheet.fault or error
            unread = []
    for each in unread:
        _read_moves(sheet, *each)
    yield sheet
