"""Telling apart those of one sort with no numbers: "a kobold", "another", "most of the kobolds"."""

from collections import Counter
from collections.abc import Sequence

from winded.engine.model.sheet import PARTY
from winded.engine.model.state import Combatant
from winded.engine.narration import nouns
from winded.engine.narration.grammar import SOMETHING, Noun
from winded.engine.narration.witness import Scene
from winded.engine.narration.words import Words


class Namer:
    """Names those in one scene. Victims must be named in the order in which they are told of."""

    def __init__(self, scene: Scene, words: Words) -> None:
        self.words = words
        present = [
            each
            for each in scene.before.combatants.values()
            if each.present and not each.sheet.unseen
        ]
        self._sorts = {nouns.sort_of(each.sheet) for each in present}
        self.party = {each.id for each in present if each.sheet.side == PARTY}
        self.on_side = Counter((each.sheet.side, self.sort_of(each)) for each in present)
        self.present = Counter(sort for _, sort in self.on_side.elements())
        self.struck = Counter(self.sort_of(each.now) for each in scene.stories if each.blows)
        self.told = Counter[str]()

    def attackers(self, dealers: Sequence[Combatant], victim: Combatant) -> Noun:
        group = []
        for sort, members in self._by_sort([each for each in dealers if not each.sheet.unseen]):
            if len(members) > 1:
                group.append(nouns.several(sort))
                continue
            article = "a" if self.present[sort] > 1 else "the"
            if sort == self.sort_of(victim):
                article = "another"
            group.append(nouns.creature(members[0].sheet, self.words, article, sort))
        return nouns.together(group) if group else SOMETHING

    def victims(self, victims: Sequence[Combatant]) -> Noun:
        group = nouns.together([self._of_a_sort(*each) for each in self._by_sort(victims)])
        if len(victims) > 2 and {each.id for each in victims} == self.party:
            return Noun("the whole party", "they", plural=True, members=group.members)
        return group

    def _of_a_sort(self, sort: str, members: list[Combatant]) -> Noun:
        count, told, present = len(members), self.told[sort], self.present[sort]
        self.told[sort] += count
        if count == 1:
            # The players know which kobold it is when it is the only one that was struck.
            is_known = present <= 1 or self.struck[sort] == 1
            article = "another" if told else "the" if is_known else "a"
            return nouns.creature(members[0].sheet, self.words, article, sort)
        # A turncoat is no longer one of "the hobgoblins".
        present = sum(self.on_side[side, sort] for side in {each.sheet.side for each in members})
        if told + count >= present:
            return nouns.several(sort, "the other" if told else "the")
        is_most = count > 2 and 2 * count > present
        return nouns.several(sort, "most of the" if is_most else "some of the")

    def sort_of(self, combatant: Combatant) -> str:
        """Beside Orc 2, a plain Orc is one of the orcs."""
        name = combatant.name.lower()
        is_one_of_them = combatant.sheet.kind != "pc" and name in self._sorts
        return name if is_one_of_them else nouns.sort_of(combatant.sheet)

    def _by_sort(self, combatants: Sequence[Combatant]) -> list[tuple[str, list[Combatant]]]:
        """Those of each sort together. One who is of no sort stands alone."""
        groups: dict[str, tuple[str, list[Combatant]]] = {}
        for each in combatants:
            sort = self.sort_of(each)
            groups.setdefault(sort or each.id, (sort, []))[1].append(each)
        return list(groups.values())
