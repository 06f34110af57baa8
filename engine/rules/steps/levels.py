"""Gaining and losing levels (rules C2 and C3)."""

import re

from msgspec.structs import replace

from winded.engine.model.events import Drained
from winded.engine.model.sheet import Id, Sheet
from winded.engine.rules.lookups import classes
from winded.engine.rules.play import Play
from winded.engine.rules.steps import max_points, status


def drain(play: Play, who: Id, levels: int) -> None:
    """A monster loses hit dice. At level 0 the victim is dead."""
    before = play[who]
    sheet, level = before.sheet, classes.level_of(before.sheet)
    if levels >= level:
        play.emit(Drained(who, levels, 0, sheet))
        status.fall(play, who, "dead")
        return

    def less_its_average(typed: int | None) -> int | None:
        return None if typed is None else max(1, typed - typed // level * levels)

    sheet = replace(
        _at_level(sheet, level - levels),
        book_hp=less_its_average(sheet.book_hp),
        fixed_hp=less_its_average(sheet.fixed_hp),
    )
    play.emit(Drained(who, levels, level - levels, sheet))
    max_points.follow_sheet(play, before)


def _at_level(sheet: Sheet, level: int) -> Sheet:
    if sheet.level is not None:
        return replace(sheet, level=level)
    return replace(sheet, hd=re.sub(r"^(1/)?\d+", str(level), sheet.hd))
