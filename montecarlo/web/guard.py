"""Lets through only requests from the page itself, at the address that was printed."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LARGEST_REQUEST = 256 << 10
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@dataclass(frozen=True)
class Guard:
    app: ASGIApp
    hosts: Collection[str]  # without ports
    root: str  # that every path starts with, which may hold a secret

    def _objection(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host, length = headers.get("host", "").lower(), headers.get("content-length", "")
        if host.partition(":")[0] not in self.hosts:
            return 400, "This server does not go by that name. Use the address that it printed."
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "Only the page itself may ask."
        if not secrets.compare_digest(f"{scope['path']}/"[: len(self.root)].encode(), self.root.encode()):
            return 403, "Use the whole address that the server printed. It changes when the server is restarted."
        if scope["method"] != "POST":
            return None
        if headers.get("content-type", "").partition(";")[0] != "application/json":
            return 415, "A request is JSON."
        if not length.isdecimal() or "transfer-encoding" in headers:
            return 411, "A request states its length."
        if int(length) > LARGEST_REQUEST:
            return 413, f"That is longer than the limit of {LARGEST_REQUEST >> 10} KiB."
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        objection = self._objection(scope)
        answer = JSONResponse({"error": objection[1]}, objection[0]) if objection else self.app
        await answer(scope, receive, send_with_headers)
