"""How soon viewers see a change, and whether they slow the referee: python benchmarks/serve.py

The referee, `winded serve` and the viewers are three processes. The referee writes first with no
server, then with twenty viewers and one that never reads, and so on by turns, so that both meet
the same noise.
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

VIEWERS, REPEATS, WRITES = 20, 3, 40


def view(url, pipe):
    """Be all the viewers. Send down the pipe the times at which each saw each change."""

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
                await stream.content.readuntil(b"\n\n")  # the view as it was on connecting
            pipe.send("ready")
            pipe.send(await asyncio.gather(*map(arrivals, streams)))

    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", urlsplit(url).port))
        stalled.sendall(b"GET /events HTTP/1.1\r\nHost: localhost\r\n\r\n")
        asyncio.run(everyone())


@contextmanager
def audience(path):
    """Start the server and the viewers. Yields a function that waits for the viewers' times."""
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
    """Make writes that each change the view. Returns when each began, and how long it took."""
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
        for _ in range(REPEATS):
            _, took = referee(campaign, rng)
            alone += took
            with audience(campaign.log.path) as arrivals:
                began, took = referee(campaign, rng)
                watched += took
                for seen in arrivals():
                    delays += [end - start for start, end in zip(began, seen, strict=True)]
    for name, times in (
        ("a write, with no server", alone),
        (f"a write, with {VIEWERS} viewers and one stalled", watched),
        ("from a command to each viewer", delays),
    ):
        ms = [1000 * seconds for seconds in times]
        p95 = quantiles(ms, n=20)[-1]
        print(f"{name:42} median {median(ms):5.1f}  95% {p95:5.1f}  worst {max(ms):5.1f} ms")
    print(f"write time, watched to alone: {median(watched) / median(alone):.2f}×")


if __name__ == "__main__":
    main()
