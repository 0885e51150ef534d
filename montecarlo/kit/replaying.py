"""Guesses for any game. A guess is a deck, and the others' unseen moves, under which the seat would have noticed just
what it did. All of them are equally likely.

First the real deal is replayed to take the seat's testimony, which holds nothing that it did not see. Only that is used
from then on. Several walks find guesses that fit, and learn which cards each group of places can hold. Each later guess
shuffles within those limits, and is checked by a replay. Every step could as well be taken back, so the limits speed
the walk without tilting it.
"""

from typing import TYPE_CHECKING

from ..jit.bits import has, low_product, shift_down, size, wrapping_sum
from ..jit.kernel import kernel, routine
from ..jit.layouts import NO_SEAT, PLACES_OF_A_ZONE
from ..jit.memory import address_in, clear, clear_bytes, copy_bytes, copy_into, lookup, scratch_maker
from ..jit.streams import Stream
from ..jit.structs import Row, Struct, row, struct
from .counters import NONE
from .numbering import MAX_PHASES
from .state import (
    LOG_LENGTH,
    MAX_CHANCES,
    MAX_DECK,
    MAX_MOVES,
    MOVED,
    PLAYING,
    PUBLIC_ROOM,
    RESTOCKED,
    ROOM,
    STOCK,
    Code,
    Entry,
    State,
    copy_position,
    make_quiet,
    scratch_state,
    start_watching,
    words_of_public,
)
from .turns import DEALING, step

if TYPE_CHECKING:
    from .info import GameInfo

_MOST_SECRETS, _GROUPS, _STARTS = 256, 512, 8
_MOST_REPAIRS, _PATIENCE, _SETTLING, _TRIALS = 300_000, 5000, 40, 12
_THOROUGH = 24  # swaps a card
_MOST_LONG_ROUNDS = 150
_multiplier = lookup(pow(0x9E3779B97F4A7C15, place + 1, 2**63) for place in range(ROOM // 8))


@struct
class _Guess(Struct):
    deck: Row[int] = row(MAX_DECK, "int8")
    secrets: Row[int] = row(
        _MOST_SECRETS, "int16"
    )  # for each unseen move, its card's position in the deck, or its number


@struct
class _Log(Struct):
    entries: Row[Entry] = row(LOG_LENGTH, Entry)


@struct
class Testimony(Struct):
    # Of the game. The rows are by phase and move.
    code: Code
    card_width: int
    firsts: Row[int] = row(64 * MAX_PHASES, "int8")  # the first number of the move's family
    family_sizes: Row[int] = row(64 * MAX_PHASES, "int8")  # negative for one of cards
    is_secret: Row[int] = row(64 * MAX_PHASES, "int8")
    # What the seat noticed:
    seat: int
    made: int
    deck_size: int
    deck_end: int
    chances_met: int
    opening: Row[int] = row(PUBLIC_ROOM // 8)
    chances: Row[int] = row(MAX_CHANCES, "int8")
    moves: Row[int] = row(MAX_MOVES, "int16")  # an unseen one is -1 less its number among those
    movers: Row[int] = row(MAX_MOVES, "int8")
    noticed: Row[int] = row(MAX_MOVES + 1)  # a hash after the dealing, and after each move
    shown: Row[int] = row(MAX_MOVES + 1)  # likewise, roughly which cards it saw move
    secret_count: int
    secret_firsts: Row[int] = row(_MOST_SECRETS, "int8")
    secret_sizes: Row[int] = row(_MOST_SECRETS, "int8")
    hidden_count: int
    hidden: Row[int] = row(MAX_DECK, "int16")  # the positions in the deck whose cards it did not see drawn
    shuffles: Row[int] = row(MAX_DECK, "int16")  # by position, which shuffle it came from
    takers: Row[int] = row(MAX_DECK, "int8")
    draws: Row[int] = row(MAX_DECK, "int16")  # by position, the number of its draw
    # What the walk learned:
    allowed: Row[int] = row(_GROUPS)
    long_rounds: int  # of a thorough shuffle, which may seldom fit
    swaps: int  # in one that often does
    rounds: int
    starts: Row[_Guess] = row(_STARTS, _Guess)


@struct
class _Groups(Struct):
    of: Row[int] = row(MAX_DECK, "int16")


_scratch_guess, _scratch_log, _scratch_groups, _scratch_stream = map(scratch_maker, (_Guess, _Log, _Groups, Stream))
_scratch_code = scratch_maker(Code)


def prepare_testimony(testimony: Testimony, info: "GameInfo") -> None:
    testimony.code, testimony.card_width = info.code(), info.pack.width
    for phase, moves in enumerate(info.numbered_moves):
        for number, move in moves.items():
            place, family_size = 64 * phase + number, len(move.family.names)
            testimony.firsts[place], testimony.is_secret[place] = move.first, move.family.secret
            testimony.family_sizes[place] = -family_size if move.family.of_cards else family_size


@kernel
def _noticed(world: State, seat: int) -> int:
    """A hash of the public part, the seat's own, and all that it has heard."""
    words, total, public = words_of_public(world), world.heard ^ world.over, world.code.public_size // 8
    for place in range(public + world.code.own_size // 8):
        word = words[place + (place >= public) * (seat * world.code.own_size // 8)]
        total = wrapping_sum(total, low_product(word ^ shift_down(word, 32), _multiplier(place)))
    return total


@routine
def _shown(world: State, seat: int) -> int:
    cards = 0
    for place in range(world.logged):
        entry = world.entry(place)
        if entry.what == MOVED and has(entry.audience, seat):
            cards |= entry.values[0] | entry.values[1] | entry.values[2] | entry.values[3]
    return cards


@routine
def _listen(world: State, log: _Log, testimony: Testimony) -> None:
    make_quiet(world)
    copy_into(world.code, testimony.code)
    start_watching(world)
    world.scripted = True
    world.log, world.listener, world.deck_size = address_in(log), testimony.seat, testimony.deck_size
    world.moves, world.trailed, world.swing, world.key = 0, 0, 0, 0
    copy_into(world.chances, testimony.chances)
    clear(world.cells)


@routine
def _deal(world: State, testimony: Testimony, guess: _Guess) -> int:
    copy_bytes(address_in(world), address_in(testimony.opening), world.code.public_size)
    clear_bytes(address_in(world) + world.code.public_size, world.code.size - world.code.public_size)  # structs too
    copy_bytes(address_in(world.deck), address_in(guess.deck), testimony.deck_size)
    copy_bytes(address_in(world.arranged), address_in(guess.deck), testimony.deck_end)
    world.over, world.dealt, world.deck_end, world.arranged_end = PLAYING, 0, testimony.deck_size, testimony.deck_end
    world.shuffling, world.made, world.chances_met, world.heard, world.logged, world.hands_noted = 0, 0, 0, 0, 0, True
    world.next_dealer, world.cards.position = world.turn, 0
    return step(world, DEALING)


@kernel
def _move_in(testimony: Testimony, guess: _Guess, number: int) -> int:
    move = testimony.moves[number]
    if move >= 0:
        return move
    secret = -1 - move
    choice = guess.secrets[secret]
    return testimony.secret_firsts[secret] + (guess.deck[choice] if testimony.secret_sizes[secret] < 0 else choice)


@routine
def _fit(world: State, testimony: Testimony, guess: _Guess) -> int:
    """Twice the steps that the seat would have noticed alike, and 1 more if the next is at least legal."""
    moves = _deal(world, testimony, guess)
    for number in range(testimony.made + 1):
        if _noticed(world, testimony.seat) != testimony.noticed[number]:
            return 2 * number + 1
        if number < testimony.made:
            move, world.logged = _move_in(testimony, guess, number), 0
            if not has(moves, move):
                return 2 * number + 2
            moves = step(world, move)
    return 2 * testimony.made + 2


@kernel
def _fits(world: State, testimony: Testimony, guess: _Guess) -> bool:
    return _fit(world, testimony, guess) == 2 * testimony.made + 2


@routine
def _read_draws(world: State, testimony: Testimony, draws: int) -> int:
    """Returns how many draws there have been. A position that the seat saw gets no shuffle."""
    for place in range(world.logged):
        entry = world.entry(place)
        is_draw = entry.what == MOVED and entry.first == STOCK
        draws = min(draws + is_draw, _GROUPS - _MOST_SECRETS - 1)
        for position in range(entry.position, entry.position + entry.count * (is_draw or entry.what == RESTOCKED)):
            if not is_draw:
                testimony.shuffles[position] = entry.position
            elif has(entry.audience, testimony.seat):
                testimony.shuffles[position] = NONE
            testimony.draws[position] = draws if is_draw else 0
            testimony.takers[position] = entry.second % PLACES_OF_A_ZONE if is_draw else NO_SEAT
    return draws


@routine
def _saw_card(world: State, testimony: Testimony, card: int) -> bool:
    """A card that was named, but not moved, counts as seen."""
    bit = card * testimony.card_width
    for place in range(world.logged):
        entry = world.entry(place)
        if entry.what == MOVED and entry.values[bit >> 6] >> (bit & 63) & (1 << testimony.card_width) - 1:
            return has(entry.audience, testimony.seat)
    return True


@kernel
def _note_step(world: State, testimony: Testimony, number: int) -> None:
    testimony.noticed[number], testimony.shown[number] = _noticed(world, testimony.seat), _shown(world, testimony.seat)
    world.logged = 0


@routine
def _witness(world: State, testimony: Testimony, position: State, guess: _Guess) -> bool:
    """Replays the real deal. `guess` is left with the real deck."""
    copy_into(guess.deck, position.deck)
    clear(testimony.shuffles)
    clear(testimony.draws)
    for place in range(testimony.deck_end):
        testimony.takers[place] = NO_SEAT
    _deal(world, testimony, guess)
    testimony.secret_count, draws = 0, _read_draws(world, testimony, 0)
    for number in range(testimony.made):
        _note_step(world, testimony, number)
        move, mover = position.history[number], world.turn
        place = 64 * world.phase() + move
        step(world, move)
        draws, first, family_size = (
            _read_draws(world, testimony, draws),
            testimony.firsts[place],
            testimony.family_sizes[place],
        )
        is_seen = not testimony.is_secret[place] and (family_size > 0 or _saw_card(world, testimony, move - first))
        testimony.moves[number], testimony.movers[number] = move, mover
        if mover != testimony.seat and not is_seen:
            secret = testimony.secret_count
            if secret == _MOST_SECRETS:
                return False
            testimony.moves[number], testimony.secret_count = -1 - secret, secret + 1
            testimony.secret_firsts[secret], testimony.secret_sizes[secret] = first, family_size
    _note_step(world, testimony, testimony.made)
    return True


@kernel
def _swap(guess: _Guess, a: int, b: int) -> None:
    guess.deck[a], guess.deck[b] = guess.deck[b], guess.deck[a]


@kernel
def _any_hidden(testimony: Testimony, dice: Stream) -> int:
    return testimony.hidden[dice.below(testimony.hidden_count)]


@kernel
def _any_choice(testimony: Testimony, secret: int, dice: Stream) -> int:
    family_size = testimony.secret_sizes[secret]
    return dice.below(family_size if family_size > 0 else testimony.deck_end)


@routine
def _forget(testimony: Testimony, guess: _Guess, dice: Stream) -> None:
    """Sorts the cards that the seat did not see drawn, so that nothing is left of their order, and shuffles them."""
    testimony.hidden_count, hidden = 0, testimony.hidden
    for position in range(testimony.deck_end):
        hidden[testimony.hidden_count] = position
        testimony.hidden_count += testimony.shuffles[position] != NONE
    for shuffling in (False, True):
        for place in range(testimony.hidden_count):
            end = place + 1
            while end < testimony.hidden_count and testimony.shuffles[hidden[end]] == testimony.shuffles[hidden[place]]:
                if not shuffling and guess.deck[hidden[end]] < guess.deck[hidden[place]]:
                    _swap(guess, hidden[place], hidden[end])
                end += 1
            _swap(guess, hidden[place], hidden[place + dice.below((end - place) * shuffling)])
    hidden[testimony.hidden_count] = 0
    for secret in range(testimony.secret_count):
        guess.secrets[secret] = _any_choice(testimony, secret, dice)


@routine
def _vary(testimony: Testimony, guess: _Guess, dice: Stream) -> None:
    """Swaps two cards, or makes one unseen move another."""
    if testimony.secret_count and dice.below(3) == 0:
        secret = dice.below(testimony.secret_count)
        guess.secrets[secret] = _any_choice(testimony, secret, dice)
        return
    a, b = _any_hidden(testimony, dice), _any_hidden(testimony, dice)
    if testimony.shuffles[a] == testimony.shuffles[b]:
        _swap(guess, a, b)


@routine
def _mend(testimony: Testimony, guess: _Guess, number: int, dice: Stream) -> None:
    """For a move that was not legal: makes it another if it was unseen, or else brings its card to its player."""
    move = testimony.moves[number]
    if move < 0:
        guess.secrets[-1 - move] = _any_choice(testimony, -1 - move, dice)
        return
    a, b = _any_hidden(testimony, dice), _any_hidden(testimony, dice)
    for _ in range(4 * testimony.hidden_count):
        a = a if guess.deck[a] == move else _any_hidden(testimony, dice)
        b = b if testimony.takers[b] == testimony.movers[number] else _any_hidden(testimony, dice)
    if testimony.shuffles[a] == testimony.shuffles[b]:
        _swap(guess, a, b)


@kernel
def _copy_guess(target: _Guess, source: _Guess, testimony: Testimony) -> None:
    copy_bytes(address_in(target.deck), address_in(source.deck), testimony.deck_end)
    copy_bytes(address_in(target.secrets), address_in(source.secrets), 2 * testimony.secret_count)


@routine
def _repair(world: State, testimony: Testimony, guess: _Guess, dice: Stream) -> bool:
    """Keeps each change that makes no more of the deal wrong, and now and then one that does, so as not to stick."""
    trial, fit, wrong = _scratch_guess(), _fit(world, testimony, guess), 64
    for attempt in range(_MOST_REPAIRS):
        if fit == 2 * testimony.made + 2:
            return True
        _copy_guess(trial, guess, testimony)
        if fit % 2 == 0 and dice.below(2):
            _mend(testimony, trial, fit // 2 - 1, dice)
        for _ in range(dice.below(3)):
            _vary(testimony, trial, dice)
        found = _fit(world, testimony, trial)
        cards_wrong = size(_shown(world, testimony.seat) ^ testimony.shown[found // 2]) if found % 2 else 0
        if found > fit or (found == fit and cards_wrong <= wrong) or attempt % _PATIENCE == _PATIENCE - 1:
            _copy_guess(guess, trial, testimony)
            fit, wrong = found, cards_wrong
    return False


@routine
def _group(groups: _Groups, testimony: Testimony, guess: _Guess) -> None:
    """The cards of one draw are alike, but for any that an unseen move names."""
    copy_bytes(address_in(groups), address_in(testimony.draws), 2 * testimony.deck_end)
    for secret in range(testimony.secret_count):
        if testimony.secret_sizes[secret] < 0:
            groups.of[guess.secrets[secret]] = _GROUPS - 1 - secret


@routine
def _change(world: State, testimony: Testimony, guess: _Guess, swaps: int, dice: Stream) -> bool:
    """So many swaps within the limits that were learned, or with none one free change. It is kept if it fits."""
    trial, groups, allowed = _scratch_guess(), _scratch_groups(), testimony.allowed
    _copy_guess(trial, guess, testimony)
    if not swaps:
        _vary(testimony, trial, dice)
    _group(groups, testimony, trial)
    for _ in range(swaps):
        a, b = _any_hidden(testimony, dice), _any_hidden(testimony, dice)
        both = 1 << trial.deck[a] | 1 << trial.deck[b]
        if (
            allowed[groups.of[a]] & allowed[groups.of[b]] & both == both
            and testimony.shuffles[a] == testimony.shuffles[b]
        ):
            _swap(trial, a, b)
    fits = _fits(world, testimony, trial)
    if fits:
        _copy_guess(guess, trial, testimony)
    return fits


@routine
def _note_allowed(testimony: Testimony, guess: _Guess, groups: _Groups) -> None:
    _group(groups, testimony, guess)
    for place in range(testimony.hidden_count):
        position = testimony.hidden[place]
        testimony.allowed[groups.of[position]] |= 1 << guess.deck[position]


@routine
def _learn(world: State, testimony: Testimony, guess: _Guess, dice: Stream) -> None:
    """Walks on, and then tries each card a few times wherever it has not yet been."""
    groups, count = _scratch_groups(), testimony.hidden_count
    for _ in range(_SETTLING * (count // 4 + testimony.secret_count)):
        if _change(world, testimony, guess, 0, dice):
            _note_allowed(testimony, guess, groups)
    for _ in range(3 * count * count):
        a, b = _any_hidden(testimony, dice), _any_hidden(testimony, dice)
        is_new = not has(testimony.allowed[groups.of[a]], guess.deck[b])
        is_likely = has(testimony.allowed[groups.of[b]], guess.deck[a]) or dice.below(8) == 0
        if is_new and is_likely and testimony.shuffles[a] == testimony.shuffles[b]:
            _swap(guess, a, b)
            if _fits(world, testimony, guess):
                _note_allowed(testimony, guess, groups)
                _change(world, testimony, guess, 2 * count, dice)
            else:
                _swap(guess, a, b)


@routine
def _mix(world: State, testimony: Testimony, guess: _Guess, dice: Stream) -> None:
    for _ in range(2 + testimony.secret_count):
        _change(world, testimony, guess, 0, dice)
    for _ in range(testimony.long_rounds):
        _change(world, testimony, guess, _THOROUGH * testimony.hidden_count + 1, dice)
    for _ in range(testimony.rounds):
        _change(world, testimony, guess, testimony.swaps, dice)


@routine
def _find_starts(world: State, testimony: Testimony, guess: _Guess, dice: Stream) -> bool:
    """Each is found afresh, since single swaps may not lead from one to another, as between different pairs."""
    groups, found = _scratch_groups(), 0
    clear(testimony.allowed)
    while found < _STARTS:
        _forget(testimony, guess, dice)
        if not _repair(world, testimony, guess, dice):
            break
        _note_allowed(testimony, guess, groups)
        _copy_guess(testimony.starts[found], guess, testimony)
        found += 1
    for start in range(found, _STARTS if found else 0):
        _copy_guess(testimony.starts[start], testimony.starts[start % found], testimony)
    _copy_guess(guess, testimony.starts[0], testimony)
    return found > 0


@routine
def _times_kept(world: State, testimony: Testimony, guess: _Guess, swaps: int, dice: Stream) -> int:
    kept = 0
    for _ in range(_TRIALS):
        kept += _change(world, testimony, guess, swaps, dice)
    return kept


@routine
def _choose_rounds(world: State, testimony: Testimony, guess: _Guess, dice: Stream) -> None:
    """Enough thorough shuffles for a few to fit. Where that takes too many, shorter ones make up for them."""
    thorough, kept, tried = _THOROUGH * testimony.hidden_count + 1, 0, 0
    while kept < _TRIALS and tried < 4 * _MOST_LONG_ROUNDS:
        kept, tried = kept + _times_kept(world, testimony, guess, thorough, dice), tried + _TRIALS
    testimony.long_rounds = 2 if kept == tried else min(4 * tried // kept, _MOST_LONG_ROUNDS) if kept else 0
    testimony.swaps, testimony.rounds = thorough, 0
    if 4 * tried <= kept * _MOST_LONG_ROUNDS:
        return
    kept = 0
    while 3 * kept < _TRIALS and testimony.swaps > 1:
        testimony.swaps = max(testimony.swaps // 4, 1)
        kept = _times_kept(world, testimony, guess, testimony.swaps, dice)
    testimony.rounds = max(4 * _TRIALS, thorough * _TRIALS // (2 * testimony.swaps)) // max(kept, 1)


@routine
def take_testimony(testimony: Testimony, position: State) -> bool:
    """False if no guess was found."""
    world, log, guess, dice = scratch_state(), _scratch_log(), _scratch_guess(), _scratch_stream()
    testimony.seat, testimony.made, dice.position = position.turn, position.made, 1
    testimony.deck_size, testimony.deck_end = position.deck_size, position.deck_end
    testimony.chances_met = position.chances_met
    copy_into(testimony.opening, position.opening)
    clear(testimony.chances)
    copy_bytes(address_in(testimony.chances), address_in(position.chances), position.chances_met)
    _listen(world, log, testimony)
    if not _witness(world, testimony, position, guess):
        return False
    if not _find_starts(world, testimony, guess, dice):
        return False
    _learn(world, testimony, guess, dice)
    _choose_rounds(world, testimony, guess, dice)
    for start in range(_STARTS):
        _mix(world, testimony, testimony.starts[start], dice)
    return True


@routine
def guess_by_replay(world: State, testimony: Testimony, key: int) -> None:
    trial, log, guess, dice, code = (
        scratch_state(),
        _scratch_log(),
        _scratch_guess(),
        _scratch_stream(),
        _scratch_code(),
    )
    dice.position = ~key
    _listen(trial, log, testimony)
    _copy_guess(guess, testimony.starts[dice.below(_STARTS)], testimony)
    _mix(trial, testimony, guess, dice)
    _fit(trial, testimony, guess)
    for first in range(trial.dealt, trial.deck_end):  # the order of the stock is free
        end = first + 1
        while end < trial.deck_end and testimony.shuffles[end] == testimony.shuffles[first]:
            end += 1
        other = first + dice.below(end - first)
        trial.deck[first], trial.deck[other] = trial.deck[other], trial.deck[first]
    trial.key, trial.moves, trial.swing, trial.for_penalty, trial.logged = (
        world.key,
        0,
        world.swing,
        world.for_penalty,
        0,
    )
    copy_into(code, world.code)
    copy_position(world, trial)
    copy_into(world.code, code)
    world.arranged_end = 0
    copy_bytes(address_in(world.opening), address_in(testimony.opening), code.public_size)
    copy_bytes(address_in(world.history), address_in(trial.history), testimony.made)
    copy_bytes(address_in(world.chances), address_in(testimony.chances), testimony.chances_met)
