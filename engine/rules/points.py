"""Giving points back: the steps that every kind of healing and rest shares."""

from winded.engine.events import Healed, Refreshed
from winded.engine.rules.play import Play
from winded.engine.rules.status import wake_if_able
from winded.engine.sheet import Id


def restore(play: Play, who: Id, amount: int, magical: bool, mending: int | None = None) -> None:
    """Hit points, never past the maximum (B10). A cure gives as many FP too (W9)."""
    one = play[who]
    hp = min(one.max_hp, one.hp + amount)
    fp = one.fp
    if fp is not None and magical:
        fp = max(0, min(hp, fp + amount))
    play.emit(Healed(who, hp - one.hp, hp, fp, magical, mending))


def refresh_reserves(play: Play, who: Id, reserves: int) -> None:
    """Raise reserves to this many, if they are lower and there is room."""
    one = play[who]
    reserves = min(reserves, one.max_reserves or 0)
    if reserves > (one.reserves or 0):
        play.emit(Refreshed(who, reserves - (one.reserves or 0), reserves=reserves))


def refresh_fp(play: Play, who: Id, fp: int) -> None:
    """Raise FP to this many, but never over current WP (W1)."""
    one = play[who]
    fp = min(fp, one.hp)
    if fp > (one.fp or 0):
        play.emit(Refreshed(who, fp - (one.fp or 0), fp=fp))
        wake_if_able(play, who)
