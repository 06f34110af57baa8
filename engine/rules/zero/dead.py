"""`zero=dead`: by the book."""

from winded.engine.rules import status
from winded.engine.rules.play import Play
from winded.engine.rules.zero.rule import ZeroRule
from winded.engine.sheet import Id


class Dead(ZeroRule):
    idea = "dead at 0"

    def fall(self, play: Play, who: Id) -> None:
        status.fall(play, who, "dead")
