"""Putting the players' page on a port, and this machine's addresses on the room's network."""

import asyncio
import errno
import logging
import re
import socket
from ipaddress import IPv4Address

import ifaddr
from aiohttp import web
from aiohttp.http import HttpProcessingError

from winded.engine.refusal import Refusal
from winded.saves.log import follow
from winded.tui.web.site import Site

PORT = 8462
LOOPBACK = "127.0.0.1"
# The adapters of containers, virtual machines and VPNs, which a phone in the room cannot reach.
_VIRTUAL_ADAPTER = re.compile(
    r"docker|br-|bridge|veth|vir|vbox|vmnet|tun|tap|tailscale|wg|vpn", re.IGNORECASE
)


async def run(site: Site, listener: socket.socket) -> None:
    """Serve the site until cancelled."""
    logging.getLogger("aiohttp.server").addFilter(_is_worth_logging)
    runner = web.ServerRunner(
        web.Server(site.answer, access_log=None, handler_cancellation=True), shutdown_timeout=0.1
    )
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        while True:
            await asyncio.sleep(follow.INTERVAL)
            site.refresh()
    finally:
        await runner.cleanup()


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
        raise Refusal("This machine is on no network. Join the room's, and try again.")
    return [address for _, address in sorted(found)]


def listen(lan: bool, port: int) -> socket.socket:
    """Only with `lan` can another machine connect."""
    if not 0 <= port <= 65535:
        raise Refusal(f"There is no port {port}. Give 1 to 65535, or 0 for any free one.")
    try:
        return socket.create_server(("" if lan else LOOPBACK, port))
    except OSError as error:
        why = "is in use" if error.errno == errno.EADDRINUSE else "is not open to you"
        raise Refusal(f"Port {port} {why}. Try another, or --port 0 for any free one.") from None


def listen_anywhere(lan: bool, usual_port: int) -> socket.socket:
    """On the usual port if it is free, and otherwise on any."""
    try:
        return listen(lan, usual_port)
    except Refusal:
        return listen(lan, 0)


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """A phone that tries https first is no reason to print a traceback."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))
