"""All that help can say, mostly from the tables that define it, and the search of it."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import astuple

from winded.engine.language.verbs import ALIASES, GROUPS, ROLLS, STAT_FLAGS, STATS
from winded.engine.model.state import State
from winded.engine.rules import options
from winded.engine.rules.at_zero import ZERO_RULES
from winded.engine.rules.hp_models import MODELS
from winded.engine.rules.hp_models.reserve_pool import SIZES
from winded.tui.input import key_table
from winded.tui.input.form_fields import FIELDS


class Topic(Struct, frozen=True):
    term: str  # a key, or words to type
    meaning: str
    example: str = ""
    also: str = ""  # other words by which it may be looked for


Sections = dict[str, list[Topic]]

# What happens at the table, in the words that a referee would look for.
# fmt: off
_HOW_TO = [
    Topic("a PC", "N opens a form. Ctrl+N in it saves, and goes on to the next",
          "pc Brand fighter 3 hp=14 ac=4 weapon=1d8", "new add create character player party"),
    Topic("a retainer", "N, then ↑ and r. It has morale, and half a share of XP",
          "add Wat side=party hp=5 ac=7", "new add hireling henchman follower mercenary npc ally"),
    Topic("monsters", "g and a name from the bestiary; or N, then ↑ and m; or paste a stat block",
          "add 2d4 goblin", "new add foe enemy encounter import"),
    Topic("a change", "Enter opens the selected sheet, and Tab moves to a value to change",
          "set Brand level=4 max=+6", "edit rename level up armour armor weapon stat"),
    Topic("a mob", "*abc⏎ has all of them attack, dealt out over rows a, b and c",
          "attack kob* Brand,Mira", "group horde swarm several attack"),
    Topic("totals", "if players call out totals, bonuses and all, choose that under M",
          "rules dice=pcs totals=on", "real dice roll modifier bonus"),
    Topic("poison", "a bite rolls its own save. For any other: sd⏎, or sdc⏎ for row c",
          "save Brand poison", "venom saving throw"),
    Topic("a Sleep spell", "select the caster: csl*⏎. Then K*⏎ kills the sleepers",
          "cast Mira sleep at=foes", "wake helpless condition magic"),
    Topic("paralysis", "a ghoul's hit rolls the save and marks it. By hand: sp⏎, and then x",
          "mark Brand paralysed 3t", "ghoul hold held paralyzed stunned"),
    Topic("a fireball", "select the caster: cfireb*⏎. One roll for all, and each saves for half",
          "cast Mira fireball at=gob*", "area lightning spell"),
    Topic("a breath", "select the monster: cb*⏎. c lists all its powers", "breathe gob1 party",
          "dragon gaze power special"),
    Topic("a potion", "I lists the items. A spell's name there is a scroll, and takes no slot",
          "use Brand potion of healing", "item wand scroll oil holy water drink"),
    Topic("a troll", "fire stops it rising: Ioil c⏎ throws oil at row c, and Kc⏎ says it is done",
          "damage gob1 1d6 type=fire", "regenerate burn acid"),
    Topic("silver", "list weapons with commas, and W changes the one in hand",
          'set Brand weapon="sword +1, silver dagger"', "magic weapon wight wield"),
    Topic("to undo", "u undoes anything, and f edits the last action", "amend dmg=3",
          "mistake oops wrong correct"),
]
_MARKS = [
    Topic("› ●", "selected; picked with Space"),
    Topic("▶ ✓", "may act now; has acted"),
    Topic("in danger", "its foe's next round could finish it, so the players are told zone 4"),
    Topic("4 [15]", "armour class, descending and ascending; a lone number is descending"),
    Topic("×18", "how many of a mob can act"),
    Topic("sp 2/1", "spell slots left, from the first level up"),
    Topic("breath ×2", "a power, and its uses left today"),
    Topic("silver!", "nothing less can harm it"),
    Topic("◆◆◇", "reserve dice; a second bar is the reserve pool"),
    Topic("▆▆▃▃▁", "fatigue points (tall) inside wound points"),
    Topic("»", "in the Log, the newest line to read aloud"),
]
_WORDS = [
    Topic("WHO", "a name, its start, gob2, a tag, party, foes, gob*, gob1-4, gob:3, or a,b,c"),
    Topic("AMOUNT", "7, d6, 2d4+1, 4d6kh3, d%, 2d6x10"),
    Topic("force", "on any verb, overrides a rule's refusal"),
]
_TYPING = [
    Topic("Ctrl+← →", "a word back or on; so do Alt+← → and Alt+b, Alt+f", also="cursor move"),
    Topic("Ctrl+W", "delete the word before the cursor; Ctrl+Delete, the one after"),
    Topic("Ctrl+U", "delete back to the start of the line; Ctrl+K, on to its end"),
]
# fmt: on
_KEY_SCORE = 5  # more than any word scores
_FILLERS = {"a", "an", "the", "to", "how", "do", "i", "of", "is", "what", "my"}


def rules_in_force(state: State) -> Sections:
    topics = [Topic(typed, about) for typed, about in options.in_force(state)]
    return {"This table's rules (`rules option=value` changes one)": topics}


def everything(state: State) -> Sections:
    sections: Sections = {"At the table": _HOW_TO}
    for title, keys in (key_table.TABLE | key_table.REPLAY).items():
        sections[f"Keys: {title.lower()}"] = [Topic(key.label, key.does) for key in keys]
    sections |= {"Keys: while typing": _TYPING, "On the screen": _MARKS, **rules_in_force(state)}
    for title, verbs in GROUPS.items():
        sections[f"Commands: {title.lower()}"] = []
        for verb in verbs:
            aliases = [alias for alias, name in ALIASES.items() if name == verb.name]
            # The stats, and `force`, have topics of their own.
            own_words = [word for word in (*verb.flags, *verb.keys) if word != "force"]
            if "hd" in verb.keys:
                own_words = []
            topic = Topic(verb.usage, verb.about, verb.example, " ".join(aliases + own_words))
            sections[f"Commands: {title.lower()}"].append(topic)
    return sections | {
        "Words": _WORDS,
        "Stats, for pc, add and set": _stats(),
        "Real dice": [Topic(f"{name}=", about) for name, about in ROLLS.items()],
        "Hit point models": [Topic(name, model.idea) for name, model in MODELS.items()],
        f"What can be spent under {state.model}": [
            Topic(spend.key, spend.buys) for spend in MODELS[state.model].spends
        ],
        "At 0 hit points": [Topic(f"zero={name}", rule.idea) for name, rule in ZERO_RULES.items()],
        "Sizes, which multiply hit points under reserve-pool": [
            Topic(name, f"×{size.factor}: span {size.span}, weight {size.weight}")
            for name, size in SIZES.items()
        ],
    }


def _stats() -> list[Topic]:
    """Those that the form explains, and then the names of the rest."""
    explained = {field.key: field for field in reversed(FIELDS)}
    topics, others = [], []
    for key in (*STATS, *STAT_FLAGS):
        if field := explained.get(key):
            topics.append(Topic(f"{key}=", f"{field.label}: {field.about}"))
        else:
            others.append(f"{key}=")
    return [*topics, Topic("and", " ".join(others))]


def search(sections: Sections, query: str) -> Sections:
    """The topics that have the most of its words, the best first. It forgives a misspelling."""
    wanted = [word for word in _words(query) if word not in _FILLERS] or _words(query)
    known = set(_words(*sections))
    for topics in sections.values():
        known.update(word for topic in topics for word in _words(*astuple(topic)))
    stems = [_stem(word, known) for word in wanted]
    scored = []
    for title, topics in sections.items():
        for topic in topics:
            # One character is taken for a key, and there its case matters: u, and U.
            labels = topic.term.split() if title.startswith(("Keys", "On the screen")) else []
            is_key = len(query) == 1 and any(_is_label_of(query, label) for label in labels)
            scores = [_score(stem, title, topic) for stem in stems]
            matched = max(sum(score > 0 for score in scores), is_key)
            scored.append((matched, sum(scores) + _KEY_SCORE * is_key, title, topic))
    most = max(matched for matched, *_ in scored)
    found: Sections = {}
    for matched, _, title, topic in sorted(scored, key=lambda each: -each[1]):
        if matched == most > 0:
            found.setdefault(title, []).append(topic)
    return found


def _is_label_of(key: str, label: str) -> bool:
    """A label is the key itself, or an example that starts with it: `*abc⏎`."""
    return label == key or (label.startswith(key) and label.endswith("⏎"))


@lru_cache(maxsize=2048)
def _words(*texts: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", " ".join(texts).casefold()))


def _stem(word: str, known: set[str]) -> str:
    """The word, or it without its ending, or the nearest that help knows."""
    for stem in (word, re.sub(r"(?<=\w{3})(ing|ed|es|s)$", "", word), word.removesuffix("s")):
        if _starts_one(stem, known):
            return stem
    return next(iter(get_close_matches(word, known, 1, 0.74)), word)


def _starts_one(stem: str, words: Iterable[str]) -> bool:
    return any(word.startswith(stem) for word in words)


def _score(stem: str, title: str, topic: Topic) -> int:
    """What a topic is called counts for more than a mention."""
    places = ((4, topic.term), (3, topic.also), (2, topic.meaning), (1, f"{topic.example} {title}"))
    return next((score for score, text in places if _starts_one(stem, _words(text))), 0)
