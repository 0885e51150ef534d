"""Playing cards as SVG, French and Spanish-suited. The left edge names a card, so that they can overlap."""

import html
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ..core.messages import msg
from ..kit.packs import FRENCH_SUITS, Pack
from ..kit.scenes import Picture

WIDTH, HEIGHT = 50, 70
_EDGE, _GAP, _RAISE = 21, 9, 7  # of a card under another; between groups; of one that is singled out
_INK, _RED, _GOLD, _SKIN, _MARK = "#1c2430", "#c0201a", "#f0b429", "#fbe7d0", "#005a8f"
_LONG_ROW = 8
_MOST_ROOM = 640  # for a row of cards, which then goes on to another line
_FRAME = f'<rect width="{WIDTH}" height="{HEIGHT}" rx="5" fill="none" stroke="{_MARK}" stroke-width="3"/>'
_OUTLINE = f'stroke="{_INK}" stroke-width="1.1" stroke-linejoin="round"'
# Each suit's colour, and its sign in a square from -10 to 10. The shapes alone tell them apart in grey.
_SUITS = {
    "clubs": (
        _INK,
        '<circle cy="-5" r="4.7"/><circle cx="-5" cy="2" r="4.7"/><circle cx="5" cy="2" r="4.7"/>'
        '<path d="M-1.5-2H1.5Q1 7 4 10H-4Q-1 7-1.5-2Z"/>',
    ),
    "diamonds": (_RED, '<path d="M0-10Q3-4 8 0Q3 4 0 10Q-3 4-8 0Q-3-4 0-10Z"/>'),
    "hearts": (_RED, '<path d="M0 9.5C-3 5-9.5 1-9.5-4A4.9 4.9 0 0 1 0-5.5A4.9 4.9 0 0 1 9.5-4C9.5 1 3 5 0 9.5Z"/>'),
    "spades": (
        _INK,
        '<path d="M0-10C3-6 9-2.5 9 2A4.3 4.3 0 0 1 1.2 4.5Q1.6 8 4 10H-4Q-1.6 8-1.2 4.5A4.3 4.3 0 0 1-9 2'
        'C-9-2.5-3-6 0-10Z"/>',
    ),
    "coins": (
        "#8a5a00",
        f'<circle r="8.8" fill="{_GOLD}" {_OUTLINE}/><circle r="5" fill="none" {_OUTLINE}/><circle r="2"/>',
    ),
    "cups": (
        _RED,
        f'<path d="M-8-9H8Q8 1 1.6 2.5V6L6 9.5H-6L-1.6 6V2.5Q-8 1-8-9Z" {_OUTLINE}/>'
        f'<path d="M-7-5.5H7" stroke="{_GOLD}" stroke-width="1.8"/>',
    ),
    "swords": (
        "#1458a6",
        f'<path d="M0-12L2.4-8V4H-2.4V-8Z" fill="#cfe2f7" {_OUTLINE}/>'
        f'<path d="M-7 3.5H7V6.2H1.6V11.5H-1.6V6.2H-7Z" {_OUTLINE}/>',
    ),
    "batons": (
        "#1b7a3c",
        f'<path d="M-8 8.5L-1.5-1L-3.5-4L-.5-4L2.5-9Q6-11.5 8.5-9T8-3L3.5.5L4.5 3.5L1.5 2.5L-6 10.5Z" {_OUTLINE}/>',
    ),
}
_BREAKS = {"coins": 0, "cups": 1, "swords": 2, "batons": 3}  # in a Spanish card's border, which also tell its suit
_LEFT, _MIDDLE, _RIGHT = 27, 33.5, 40
_PAIRS = {2: (17, 53), 3: (15, 35, 55), 4: (14, 28, 42, 56)}
_PIPS = {  # by number: the rows of pairs, and where the single ones go
    2: ((), (20, 50)), 3: ((), (15, 35, 55)), 4: (_PAIRS[2], ()), 5: (_PAIRS[2], (35,)), 6: (_PAIRS[3], ()),
    7: (_PAIRS[3], (25,)), 8: (_PAIRS[4], ()), 9: (_PAIRS[4], (35,)), 10: (_PAIRS[4], (21, 49)),
}  # fmt: skip
_BODY = '<path d="M21.5 63V49Q22 40 33.5 39Q45 40 45.5 49V63Z"/>'
_HEAD = f'<circle cx="33.5" cy="31" r="7" fill="{_SKIN}"/><path d="M31 30V31.5M36 30V31.5"/>'
_FIGURES = {
    "J": f'{_BODY}{_HEAD}<path d="M25.5 27Q26 19 35 19.5T42 27Z"/>'
    f'<path d="M37 20Q39 11 45 10Q44 18 37 20Z" fill="{_GOLD}"/>',
    "Q": f'<path d="M24 43Q23 22 33.5 22T43 43Z" fill="{_GOLD}"/>{_BODY}{_HEAD}'
    '<path d="M27 25L28 18L31 21L33.5 14L36 21L39 18L40 25Z"/>',
    "K": f'{_BODY}{_HEAD}<path d="M27 34Q33.5 38 40 34L33.5 45Z" fill="#fff"/>'
    f'<path d="M26 26L23.5 11L29 18L33.5 9L38 18L43.5 11L41 26Z" fill="{_GOLD}"/>',
    "H": '<path d="M25 63Q24 47 32 35L25 38L21.5 33L29 19L30 11L35 17Q47 23 45.5 63Z"/>'
    '<circle cx="31" cy="25" r="1.5" fill="#fff" stroke="none"/>',
}


def _sign(suit: str, x: float, y: float, size: float, *, backed: bool = False) -> str:
    letter = f'<text y="7" font-size="20" text-anchor="middle">{html.escape(suit[:1].upper())}</text>'
    shape = ('<circle r="13" fill="#fff"/>' if backed else "") + _SUITS.get(suit, ("", letter))[1]
    return f'<g transform="translate({x} {y}) scale({size / 20:.3g})">{shape}</g>'


def _middle(rank: str, suit: str) -> str:
    if rank in _FIGURES:
        return f"<g {_OUTLINE}>{_FIGURES[rank]}</g>{_sign(suit, 35 if rank == 'H' else _MIDDLE, 54, 10, backed=True)}"
    if not rank.isdecimal() or int(rank) not in _PIPS:
        return _sign(suit, _MIDDLE - 1, 43, 25)
    pairs, singles = _PIPS[int(rank)]
    places = [*itertools.product((_LEFT, _RIGHT), pairs), *((_MIDDLE, y) for y in singles)]
    return "".join(_sign(suit, x, y, 15 if not pairs else 11.5 if len(places) < 7 else 9.5) for x, y in places)


def _border(suit: str) -> str:
    if suit not in _BREAKS:
        return ""
    dash = (26 - 3 * _BREAKS[suit]) / (_BREAKS[suit] + 1)
    return f'<path d="M20.5 4H46.5M20.5 66H46.5" stroke="{_INK}" stroke-width=".8" stroke-dasharray="{dash:.3g} 3"/>'


def face(rank: str, suit: str) -> str:
    """To stand in a box of WIDTH by HEIGHT."""
    narrow = f' transform="translate(11 0) scale({1.4 / len(rank):.2g} 1)"' if rank[1:] else ' x="11"'
    return (
        f'<rect x=".5" y=".5" width="{WIDTH - 1}" height="{HEIGHT - 1}" rx="4.5" fill="#fff" stroke="#5b6470"/>'
        f'<g fill="{_SUITS.get(suit, (_INK,))[0]}" font-family="DejaVu Sans, Verdana, sans-serif" font-weight="bold">'
        f'<text{narrow} y="20" font-size="19" text-anchor="middle">{html.escape(rank)}</text>'
        f"{_sign(suit, 11, 34, 16)}{_middle(rank, suit)}{_border(suit)}</g>"
    )


def looks_of(pack: Pack, card: int) -> list[tuple[str, str]]:
    """A card's rank and suit. Where suits play no part, it may be drawn in any, and they are listed in turn."""
    rank, suit = pack.rank_and_suit(card)
    suits = list(FRENCH_SUITS.values())
    return [(rank, suit)] if suit else [(rank, suits[(card + copy) % len(suits)]) for copy in range(len(suits))]


@dataclass(frozen=True)
class Fan:
    svg: str
    width: int
    room: int  # that it was laid out in
    cards: str  # in words


def _places(groups: Sequence[Sequence[int]], room: int) -> Iterator[tuple[int, int, int]]:
    """Each card's, with its line. They overlap only if they must."""
    spread = (room - len(groups) * (WIDTH + _GAP)) // max(sum(map(len, groups)) - len(groups), 1)
    step, x, line = min(max(spread, _EDGE), WIDTH + 2), 0, 0
    for group in groups:
        for card in group:
            x, line = (0, line + 1) if x + WIDTH + 4 > room else (x, line)
            yield card, x, line
            x += step
        x += WIDTH + _GAP - step


def _room_for(groups: Sequence[Sequence[int]], least: int) -> int:
    needed = sum(_EDGE * (len(group) - 1) + WIDTH + _GAP for group in groups)
    return max(min(needed, _MOST_ROOM), least)


def _by_suit(pack: Pack, cards: Sequence[int]) -> list[Sequence[int]]:
    """A long row is easier to count so."""
    if len(cards) < _LONG_ROW or not pack.suits:
        return [cards]
    return [list(alike) for _, alike in itertools.groupby(cards, pack.suit_of)]


def fans_of(picture: Picture, raised: Iterable[int | None] = (), least_room: int = _MOST_ROOM) -> list[tuple[str, Fan]]:
    """Each row with its label, and last the hand, in which some cards may be raised."""
    pack, drawn, hand_room = picture.pack, Counter[int](), _room_for(picture.hand, least_room)

    def fan(groups: Sequence[Sequence[int]], waiting: set[int | None], frame: str = "") -> Fan:
        places, parts = list(_places(groups, room := _room_for(groups, hand_room))), []
        for card, x, line in places:
            looks = looks_of(pack, card)
            drawing = face(*looks[drawn[card] % len(looks)]) + (frame if card in waiting else "")
            y = 2 + line * (HEIGHT + _RAISE) + (0 if card in waiting else _RAISE)
            parts.append(f'<g transform="translate({x + 2} {y})">{drawing}</g>')
            drawn[card] += 1
            waiting.discard(card)
        width, height = max(x for _, x, _ in places) + WIDTH + 4, (places[-1][2] + 1) * (HEIGHT + _RAISE) + 4
        size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(parts)}</svg>'
        return Fan(svg, width, room, pack.write(card for card, _, _ in places))

    rows = [(row.label, fan(_by_suit(pack, row.cards), {row.marked})) for row in picture.rows]
    return rows + ([(msg("you hold"), fan(picture.hand, set(raised), _FRAME))] if any(picture.hand) else [])
