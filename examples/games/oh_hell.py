"""Oh Hell, in one file. Try: montecarlo odds examples/games/oh_hell.py -p 5 -s greedy"""

from montecarlo.kit import Cards, Moves, TrickGame, Zone, event, feature, moves, points_for, public, rule

BONUS = 10


class OhHell(TrickGame):
    """Bid how many tricks you will take, and take exactly that many.

    Cards: each player is dealt seven. The next card is turned up, and its suit is trumps.

    Bidding: each bids in turn, the dealer last. The dealer may not make the bids add up to the number of tricks.

    Tricks: the player after the dealer leads. Follow suit if you can. The highest trump wins, or else the highest card
    of the suit led.

    Scoring: each trick scores 1, and making your bid exactly scores 10 more.
    """

    player_counts = range(3, 8)

    class Rules:
        cards = rule(7, span=(1, 17), about="the cards dealt to each player")

    phase = public("bidding", "playing")
    turned = public(Zone, told="Turned up for trumps: {cards}.")
    taken = public(Zone, each_seat=True, told="")
    bids = public(0, each_seat=True)
    won = public(0, each_seat=True)

    BID = moves("bid {}", range(18), phase="bidding")
    EXACT = event("a player makes the bid exactly", told="")
    FOR_TRICKS = points_for("a trick")
    FOR_BID = points_for("making the bid")

    def conflict(self) -> str:
        return "the pack is too small for so many cards" if self.rules.cards * self.players >= 52 else ""

    def deal(self) -> None:
        self.deal_each(self.hand, self.rules.cards)
        self.trump = self.pack.same_suit(self.draw(self.turned))

    def legal(self) -> Cards | Moves:
        if self.phase == "bidding":
            barred = self.rules.cards - sum(self.bids) if self.turn == self.dealer else -1
            return Moves(bid for bid in range(self.rules.cards + 1) if bid != barred)
        return self.hand[self.turn] & self.led or self.hand[self.turn]

    def play(self, move: int) -> None:
        if self.phase == "bidding":
            self.bids[self.turn] = move
            if self.turn == self.dealer:
                self.phase = "playing"
            self.turn = self.after(self.turn)
        elif self.add_to_trick(move):
            self.take_trick(self.taken[self.winning])
            self.won[self.winning] += 1
            self.award(self.winning, 1, self.FOR_TRICKS)
            if self.tricks == self.rules.cards:
                self.score_bids()

    def score_bids(self) -> None:
        for seat in self.seats:
            if self.won[seat] == self.bids[seat]:
                self.count(self.EXACT, seat)
                self.award(seat, BONUS, self.FOR_BID)
        self.end_deal()

    @feature("you need more tricks", "you need no more tricks")
    def tricks_needed(self) -> int:
        """How many more tricks your bid needs."""
        return max(self.bids[self.turn] - self.won[self.turn], 0)

    @feature("bid far from your trumps and aces", "bid one for each trump from the 7 up, and each other ace or king")
    def bid_gap(self, move: int) -> int:
        """How far a bid is from the number of likely winners in your hand."""
        if self.phase != "bidding":
            return 0
        hand = self.hand[self.turn]
        return abs(move - sum(self.pack.rank_of(card) >= (5 if card in self.trump else 11) for card in hand))
