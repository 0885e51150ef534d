"""`serve`: the page, on this computer or on its network."""

import ipaddress
import secrets
import socket
import webbrowser
from contextlib import suppress

import ifaddr
import segno
import uvicorn

from ..analysis.options import Count
from ..core.errors import InputError
from ..core.text import whole_number
from ..games.catalog import Named, find_game, game_names
from .app import make_app
from .club import Club
from .shelf import data_root

USUAL_PORT = 8640
_LOOPBACK = "127.0.0.1"


def _listening(address: str, port: Count) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((address, USUAL_PORT))
    number = whole_number(port or 0, "The port", 0, 65_535)
    try:
        return socket.create_server((address, number))
    except OSError as error:
        raise InputError(
            f"Cannot listen on port {number}: {error.strerror.partition(' (')[0] if error.strerror else error}. "
            "--port 0 picks a free one."
        ) from None


def network_addresses() -> list[str]:
    """This computer's. Those of home networks come first."""
    found = {ipaddress.IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4}
    usable = [each for each in found if not each.is_loopback and not each.is_link_local]
    return sorted(
        map(str, usable), key=lambda each: (not each.startswith("192.168."), not each.startswith("10."), each)
    )


def serve(*games: Named, port: Count = None, open: bool = True, lan: bool = False) -> None:
    """Serves the page for the five games and any `games` of your own, until Ctrl-C.

    It listens on this computer alone. With `lan` a phone on the same network can open it too, at a secret address.
    """
    offered = list(dict.fromkeys(map(find_game, (*games, *game_names()))))
    if len({game.name for game in offered}) < len(offered):
        raise InputError("Two of those games have the same name, so their records would be mistaken.")
    others, root = network_addresses() if lan else [], f"/{secrets.token_urlsafe(16)}/" if lan else "/"
    if lan and not others:
        raise InputError("This computer is on no network, so a phone could not reach it.")
    app = make_app(Club(offered, data_root()), {_LOOPBACK, "localhost", *others}, root)
    with _listening("0.0.0.0" if lan else _LOOPBACK, port) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # else each answer waits 40 ms
        here, *phones = (f"http://{host}:{listener.getsockname()[1]}{root}" for host in (_LOOPBACK, *others))
        print(f"The page is at {here}")
        if phones:
            print(f"On a phone on the same network, scan this or open {' or '.join(phones)}")
            segno.make(phones[0]).terminal()
            print("Anyone who has that address can use the page.")
        print(f"Games are kept in {data_root()}. Ctrl-C stops the server.", flush=True)
        if open:
            webbrowser.open(here)
        settings = uvicorn.Config(
            app, log_level="warning", lifespan="off", ws="none", proxy_headers=False, timeout_graceful_shutdown=2
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(settings).run([listener])
