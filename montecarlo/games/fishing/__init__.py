"""What the two fishing games, Cuarenta and Porrazo, share."""

from ..base.description import Option

ADVICE_OPTIONS = {
    "table": Option("the cards on the table"),
    "last": Option("the card that the previous player has just left there"),
    "seen": Option("cards captured so far in this deal"),
    "piles": Option("how many cards each side has captured, yours first"),
    "announced": Option("who announced in this batch, as 1:ronda (0 is you, 1 the next player)"),
    "batch": Option("the batch's number, from 1", lists=False),
    "seat": Option("your seat: 0 plays first, and the last seat deals", lists=False),
}
