"""What a Cuajo player says of the deal so far: who took and discarded what, and who has laid secrets."""

from collections import Counter
from dataclasses import dataclass

from ...core.errors import InputError
from ...core.text import pick
from ...kit import Moves
from ...kit.typed_position import TypedPosition
from .cards import HAND, KINGS, PACK
from .rules import SEATS, Cuajo

_SECRET_CARDS = 4  # a sowee secret has three, and a lock


@dataclass(frozen=True)
class History:
    """Each list is in playing order, from the player's own."""

    discarded: list[Counter[int]]
    took: list[Counter[int]]
    secrets: list[list[str]]

    @classmethod
    def read(cls, typed: TypedPosition) -> "History":
        discarded, took = (list(map(Counter, typed.cards_by_player(name))) for name in ("discarded", "took"))
        if any(KINGS >> card & 1 for cards in discarded + took for card in cards):
            raise InputError("--discarded and --took list discards, and a king is never discarded.")
        secrets: list[list[str]] = [[] for _ in range(SEATS)]
        for later, kind in typed.by_player("laid", "1:secret"):
            secrets[later].append(pick(kind, ("secret", "sowee"), "kind of secret"))
        if secrets[0] or sum(own.count("sowee") for own in secrets) > 1:
            raise InputError("--laid is for the others, and there is one sowee secret. Your own go in --secrets.")
        if any(len(own) * _SECRET_CARDS > HAND for own in secrets) or any(c.total() > HAND for c in took):
            raise InputError(f"--laid or --took gives a player more than {HAND} cards.")
        return cls(discarded, took, secrets)

    def held(self, later: int) -> Counter[int]:
        """What a player was seen to take, and not to discard."""
        return self.took[later] - self.discarded[later]

    def untaken(self, later: int) -> Counter[int]:
        return self.discarded[later] - self.took[(later + 1) % SEATS]

    @property
    def dead(self) -> list[int]:
        return [card for later in range(SEATS) for card in self.untaken(later).elements()]

    @property
    def with_others(self) -> list[int]:
        return [card for later in range(1, SEATS) for card in self.held(later).elements()]

    def write(self, game: Cuajo) -> None:
        """All but the dead cards, which count as seen."""
        if any(count > game.sorted[game.turn].owned(card) for card, count in self.held(0).items()):
            raise InputError("A card that you took must be in your hand, or in your own --discarded.")
        for later in range(SEATS):
            seat, held = game.after(game.turn, later), PACK.of(self.held(later).elements())
            game.discarded[seat], game.declined[seat] = Moves(self.discarded[later]), Moves(self.untaken(later - 1))
            game.shown[seat], game.exposed = held, game.exposed + held
            if later:
                has_sowee, laid = "sowee" in self.secrets[later], _SECRET_CARDS * len(self.secrets[later])
                game.secrets[seat], game.sowee_secret[seat] = len(self.secrets[later]), has_sowee
                for zone, size in ((game.hand, HAND - laid), (game.laid, laid - has_sowee), (game.locked, has_sowee)):
                    zone[seat]._resize(size)
