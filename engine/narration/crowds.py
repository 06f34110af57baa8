"""Keeping an action to the few lines that a referee would read out."""

from msgspec.structs import replace

from winded.engine.narration.beats import Beat
from winded.engine.narration.grammar import Noun
from winded.engine.narration.phrase_book import BLOWS
from winded.engine.wording import listed

HANDFUL = 5  # Up to this many beats are all told.
FEW = 3  # Of more, this many are,
PCS = 8  # or those of as many as this of the PCs.

_RANK = {"pc": 0, "named": 1, "extra": 2}


def lines_of(beats: list[Beat]) -> list[list[Beat]]:
    """The beats of each line. Only the last, which sums up a crowd, may have several."""
    others: list[Beat] = []
    if len(beats) > HANDFUL:
        stories: dict[str, list[Beat]] = {}
        for beat in beats:
            stories.setdefault(beat.about, []).append(beat)
        ranked = sorted(stories.values(), key=lambda s: _RANK[s[0].kind] if s[0].about else -1)
        beats = []
        for story in ranked:
            if len(beats) < (PCS if story[0].kind == "pc" else FEW):
                beats += _gist(story)
            else:
                others.append(_worst(story, 1)[0] if story[-1].section in BLOWS else story[-1])
    last = {beat.about: at for at, beat in enumerate(beats)}
    # How someone feels is said once, after the last thing that happens to them.
    lines = [
        [replace(beat, feeling="") if beat.section and last[beat.about] != at else beat]
        for at, beat in enumerate(beats)
    ]
    return [*lines, _summary(others)] if others else lines


def _worst(story: list[Beat], count: int) -> list[Beat]:
    """In the order that they happened. What is not a blow is always worth telling."""
    weights = [BLOWS.index(b.section) if b.section in BLOWS else len(BLOWS) for b in story]
    places = sorted(range(len(story)), key=weights.__getitem__)[-count:]
    return [story[at] for at in sorted(places)]


def _gist(story: list[Beat]) -> list[Beat]:
    """Of many blows on one victim: that there were many, and the worst of them."""
    if len(story) <= FEW:
        return story
    *first, final = _worst(story, FEW)
    flurry = replace(story[0], section="flurry", attacker=None, weapon=None)
    return [flurry, *first, replace(final, feeling=story[-1].feeling)]


def _fate(beat: Beat) -> str:
    if beat.section in ("miss", "healing", "waking"):
        return {"miss": "unharmed", "healing": "tended", "waking": "woken"}[beat.section]
    if beat.feeling in ("down", "dead"):
        return "felled"
    return "hurt" if beat.section else "tended"


def _summary(others: list[Beat]) -> list[Beat]:
    fates: dict[str, list[Noun]] = {}
    for beat in others:
        fates.setdefault(_fate(beat), []).append(beat.victim)
    # Those few enough to name come first, so that "the rest" means the rest.
    named = [(fate, group) for fate, group in fates.items() if len(group) <= FEW]
    crowds = sorted(
        (fate for fate in fates if len(fates[fate]) > FEW), key=lambda f: -len(fates[f])
    )
    subjects = [(fate, _together(group)) for fate, group in named]
    for at, fate in enumerate(crowds):
        if at == len(crowds) - 1:
            who = "the others" if at else "the rest"
        elif at:
            who = "some"
        else:
            most = 2 * len(fates[fate]) > sum(len(fates[each]) for each in crowds)
            who = "most of the rest" if most else "many of the rest"
        subjects.append((fate, Noun(who, "they", plural=True)))
    return [Beat("crowd", tags=frozenset({fate}), victim=who) for fate, who in subjects]


def _together(group: list[Noun]) -> Noun:
    if len(group) == 1:
        return group[0]
    return Noun(listed(noun.name for noun in group), "they", True, group[0].proper)
