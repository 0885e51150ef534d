"""Options that only some games have. The games are loaded only once such a command is run."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from ..core.text import fold
from .options import Decorator, once

if TYPE_CHECKING:
    from ..kit.info import GameInfo


class _ByGame(click.Command):
    """Once a game is named, its help has only that game's options."""

    def options_of(self, games: "list[GameInfo]") -> Iterator[Decorator]:
        raise NotImplementedError

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        known = {name for option in self.params for name in option.opts}
        if any(word.startswith("--") and word.partition("=")[0] not in known for word in args) or "-h" in args:
            from ..games.catalog import game_names, shipped_game

            named = [name for name in game_names() if name in map(fold, args) and {"-h", "--help"} & set(args)]
            ctx.meta["own options"] = own = click.Command("own")
            for declare in self.options_of(list(map(shipped_game, named or game_names()))):
                declare(own)
        return super().parse_args(ctx, args)

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        usual, own = super().get_params(ctx), getattr(ctx.meta.get("own options"), "params", [])
        place = 1 + next(place for place, option in enumerate(usual) if option.name == "hand")
        return [*usual[:place], *own, *usual[place:]]


class WithTurnedCard(_ByGame):
    def options_of(self, games: "list[GameInfo]") -> Iterator[Decorator]:
        for game in games:
            if name := getattr(game.declared, "turned_card", ""):
                yield once(f"--{name}", metavar="CARD", help=f"Fix the card turned up in {game.title}.")


class WithPosition(_ByGame):
    def options_of(self, games: "list[GameInfo]") -> Iterator[Decorator]:
        uses: dict[str, dict[str, list[str]]] = {}  # by name and meaning, the games
        lists = set()
        for game in games:
            for name, option in game.supplied("position").OPTIONS.items():
                uses.setdefault(name, {}).setdefault(option.about, []).append(game.title)
                if option.lists:
                    lists.add(name)
        for name, meanings in sorted(uses.items()):
            about = " ".join(f"{', '.join(titles)}: {meaning}." for meaning, titles in meanings.items())
            if len(games) == 1:
                about = about.removeprefix(f"{games[0].title}: ")
            declare = once if name in lists else click.option
            yield declare(f"--{name.replace('_', '-')}", metavar="...", help=about[0].upper() + about[1:])
