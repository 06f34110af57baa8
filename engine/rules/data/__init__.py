"""The game's tables, as TOML."""

import tomllib
from pkgutil import get_data
from typing import TypeVar

import msgspec

T = TypeVar("T")


def load(name: str, shape: type[T]) -> T:
    """One of the files in this folder, checked against `shape`."""
    text = get_data(__name__, f"{name}.toml")
    assert text is not None
    return msgspec.convert(tomllib.loads(text.decode()), shape)
