"""A very small game as text, to be changed and saved."""

from pathlib import Path

HIGH_CARD = """\
from montecarlo.kit import *


class HighCard(Game):
    players = 2
    hand = owned(Zone)
    table = public(Zone)
    note = public(0)

    class Rules:
        size = rule("short", "long", about="how long")

    def deal(self):
        self.deal_each(self.hand, 3)

    def legal(self):
        return self.hand[self.turn]

    def play(self, card):
        self.move(card, self.hand[self.turn], self.table)
        self.award(self.turn, self.pack.rank_of(card))
        self.turn = self.after(self.turn)
        if len(self.table) == 4:
            self.end_deal()
"""
LAST_LINE = "            self.end_deal()\n"


def written(*changes, name="high.py"):
    """Each change is the old text, and then the new."""
    text = HIGH_CARD
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    Path(name).write_text(text, encoding="utf-8")
    return name


def line_of(text, name="high.py"):
    return next(n for n, line in enumerate(Path(name).read_text(encoding="utf-8").splitlines(), 1) if text in line)
