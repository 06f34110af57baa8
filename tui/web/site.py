"""What the server answers: the players' page, and its stream of views."""

import asyncio
import re
import secrets
from base64 import b64encode
from contextlib import suppress
from hashlib import sha256
from importlib.resources import files
from typing import Protocol

import msgspec
from aiohttp import web

from winded.engine.model.state import State
from winded.engine.views.players import PlayersView, own_views, players_view

# Seconds. A viewer gets a sign of life this often, and is dropped if a write to it blocks as long.
PATIENCE = 20
# The sign of life is a named event, since a browser never shows the stream's comments to a script.
# It has no "data:" line, so a program that reads only those lines skips it.
_ALIVE = b"event: alive\ndata\n\n"
# It takes that one's place while there is no log to follow, and the view may be out of date.
_STALE = b"event: stale\ndata\n\n"
# A page elsewhere can point its own name at this machine (DNS rebinding), but not a bare address.
_OWN_HOST = re.compile(r"(localhost|\d+(\.\d+){3}|\[::1\])(:\d+)?", re.IGNORECASE)


class Source(Protocol):
    """Where the game is read from: a log that is followed, or the app itself."""

    trouble: str  # why the latest state may be out of date

    def latest(self) -> State: ...


class Site:
    """The page and its stream. All that it sends of the campaign is the latest views, as JSON."""

    def __init__(self, source: Source, key: str) -> None:
        self.root = f"/{key}/" if key else "/"
        self._source = source
        self._state: State | None = None
        self._view = b""
        self._own_views: dict[str, bytes] = {}
        self._sign_of_life = _ALIVE
        self._changed = asyncio.Event()
        self._page = _whole_page()
        self._headers = {
            "Content-Security-Policy": _content_security_policy(self._page),
            "Cache-Control": "no-store",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
        }
        self.refresh()

    def refresh(self) -> None:
        """Look at the game, and wake the streams if anything has happened."""
        state = self._source.latest()
        sign_of_life = _STALE if self._source.trouble else _ALIVE
        if state is self._state and sign_of_life == self._sign_of_life:
            return
        self._state, self._sign_of_life = state, sign_of_life
        self._view = _as_json(players_view(state))
        self._own_views = {name: _as_json(view) for name, view in own_views(state).items()}
        self._changed.set()
        self._changed = asyncio.Event()

    async def answer(self, request: web.BaseRequest) -> web.StreamResponse:
        if not _OWN_HOST.fullmatch(request.headers.get("Host", "")):
            raise web.HTTPForbidden(text="Use the address that Winded gave.")
        path = request.path.rstrip("/") + "/"
        start, route = path[: len(self.root)], path[len(self.root) :]
        has_key = secrets.compare_digest(start.encode(errors="replace"), self.root.encode())
        if not has_key or route not in ("", "events/"):
            raise web.HTTPNotFound(text="Nothing is here. Ask the referee for the address.")
        if request.method not in ("GET", "HEAD"):
            raise web.HTTPMethodNotAllowed(request.method, ["GET", "HEAD"])
        if route == "events/":
            return await self._stream(request)
        page = self._page.replace(b"{{view}}", self._view)
        return web.Response(
            body=page, content_type="text/html", charset="utf-8", headers=self._headers
        )

    async def _stream(self, request: web.BaseRequest) -> web.StreamResponse:
        """Send each new view as a server-sent event. `?as=NAME` asks for that PC's own.

        Nothing is queued: a slow viewer skips to the latest view, and holds up only itself.
        """
        stream = web.StreamResponse(headers={**self._headers, "Content-Type": "text/event-stream"})
        viewer = request.query.get("as", "")
        sent = b""
        try:
            await stream.prepare(request)
            if request.method == "HEAD":
                return stream
            while True:
                view, sign_of_life = self._news_for(viewer)
                events = b"" if view == sent else b"data: %b\n\n" % view
                if not events or sign_of_life == _STALE:
                    events += sign_of_life
                async with asyncio.timeout(PATIENCE):
                    await stream.write(events)
                sent = view
                with suppress(TimeoutError):
                    async with asyncio.timeout(PATIENCE):
                        # Even a sign of life would tell that something secret had just happened.
                        while self._news_for(viewer) == (view, sign_of_life):
                            await self._changed.wait()
        except (TimeoutError, ConnectionError):
            if request.transport:
                request.transport.abort()
        return stream

    def _news_for(self, viewer: str) -> tuple[bytes, bytes]:
        return self._own_views.get(viewer, self._view), self._sign_of_life


def _as_json(view: PlayersView) -> bytes:
    # The view goes inside a <script> element, which a name must not be able to close.
    return msgspec.json.encode(view).replace(b"<", b"\\u003c")


def _whole_page() -> bytes:
    """The page with its style and script inside it, so that it takes one request."""
    folder = files(__package__)
    page = folder.joinpath("page.html").read_text("utf-8")
    for name in ("page.css", "page.js"):
        page = page.replace("{{" + name + "}}", folder.joinpath(name).read_text("utf-8"))
    return page.replace("{{patience}}", str(PATIENCE)).encode()


def _content_security_policy(page: bytes) -> str:
    """Allow only the page's own style and script, by their hashes, and its stream."""
    sources = []
    for tag, body in re.findall(rb"<(style|script)>(.*?)</\1>", page, re.DOTALL):
        digest = b64encode(sha256(body).digest()).decode()
        sources.append(f"{tag.decode()}-src 'sha256-{digest}'")
    return (
        f"default-src 'none'; {'; '.join(sources)}; connect-src 'self'; img-src data:;"
        " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
