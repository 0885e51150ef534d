"""Porrazo's expert of version 0.1.0: the fixed yardstick against which the playbook's goal was set."""

from montecarlo.strategies.porrazo import tendido_prospects

from montecarlo.games.porrazo import FOUR, TENDIDO, WAIT


def expert(view, moves, rng):
    if view.choosing_tendido:
        return TENDIDO if 0.27 * tendido_prospects(view) >= 1 else WAIT
    after = view.next_seat

    def worth(move: int) -> float:
        if view.is_san_benito(move):
            return 1000.0
        rank, cards, points = view.rank_of(move), view.captures(move), view.points(move)
        value, can_answer = view.value(rank), view.players == 2 and view.hand[rank] > 1
        matched = view.chance_holds(after, rank) if view.to_play > 1 else 0.0
        total = points + 0.08 * cards if cards else 1.12 * points
        if view.is_counter(move):
            total -= 51.8 * matched
        elif view.is_porrazo(move):
            total += matched * (51.8 if can_answer else -2.57 * (2 * points + 2 * value + cards))
        elif not cards:
            total += matched * value * (0.0 if can_answer else -3.0)
        for reply in view.replies(move):
            if not (can_answer and reply == rank and not cards):
                haul = 1 + view.reply_captures(move, reply) + view.reply_points(move, reply)
                total -= 2.11 * haul * view.chance_holds(after, reply)
        for kept in view.kept(move) & view.left(move):
            total += 0.38 * (1 + view.reply_captures(move, kept) * (1 - view.chance_holds(after, kept)))
        next_place = view.table_size_after(move)  # as a rank: an ace is in place on an empty table
        if next_place <= FOUR and next_place not in view.left(move):
            total -= 1.12 * view.reply_points(move, next_place) * view.chance_holds(after, next_place)
        return total

    return max(moves, key=worth)
