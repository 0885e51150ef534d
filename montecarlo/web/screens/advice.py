"""Advice on a position that is tapped in. Its fields are the game's options of `advise`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import SimpleNamespace
from typing import Annotated

from pydantic import Field

from ...analysis.studies import Runner
from ...core.errors import InputError
from ...core.messages import as_sentence, capitalised, joined, msg
from ...core.progress import Unseen
from ...kit.scenes import who
from ...kit.typed_position import AlreadyWonError, Piles, PositionOption, Takes
from ...kit.variants import Handmade
from ...simulation.positions import Position, read_position
from ...simulation.setup import Setup
from ...simulation.threads import interruptibly
from ...table.play import Play, position_of
from ...table.practice import ranked
from ..boards import Json, ranking_of
from ..club import Visit, Word

_FIRST_SHARE = 0.05  # of the playouts, for a first ranking
Entries = Annotated[dict[Word, Annotated[list[Word], Field(max_length=128)]], Field(max_length=64)]


def _options(setup: Setup) -> dict[str, PositionOption]:
    if not (typed := setup.game.supplied("position")):
        return {}
    score = {"score": PositionOption("", msg("the match score, yours first"), Takes.NUMBERS)}
    hand = {"hand": PositionOption("", msg("your hand"), main=True)}
    return hand | typed.OPTIONS | (score if setup.match_length != 1 else {})


def fields_of(setup: Setup) -> list[Json]:
    """An option that goes by player has a field for each, whose name ends in that player's place."""
    view = SimpleNamespace(seat=0, players=setup.players, is_opponent=lambda seat: seat not in setup.sides[0])
    fields = []
    for name, option in _options(setup).items():
        for later in range(option.by_player == "others", setup.players) if option.by_player else [None]:
            whose = "" if later is None else who(view, later)
            fields.append(
                {
                    "name": name if later is None else f"{name}:{later}",
                    "label": capitalised(joined([whose, option.label], ": ")),
                    "takes": option.takes.name.lower(),
                    "words": option.words,
                    "several": option.lists,
                    "main": option.main,
                    "repeats": option.repeats,
                }
            )
    return fields


def _as_typed(options: Mapping[str, PositionOption], entries: Entries) -> dict[str, str]:
    typed: dict[str, list[str]] = {"hand": []}
    for field, words in entries.items():
        name, _, later = field.partition(":")
        if name not in options:
            raise InputError(f"This game's positions have no {name}.")
        if words:
            typed.setdefault(name, []).extend(f"{later}:{word}".strip(":") if later else word for word in words)
    return {name: " ".join(words) for name, words in typed.items()}


def _carried(position: Position, entries: Entries, move: str) -> Entries:
    """The position after a move. Counts would be out of date, so they are dropped."""
    game, options = position.setup.game, _options(position.setup)
    plain = [name for name, option in options.items() if option.takes == Takes.CARDS and not option.by_player]
    cards = {name: [word for word in entries.get(name, ()) if word not in options[name].words] for name in plain}
    piles = Piles({name: game.pack.read(words) if words else [] for name, words in cards.items()})
    game.supplied("position").carry_over(piles, position.view(), position.move_numbers()[move])
    counts = [name for name, option in options.items() if option.takes in (Takes.NUMBER, Takes.NUMBERS)]
    kept = {name: words for name, words in entries.items() if name not in counts or name in ("score", "seat")}
    return kept | {name: [game.pack.names[card] for card in pile] for name, pile in piles.items()}


def warm_up(visit: Visit) -> None:
    """Loads all that advice takes, while the player taps the cards in."""
    game = interruptibly(lambda: Play(visit.setup(), narrate=False))
    while len(game.moves) == 1:
        game.play(game.moves[0])
    with Runner(Unseen()) as runner, suppress(InputError):
        ranked(position_of(game), 0, runner)


def advise(visit: Visit, entries: Entries) -> Iterator[Json]:
    setup = visit.setup()
    if not (options := _options(setup)):
        raise InputError(f"A position of {setup.game.title} cannot be tapped in.")
    try:
        position, typed = interruptibly(lambda: read_position(setup, _as_typed(options, entries)))
    except AlreadyWonError as won:
        ways = won.payouts if setup.game.keeps(Handmade.PAYOUTS) else []
        paid = [as_sentence(f"{way.way}: {way.from_each_opponent} cents from each opponent") for way in ways]
        yield {"aim": str(won), "moves": [], "assumed": paid}
        return
    except InputError as error:
        labels = {
            f"--{name.replace('_', '-')}": f"“{visit.language(capitalised(each.label))}”"
            for name, each in options.items()
        }
        raise InputError(re.sub(r"--[a-z-]+", lambda flag: labels.get(flag[0], flag[0]), str(error))) from None
    assumed = [as_sentence(each) for each in typed.assumed]
    with Runner(Unseen()) as runner:
        for share in (_FIRST_SHARE, 1):
            ranking = ranking_of(position, ranked(position, share, runner, with_reasons=share == 1))
            moves = [move | {"then": _carried(position, entries, move["move"])} for move in ranking["moves"]]
            yield ranking | {"moves": moves, "assumed": assumed, "rough": share < 1}
