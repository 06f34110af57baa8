"""Keeping an action to the few lines that a referee would read out."""

from msgspec.structs import replace

from winded.engine.narration.beats import Beat
from winded.engine.narration.grammar import Noun
from winded.engine.narration.phrase_book import BLOWS
from winded.engine.wording import listed

_ALL_TOLD = 5  # An action with up to this many beats is told in full.
# In a longer one, a victim is told of only while there are fewer lines than this.
_LINES = 3
_LINES_FOR_PCS = 8
_BEATS_A_VICTIM = 3
_NAMED_IN_SUMMARY = 3  # A larger group is "the rest".

_RANK = {"pc": 0, "named": 1, "extra": 2}
_FATE_BY_SECTION = {"miss": "unharmed", "healing": "tended", "waking": "woken"}

# The beats about one victim, in order.
_Story = list[Beat]


def lines_of(beats: list[Beat]) -> list[list[Beat]]:
    """The beats of each line. Only the last, which sums up a crowd, may have several."""
    told, crowd = _cut_down(beats)
    last_about = {beat.about: at for at, beat in enumerate(told)}
    lines = []
    for at, beat in enumerate(told):
        # How someone feels is said once, after the last thing that happens to them.
        if beat.section and at != last_about[beat.about]:
            beat = replace(beat, feeling="")
        lines.append([beat])
    if crowd:
        lines.append(_summary(crowd))
    return lines


def _cut_down(beats: list[Beat]) -> tuple[list[Beat], list[Beat]]:
    """The beats that get a line each, and one beat for each victim who is left to the summary."""
    if len(beats) <= _ALL_TOLD:
        return beats, []
    stories: dict[str, _Story] = {}
    for beat in beats:
        stories.setdefault(beat.about, []).append(beat)
    told: list[Beat] = []
    crowd: list[Beat] = []
    for story in sorted(stories.values(), key=_rank):
        room = _LINES_FOR_PCS if story[0].kind == "pc" else _LINES
        if len(told) < room:
            told += _gist(story)
        elif story[-1].section in BLOWS:
            crowd += _worst(story, 1)
        else:
            crowd.append(story[-1])
    return told, crowd


def _rank(story: _Story) -> int:
    """What is about everyone comes first, then PCs, named foes and extras."""
    return _RANK[story[0].kind] if story[0].about else -1


def _severity(beat: Beat) -> int:
    """What is not a blow ranks highest, since it is always worth telling."""
    return BLOWS.index(beat.section) if beat.section in BLOWS else len(BLOWS)


def _worst(story: _Story, count: int) -> list[Beat]:
    """The `count` most severe beats, in the order that they happened."""
    mildest_first = sorted(range(len(story)), key=lambda at: _severity(story[at]))
    return [story[at] for at in sorted(mildest_first[-count:])]


def _gist(story: _Story) -> list[Beat]:
    """Cut many blows on one victim down to a line that says there were many, and the worst."""
    if len(story) <= _BEATS_A_VICTIM:
        return story
    *earlier, final = _worst(story, _BEATS_A_VICTIM)
    flurry = replace(story[0], section="flurry", attacker=None, weapon=None)
    return [flurry, *earlier, replace(final, feeling=story[-1].feeling)]


def _fate(beat: Beat) -> str:
    """The tag in the phrase book's `crowd` section for what became of the victim."""
    if beat.section in _FATE_BY_SECTION:
        return _FATE_BY_SECTION[beat.section]
    if beat.feeling in ("down", "dead"):
        return "felled"
    return "hurt" if beat.section else "tended"


def _summary(crowd: list[Beat]) -> list[Beat]:
    """One beat for each fate, with all who met it as its subject."""
    groups: dict[str, list[Noun]] = {}
    for beat in crowd:
        groups.setdefault(_fate(beat), []).append(beat.victim)
    # Those few enough to name come first, so that "the rest" means the rest.
    subjects: dict[str, Noun] = {}
    unnamed: dict[str, int] = {}
    for fate, group in groups.items():
        if len(group) <= _NAMED_IN_SUMMARY:
            subjects[fate] = _together(group)
        else:
            unnamed[fate] = len(group)
    largest_first = sorted(unnamed, key=lambda fate: -unnamed[fate])
    for fate in largest_first:
        if len(largest_first) == 1:
            who = "the rest"
        elif fate == largest_first[0]:
            over_half = 2 * unnamed[fate] > sum(unnamed.values())
            who = "most of the rest" if over_half else "many of the rest"
        elif fate == largest_first[-1]:
            who = "the others"
        else:
            who = "some"
        subjects[fate] = Noun(who, "they", plural=True)
    return [Beat("crowd", tags=frozenset({fate}), victim=noun) for fate, noun in subjects.items()]


def _together(group: list[Noun]) -> Noun:
    if len(group) == 1:
        return group[0]
    names = listed(noun.name for noun in group)
    return Noun(names, "they", plural=True, proper=group[0].proper)
