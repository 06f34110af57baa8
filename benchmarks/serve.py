"""How soon viewers see a change, and whether they slow the referee: python benchmarks/serve.py

The referee, `winded serve` and the viewers are three processes. Spells with no server and spells
with twenty viewers and one that never reads take turns, so that both meet the same noise.
"""

import asyncio
import multiprocessing
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import aiohttp

from winded.saves.campaign import Campaign
from winded.saves.log.follow import INTERVAL

VIEWERS, SPELLS, WRITES = 20, 3, 40


def view(url, pipe):
    """Sends back when each viewer got each view, the first apart."""

    async def arrivals(stream):
        times = []
        while len(times) < WRITES:
            if (await stream.content.readuntil(b"\n\n")).startswith(b"data:"):
                times.append(time.time())
        return times

    async def everyone():
        async with aiohttp.ClientSession() as client, asyncio.timeout(120):
            streams = [await client.get(f"{url}events") for _ in range(VIEWERS)]
            for stream in streams:
                await stream.content.readuntil(b"\n\n")
            pipe.send("ready")
            pipe.send(await asyncio.gather(*map(arrivals, streams)))

    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", urlsplit(url).port))
        stalled.sendall(b"GET /events HTTP/1.1\r\nHost: localhost\r\n\r\n")
        asyncio.run(everyone())


@contextmanager
def audience(path):
    command = [sys.executable, "-m", "winded.tui", "serve", str(path), "--port", "0"]
    ours, theirs = multiprocessing.Pipe()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            url = server.stdout.readline().decode().strip()
            viewers = multiprocessing.Process(target=view, args=(url, theirs), daemon=True)
            viewers.start()
            theirs.close()
            ours.recv()
            yield ours.recv
            viewers.join()
        finally:
            server.terminate()


def referee(campaign, rng):
    """When each write began, and how long it took. Each one changes the view."""
    began, took = [], []
    for number in range(WRITES):
        time.sleep(INTERVAL * rng.uniform(3, 4))
        began.append(time.time())
        start = time.perf_counter()
        campaign.do("heal Brand 30" if number % 2 else "damage Brand 30")
        took.append(time.perf_counter() - start)
    return began, took


def main():
    alone, watched, delays, rng = [], [], [], Random(1)
    with TemporaryDirectory() as folder, Campaign(Path(folder, "log.jsonl"), seed=1) as campaign:
        campaign.do(["pc Brand fighter 9 hp=50", "add 20 Orc hp=5", "fight"])
        for _ in range(SPELLS):
            alone += referee(campaign, rng)[1]
            with audience(campaign.log.path) as arrivals:
                began, took = referee(campaign, rng)
                watched += took
                delays += [b - a for each in arrivals() for a, b in zip(began, each, strict=True)]
    for name, times in (
        ("a write, with no server", alone),
        (f"a write, with {VIEWERS} viewers and one stalled", watched),
        ("from a command to each viewer", delays),
    ):
        figures = median(times), quantiles(times, n=20)[-1], max(times)
        print("{:42} median {:5.1f}  95% {:5.1f}  worst {:5.1f} ms".format(
            name, *(1000 * each for each in figures)
        ))  # fmt: skip
    print(f"write time, watched to alone: {median(watched) / median(alone):.2f}×")


if __name__ == "__main__":
    main()
