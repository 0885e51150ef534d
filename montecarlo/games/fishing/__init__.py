"""What the two fishing games, Cuarenta and Porrazo, share."""

ADVICE_OPTIONS = {
    "table": "the cards on the table",
    "last": "the card that the previous player has just left there",
    "seen": "cards captured so far in this deal",
    "piles": "how many cards each side has captured, yours first",
    "announced": "who announced in this batch, as 1:ronda (0 is you, 1 the next player)",
    "batch": "the batch's number, from 1",
    "seat": "your place after the dealer, from 0",
}
