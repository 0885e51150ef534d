"""Games with so few cards that every deal can be tried."""

from montecarlo.kit import Card, Game, Pack, TrickGame, Zone, event, feature, moves, owned, public, rule

PACK = Pack("J Q K", {"C": "clubs", "H": "hearts", "S": "spades"})


class Passing(TrickGame):
    """Three pass a card each, and play three tricks.

    Scoring: each trick scores 1.
    """

    pack = PACK
    players = 3

    class Rules:
        points = rule(1, about="for a trick")

    class Sizes:
        deals = 3000
        training_moves = 300_000

    phase = public("passing", "playing")
    passed = owned(Zone)
    taken = public(Zone, each_seat=True)
    SWEEP = event("a player takes every trick")

    def deal(self):
        self.deal_each(self.hand, 3)

    def legal(self):
        return self.hand[self.turn] & self.led or self.hand[self.turn]

    def play(self, card):
        if self.phase == "passing":
            self.move(card, self.hand[self.turn], self.passed[self.turn])
            self.turn = self.after(self.turn)
            if self.passed[self.turn]:
                self.phase = "playing"
                for seat in self.seats:
                    self.move(self.passed[seat], self.passed[seat], self.hand[self.after(seat)])
        elif self.add_to_trick(card):
            self.take_trick(self.taken[self.winning])
            self.award(self.winning, self.rules.points)
            if self.tricks == 3:
                self.count(self.SWEEP, self.winning, len(self.taken[self.winning]) == 9)
                self.end_deal()

    @feature("play a king", "keep your kings")
    def is_king(self, move):
        """1 for a king."""
        return self.pack.rank_of(move) == 2


class Drawing(Game):
    """Match the top card, or draw if you cannot. A pair in hand is announced, and the pile is used again once."""

    pack = Pack("J Q K", {"C": "clubs", "H": "hearts", "S": "spades"})
    players = 2

    hand = owned(Zone)
    pile = public(Zone)
    top = public(Card)
    restocked = public(False)
    DRAW = moves("draw")

    def deal(self):
        self.deal_each(self.hand, 3)
        self.top = self.draw(self.pile)
        for seat in self.seats:
            if any(len(self.hand[seat] & self.pack.same_rank(card)) > 1 for card in self.hand[seat]):
                self.say("{seat} has a pair.", seat)

    def legal(self):
        return self.hand[self.turn] & (self.pack.same_suit(self.top) | self.pack.same_rank(self.top)) or self.DRAW

    def play(self, move):
        if move != self.DRAW:
            self.move(move, self.hand[self.turn], self.pile)
            self.top = move
        elif self.stock:
            self.draw(self.hand[self.turn])
        elif not self.restocked:
            self.restocked = True
            self.restock(self.pile)
        else:
            self.end_deal(self.seats)
        if not self.hand[self.turn]:
            self.end_deal(self.turn)
        self.turn = self.after(self.turn)
