"""Printing, with users' text kept as text."""

import sys

import msgspec

from winded.engine.wording import plain


def say(text: str) -> None:
    print(plain(text), flush=True)


def warn(text: str) -> None:
    print(f"winded: {plain(text)}", file=sys.stderr, flush=True)


def say_json(value: object) -> None:
    print(msgspec.json.encode(value).decode(), flush=True)
