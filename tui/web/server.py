"""`winded serve`: the players' view as a live web page. Only this file imports aiohttp."""

import asyncio
import errno
import io
import logging
import re
import secrets
import socket
import sys
from argparse import Namespace
from base64 import b64encode
from contextlib import suppress
from hashlib import sha256
from importlib.resources import files
from ipaddress import IPv4Address

import ifaddr
import msgspec
import segno
from aiohttp import web
from aiohttp.http import HttpProcessingError
from rich.console import Console

from winded.engine.refusal import Refusal
from winded.saves.log import follow
from winded.tui.cli.output import say, warn

PORT = 8462
LOOPBACK = "127.0.0.1"
# Seconds. A viewer gets a sign of life this often, and is dropped if a write to it blocks as long.
PATIENCE = 20
# The sign of life is a named event, since a browser never shows the stream's comments to a script.
# It has no "data:" line, so a program that reads only those lines skips it.
_ALIVE = b"event: alive\ndata\n\n"
# The key is the unguessable part of a --lan address. On a TV it must be typed in, so it has no
# letter that looks like a digit.
_KEY_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
_KEY_LENGTH = 16  # 80 bits
# From the fixed part of the palette: a theme may change the colours named white and black.
_WHITE_ON_BLACK = "color(231) on color(16)"
# A page elsewhere can point its own name at this machine (DNS rebinding), but not a bare address.
_OWN_HOST = re.compile(r"(localhost|\d+(\.\d+){3}|\[::1\])(:\d+)?", re.IGNORECASE)
# The adapters of containers, virtual machines and VPNs, which a phone in the room cannot reach.
_VIRTUAL_ADAPTER = re.compile(
    r"docker|br-|bridge|veth|vir|vbox|vmnet|tun|tap|tailscale|wg|vpn", re.IGNORECASE
)


def main(args: Namespace) -> int:
    with suppress(KeyboardInterrupt):
        asyncio.run(serve(follow.Follower(args.file), args.lan, args.port))
    return 0


async def serve(follower: follow.Follower, lan: bool, port: int | None) -> None:
    """Serve the page until cancelled."""
    addresses = room_addresses() if lan else [LOOPBACK]
    site = Site(follower, _new_key() if lan else "")
    logging.getLogger("aiohttp.server").addFilter(_is_worth_logging)
    runner = web.ServerRunner(
        web.Server(site.answer, access_log=None, handler_cancellation=True), shutdown_timeout=0.1
    )
    with _listen("" if lan else LOOPBACK, PORT if port is None else port) as listener:
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            port = listener.getsockname()[1]
            _announce([f"http://{address}:{port}{site.root}" for address in addresses], lan)
            while True:
                await asyncio.sleep(follow.INTERVAL)
                site.refresh()
        finally:
            await runner.cleanup()


def _new_key() -> str:
    return "".join(secrets.choice(_KEY_LETTERS) for _ in range(_KEY_LENGTH))


def room_addresses() -> list[str]:
    """This machine's addresses, the one that phones are likeliest to reach first."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = bool(_VIRTUAL_ADAPTER.search(adapter.nice_name))
        for ip in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not ip.is_loopback:
                at_home = str(ip).startswith("192.168.")
                # The worst drawback is first, and False sorts before True.
                drawbacks = (ip.is_link_local, virtual, not ip.is_private, not at_home)
                found.append((drawbacks, str(ip)))
    if not found:
        raise Refusal("This machine is on no network. Join the room's, or leave out --lan.")
    return [address for _, address in sorted(found)]


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise Refusal(f"There is no port {port}. Give 1 to 65535, or 0 for any free one.")
    try:
        return socket.create_server((host, port))
    except OSError as error:
        why = "is in use" if error.errno == errno.EADDRINUSE else "is not open to you"
        raise Refusal(f"Port {port} {why}. Try another, or --port 0 for any free one.") from None


def _announce(urls: list[str], lan: bool) -> None:
    say(urls[0])
    if lan:
        _print_qr_code(urls[0])
        for url in urls[1:]:
            say(f"On another of this machine's networks: {url}")
    who = "Anyone in the room with this address" if lan else "Only this machine (see --lan)"
    print(f"{who} can see the players' view. Ctrl+C stops.", file=sys.stderr, flush=True)
    sys.stdout.flush()


def _print_qr_code(url: str) -> None:
    """segno draws the light squares as text, so a light terminal's own colours would invert it."""
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    console = Console(no_color=False)
    for row in drawing.getvalue().splitlines():
        console.out(row, style=_WHITE_ON_BLACK, highlight=False)


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """A phone that tries https first is no reason to print a traceback."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


class Site:
    """The page and its stream. Of the campaign it holds only the latest view, as JSON."""

    def __init__(self, follower: follow.Follower, key: str) -> None:
        self.root = f"/{key}/" if key else "/"
        self._follower = follower
        self._view = b""
        self._changed = asyncio.Event()
        page = files(__package__).joinpath("page.html").read_text("utf-8")
        self._page = page.replace("{{patience}}", str(PATIENCE)).encode()
        self._headers = {
            "Content-Security-Policy": _content_security_policy(self._page),
            "Cache-Control": "no-store",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
        }
        self.refresh()

    def refresh(self) -> None:
        """Poll the log, and wake every stream if the view has changed."""
        earlier_trouble = self._follower.trouble
        if view := self._follower.poll():
            # The view goes inside a <script> element, which a name must not be able to close.
            self._view = msgspec.json.encode(view).replace(b"<", b"\\u003c")
            self._changed.set()
            self._changed = asyncio.Event()
        trouble = self._follower.trouble
        if trouble and trouble != earlier_trouble:
            warn(f"{trouble} The players keep the last good view.")

    async def answer(self, request: web.BaseRequest) -> web.StreamResponse:
        if not _OWN_HOST.fullmatch(request.headers.get("Host", "")):
            raise web.HTTPForbidden(text="Use the address that `winded serve` printed.")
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
        """Send each new view as a server-sent event.

        Nothing is queued: a slow viewer skips to the latest view, and holds up only itself.
        """
        stream = web.StreamResponse(headers={**self._headers, "Content-Type": "text/event-stream"})
        sent = b""
        try:
            await stream.prepare(request)
            if request.method == "HEAD":
                return stream
            while True:
                view, changed = self._view, self._changed
                async with asyncio.timeout(PATIENCE):
                    await stream.write(_ALIVE if view == sent else b"data: %b\n\n" % view)
                sent = view
                with suppress(TimeoutError):
                    async with asyncio.timeout(PATIENCE):
                        await changed.wait()
        except (TimeoutError, ConnectionError):
            if request.transport:
                request.transport.abort()
        return stream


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
