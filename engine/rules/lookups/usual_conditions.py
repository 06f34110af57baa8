"""The conditions and lights that come with their effects and times (rule B11)."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec


class Usual(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    ab: int = 0
    ac: int = 0
    save: int = 0
    helpless: bool = False
    time: str = ""


@cache
def usual() -> dict[str, Usual]:
    text = files("winded.engine.rules").joinpath("data/conditions.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text), dict[str, Usual])
