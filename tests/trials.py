"""For seeded trials that have a quick form, and a long one under WINDED_LONG=1."""

import os
import time
import traceback
from contextlib import contextmanager
from itertools import count, takewhile

from winded.engine.refusal import Refusal

LONG = bool(os.environ.get("WINDED_LONG"))


def seeds(quick):
    """That many seeds or, in the long form, as many as ten minutes take."""
    end = time.monotonic() + 600
    return takewhile(lambda _: time.monotonic() < end, count()) if LONG else range(quick)


def mutated(rng, text, pieces):
    """The text or bytes with a few stretches cut, doubled or replaced by one of the pieces."""
    for _ in range(rng.choice((1, 1, 2, 3, 6))):
        start = rng.randint(0, len(text))
        stop = start + rng.choice((0, 0, 1, 1, 2, 5, 40))
        new = rng.choice((text[:0], text[start:stop] * 2, *rng.choices(pieces, k=4)))
        text = text[:start] + new + text[stop:]
    return text


class Findings:
    """Counts results and refusals, and keeps the first input for each other way to end."""

    def __init__(self):
        self.results = self.refusals = 0
        self.crashes = {}

    @contextmanager
    def trying(self, what):
        try:
            yield
            self.results += 1
        except Refusal:
            self.refusals += 1
        except Exception as error:
            last = traceback.extract_tb(error.__traceback__)[-1]
            report = f"{what!r:.600}\n{traceback.format_exc(-4)}"
            self.crashes.setdefault((type(error), last.filename, last.lineno), report)

    def verify(self):
        print(f"{self.results:,} results, {self.refusals:,} refusals")
        assert not self.crashes, "\n".join(self.crashes.values())
        assert self.results and self.refusals
