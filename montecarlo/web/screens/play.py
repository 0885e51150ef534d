"""Playing against the computer. The browser is sent only what its seat may know."""

import secrets
from typing import Annotated, Literal

from pydantic import Field

from ...analysis.studies import Runner
from ...core.errors import InputError
from ...core.messages import msg
from ...core.progress import Unseen
from ...core.text import as_typed, whole_number
from ...table.play import position_of
from ...table.practice import coached, hint_at
from ..boards import Json, board_of, criticism_of, ranking_of, turns_of
from ..club import OpenGame, Visit, Word
from ..shelf import Key, StoredGame

_COMPUTERS = (
    msg("Fox"),
    msg("Owl"),
    msg("Hare"),
    msg("Lynx"),
    msg("Crow"),
    msg("Bear"),
    msg("Wolf"),
    msg("Otter"),
    msg("Deer"),
)


def table_of(stored: StoredGame) -> Json:
    record = stored.record
    rules = {name: as_typed(value) for name, value in record["rules"].items()}
    return {"game": record["game"], "players": record["players"], "rules": rules}


def _board(game: OpenGame) -> Json:
    board = board_of(game.practice.game, game.practice.seat, game.stored.record["names"])
    return board | {"moves": []} if game.stored.ended else board


def _state(key: str, game: OpenGame, boards: list[Json]) -> Json:
    """`boards` are those after each of the latest moves."""
    stored, play = game.stored, game.practice.game
    made = len(play.history)
    cards = {"seed": str(stored.seed)} if stored.ended else {"like": key}  # the seed would give every card away
    return {
        "id": key,
        "table": table_of(stored),
        "deal": {"unit": stored.record["unit"], "seat": stored.seat, "opponents": stored.opponents} | cards,
        "made": made,
        "turns": turns_of(play, stored.seat, made - len(boards)),
        "boards": boards or [_board(game)],
        "over": play.over,
        "ended": stored.ended,
        "can_undo": bool(game.practice.earlier) and not stored.ended,
    }


def _after_replies(visit: Visit, key: str, game: OpenGame, boards: list[Json]) -> Json:
    boards += [_board(game) for _ in game.practice.replies()]
    visit.club.keep(key, game)
    return _state(key, game, boards)


def _check_up_to_date(game: OpenGame, made: int) -> None:
    if game.stored.ended:
        raise InputError("This game has ended.")
    if made != len(game.practice.game.history):
        raise InputError("This game has moved on in another tab. Here it is as it now stands.")


def deal(
    visit: Visit,
    opponents: Annotated[list[Word], Field(min_length=1, max_length=8)],
    unit: Literal["deal", "match"] = "deal",
    seed: Word = "",
    like: Key | None = None,
    seat: int | None = None,
) -> str:
    """Its cards are those of a `seed`, or `like` another game's, or new. Without a `seat`, the seed picks one."""
    setup, key = visit.setup(unit), secrets.token_hex(8)
    seed = str(visit.club.stored.read(like).seed) if like else seed
    number = whole_number(seed, "The seed", 0, 2**63 - 1) if seed else secrets.randbelow(10**12)
    me = number % setup.players if seat is None else whole_number(seat, "The seat", 0, setup.players - 1)
    own = visit.player or visit.language(msg("Guest"))
    others = [name for name in map(visit.language, _COMPUTERS) if name.casefold() != own.casefold()]
    names = [[own, *others][(each - me) % setup.players] for each in range(setup.players)]
    record = {"game": setup.game.name, "players": setup.players, "rules": setup.rules.changed(), "unit": unit}
    stored = StoredGame(
        player=visit.player, record=record | {"names": names}, seat=me, opponents=opponents, seed=number
    )
    game = visit.club.practice(stored).game
    for name in set(opponents) if game.turn is not None else ():
        game.copy().choice(name)  # so that the first tap does not wait for compiling
    visit.club.add(key, stored.model_copy(update={"record": game.record(), "scores": game.scores}))
    return key


def resume(visit: Visit, id: Key) -> Json:
    with visit.club.opened(id) as game:
        return _after_replies(visit, id, game, [])


def move(visit: Visit, id: Key, made: int, move: Word) -> Json:
    with visit.club.opened(id) as game:
        _check_up_to_date(game, made)
        if game.practice.game.turn != game.practice.seat:
            raise InputError("It is not your turn.")
        game.practice.play(move)
        return _after_replies(visit, id, game, [_board(game)])


def undo(visit: Visit, id: Key, made: int) -> Json:
    with visit.club.opened(id) as game:
        _check_up_to_date(game, made)
        game.practice.undo()
        return _after_replies(visit, id, game, [])


def give_up(visit: Visit, id: Key) -> None:
    with visit.club.opened(id) as game:
        game.stored = game.stored.model_copy(update={"ended": True})
        visit.club.keep(id, game)


def hint(visit: Visit, id: Key, made: int) -> Json:
    with visit.club.opened(id) as game:
        _check_up_to_date(game, made)
        position = position_of(game.practice.game)
    if position.seat != game.stored.seat:
        raise InputError("It is not your turn.")
    with Runner(Unseen()) as runner:
        return ranking_of(position, hint_at(position, runner))


def coach(visit: Visit, id: Key, made: int) -> Json | None:
    """On the player's choice after so many moves. None unless it was costly."""
    with visit.club.opened(id) as game:
        before = next((each.copy() for each in game.practice.earlier if len(each.history) == made), None)
        history = game.practice.game.history
    if not before:
        return None
    position = position_of(before)
    with Runner(Unseen()) as runner:
        if not (found := coached(position, before.move_number(history[made][1]), runner)):
            return None
    visit.club.note_mistake(game.stored.player, before.record())
    return criticism_of(position, found)
