"""Scopa, in one file. A capture is several decisions: the card to play, and then each card that it takes."""

from montecarlo.kit import (
    SPANISH,
    Card,
    Cards,
    Game,
    Seat,
    Zone,
    event,
    feature,
    moves,
    owned,
    points_for,
    public,
    rule,
)

COINS, SETTEBELLO = SPANISH.suit("coins"), SPANISH.card("7o")
PRIMES = (16, 12, 13, 14, 15, 18, 21, 10, 10, 10)  # by rank


def value(card: int) -> int:
    return SPANISH.rank_of(card) + 1


def adds_up(cards: Cards, total: int) -> bool:
    """Whether some of the cards, or none, come to the total."""
    can_make = [amount == 0 for amount in range(11)]
    for card in cards:
        for amount in range(10, value(card) - 1, -1):
            can_make[amount] |= can_make[amount - value(card)]
    return total >= 0 and can_make[total]


def primiera(cards: Cards) -> int:
    best = [max((PRIMES[value(card) - 1] for card in cards & SPANISH.suit(suit)), default=0) for suit in range(4)]
    return sum(best) if all(best) else 0


class Scopa(Game):
    """Capture cards from the table, above all coins and sevens.

    Dealing: four cards go to the table, and three to each player whenever the hands are empty. Four play as partners.

    Capturing: an ace counts 1, and the jack, horse and king 8, 9 and 10. A card takes one of equal value if there is
    one, or else a set that adds up to it, or else stays on the table. The last to capture gets what is left.

    Scoring: 1 for each sweep of the table, except with the last card. 1 each for most cards, most coins, the 7 of
    coins, and the primiera: the best sum of one card of each suit, where 7 is 21, 6 is 18, the ace 16, 5 to 2 are 15 to
    12, and the courts 10. Ties score nothing. The match is won by the side that leads with 11 or more.
    """

    pack = SPANISH
    players = 2
    player_counts = (2, 4)
    partners = True
    target = 11

    class Rules:
        last_sweep = rule(False, about="the deal's last card may score a sweep")

    hand = owned(Zone)
    table = public(Zone, told="{seat} plays {cards}.")
    pile = public(Zone, each_seat=True, told="{seat} takes {cards}.")
    phase = public("playing", "taking", told="")
    played = public(Card, told="")
    chosen = public(Cards)
    last_taker = public(Seat)

    TAKE = moves("take {}", SPANISH, phase="taking")
    SWEEP = event("a player sweeps the table", told="{seat} sweeps the table: scopa!")
    FOR_SWEEP, FOR_CARDS, FOR_COINS = points_for("a sweep"), points_for("most cards"), points_for("most coins")
    FOR_SETTEBELLO, FOR_PRIMIERA = points_for("the 7 of coins"), points_for("the primiera")

    def deal(self) -> None:
        self.deal_each(self.hand, 3)
        self.draw(self.table, 4)

    def legal(self) -> Cards | list[int]:
        if self.phase == "playing":
            return self.hand[self.turn]
        others = (self.table - self.played).at_least(self.chosen.highest + 1 if self.chosen else 0)  # in one order only
        owed = value(self.played) - sum(value(card) for card in self.chosen)
        starts = [card for card in others if adds_up(others.at_least(card + 1), owed - value(card))]
        return others & SPANISH.same_rank(self.played) or starts

    def play(self, card: int) -> None:
        if self.phase == "playing":
            self.phase, self.played = "taking" if self.captures(card) else "playing", card
            self.move(card, self.hand[self.turn], self.table)
        else:
            self.chosen += card
        if sum(value(card) for card in self.chosen) == value(self.played):
            self.move(self.chosen + self.played, self.table, self.pile[self.turn])
            self.phase, self.chosen, self.last_taker = "playing", SPANISH.cards(), self.turn
        if self.phase == "playing":
            self.end_turn()

    def end_turn(self) -> None:
        is_last_card = not self.stock and not any(self.hand_sizes)
        if not self.table and (self.rules.last_sweep or not is_last_card):
            self.count(self.SWEEP)
            self.award(self.turn, 1, self.FOR_SWEEP)
        self.turn = self.after(self.turn)
        if is_last_card:
            self.move(self.table, self.table, self.pile[self.last_taker])
            self.score_piles()
            self.end_deal()
        elif not any(self.hand_sizes):
            self.deal_each(self.hand, 3)

    def score_piles(self) -> None:
        even, odd = SPANISH.cards(), SPANISH.cards()
        for seat in range(0, self.players, 2):
            even, odd = even + self.pile[seat], odd + self.pile[seat + 1]
        self.award_lead(len(even) - len(odd), self.FOR_CARDS)
        self.award_lead(len(even & COINS) - len(odd & COINS), self.FOR_COINS)
        self.award_lead(1 if SETTEBELLO in even else -1, self.FOR_SETTEBELLO)
        self.award_lead(primiera(even) - primiera(odd), self.FOR_PRIMIERA)

    def award_lead(self, lead: int, source: int) -> None:
        if lead:
            self.award(0 if lead > 0 else 1, 1, source)

    def is_match_over(self) -> bool:
        return max(self.scores) >= self.target and self.scores[0] != self.scores[1]

    @feature("capture", "leave a card rather than capture")
    def captures(self, move: int) -> bool:
        """1 if it takes anything."""
        return self.phase == "taking" or adds_up(self.table, value(move))
