"""`winded serve`: the players' view as a live web page. Only this file imports aiohttp."""

import asyncio
import errno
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

from winded.engine.refusal import Refusal
from winded.saves.log import follow
from winded.tui.cli.output import say, warn

PORT = 8462
LOOPBACK = "127.0.0.1"
# Seconds. A viewer gets a sign of life this often, and is dropped if a write to it blocks as long.
PATIENCE = 20
# An event, since a page's script is never shown a comment. Readers of "data:" lines pass it by.
_ALIVE = b"event: alive\ndata\n\n"
# No letter that looks like a digit, since a TV's address is typed in. Sixteen make 80 bits.
_KEY_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
# A page elsewhere can point its own name at this machine (DNS rebinding), but not a bare address.
_OWN_HOST = re.compile(r"(localhost|\d+(\.\d+){3}|\[::1\])(:\d+)?", re.IGNORECASE)
_NOT_THE_ROOM = re.compile(r"docker|br-|bridge|veth|vir|vbox|vmnet|tun|tap|tailscale|wg|vpn", re.I)


def main(args: Namespace) -> int:
    with suppress(KeyboardInterrupt):
        asyncio.run(serve(follow.Follower(args.file), args.lan, args.port))
    return 0


async def serve(follower: follow.Follower, lan: bool, port: int | None) -> None:
    """Until cancelled."""
    addresses = room_addresses() if lan else [LOOPBACK]
    site = Site(follower, "".join(secrets.choice(_KEY_LETTERS) for _ in range(16 * lan)))
    logging.getLogger("aiohttp.server").addFilter(_our_fault)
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


def room_addresses() -> list[str]:
    """This machine's addresses, the one that phones are likeliest to reach first."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = bool(_NOT_THE_ROOM.search(adapter.nice_name))
        for ip in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not ip.is_loopback:
                at_home = str(ip).startswith("192.168.")
                found.append((ip.is_link_local, virtual, not ip.is_private, not at_home, str(ip)))
    if not found:
        raise Refusal("This machine is on no network. Join the room's, or leave out --lan.")
    return [each[-1] for each in sorted(found)]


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
        segno.make_qr(urls[0]).terminal(compact=True, border=2)
        for url in urls[1:]:
            say(f"On another of this machine's networks: {url}")
    who = "Anyone in the room with this address" if lan else "Only this machine (see --lan)"
    print(f"{who} can see the players' view. Ctrl+C stops.", file=sys.stderr, flush=True)
    sys.stdout.flush()


def _our_fault(record: logging.LogRecord) -> bool:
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
            "Content-Security-Policy": _policy(self._page),
            "Cache-Control": "no-store",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
        }
        self.refresh()

    def refresh(self) -> None:
        trouble = self._follower.trouble
        if view := self._follower.poll():
            # With no "<", no name can end the element that it is put in.
            self._view = msgspec.json.encode(view).replace(b"<", b"\\u003c")
            self._changed.set()
            self._changed = asyncio.Event()
        if self._follower.trouble not in ("", trouble):
            warn(f"{self._follower.trouble} The players keep the last good view.")

    async def answer(self, request: web.BaseRequest) -> web.StreamResponse:
        if not _OWN_HOST.fullmatch(request.headers.get("Host", "")):
            raise web.HTTPForbidden(text="Use the address that `winded serve` printed.")
        path, root = request.path.rstrip("/") + "/", self.root
        known = secrets.compare_digest(path[: len(root)].encode(errors="replace"), root.encode())
        if not known or path[len(root) :] not in ("", "events/"):
            raise web.HTTPNotFound(text="Nothing is here. Ask the referee for the address.")
        if request.method not in ("GET", "HEAD"):
            raise web.HTTPMethodNotAllowed(request.method, ["GET", "HEAD"])
        if path != root:
            return await self._stream(request)
        page = self._page.replace(b"{{view}}", self._view)
        return web.Response(
            body=page, content_type="text/html", charset="utf-8", headers=self._headers
        )

    async def _stream(self, request: web.BaseRequest) -> web.StreamResponse:
        """Nothing is queued: a slow viewer skips to the latest view, and holds up only itself."""
        stream = web.StreamResponse(headers={**self._headers, "Content-Type": "text/event-stream"})
        sent = b""
        try:
            await stream.prepare(request)
            while request.method == "GET":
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


def _policy(page: bytes) -> str:
    """Only the page's own style and script, and its stream."""
    sources = (
        f"{tag.decode()}-src 'sha256-{b64encode(sha256(body).digest()).decode()}'"
        for tag, body in re.findall(rb"<(style|script)>(.*?)</\1>", page, re.DOTALL)
    )
    return (
        f"default-src 'none'; {'; '.join(sources)}; connect-src 'self'; img-src data:;"
        " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
