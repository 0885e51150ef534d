"""What the briefs of both fishing games share."""

from typing import Any

from montecarlo.kit.counters import NONE
from montecarlo.kit.packs import Pack

from ..sheet.brief import Scene, spelled_out


def scene(pack: Pack, view: Any) -> Scene:
    setting = f"Batch {view.batch} of {view.batches}."
    if view.last != NONE:
        setting += f" The {pack.in_words([view.last])} was just left."
    if view.announced(view.next_seat):
        setting += " The next player has announced."
    return Scene(spelled_out(view.hand), {"table": spelled_out(view.table)}, setting)
