"""Dice that always fall the same way, to find the bounds of a result."""

from random import Random

from winded.engine.refusal import Refusal

_PATIENCE = 2_000  # A rule that rolls again on a 1 would never stop.


class Loaded(Random):
    """`face` runs from 0, for the lowest, to just under 1 for the highest."""

    def __init__(self, face: float) -> None:
        super().__init__(0)
        self._face, self._thrown = face, 0

    def random(self) -> float:
        self._thrown += 1
        if self._thrown > _PATIENCE:
            raise Refusal("Too many dice to bound.")
        return self._face
