"""Which phrases suit a combatant's body: a shark does not sweat, and a slime does not dodge."""

from winded.engine.model.sheet import Sheet
from winded.engine.narration.words import Words, kinds_in

# The phrase book's tags for each list of creatures in words.toml.
_TAGS = {
    "people": {"solid", "living", "legs", "lungs", "person"},
    "humanoid": {"solid", "living", "legs", "lungs", "person"},
    "beast": {"solid", "living", "legs", "lungs", "beast"},
    "crawler": {"solid", "living", "legs"},
    "legless": {"solid", "living"},
    "bloodless": {"solid", "bloodless", "legs"},
    "skeletal": {"solid", "bloodless", "legs", "skeletal"},
    "formless": {"solid", "bloodless", "formless"},
    "rooted": {"solid", "bloodless", "rooted"},
    "ghost": {"ghost"},
}
CREATURES = tuple(_TAGS)
TAGS = ("pc", *sorted(set().union(*_TAGS.values())))


def body_tags(sheet: Sheet, words: Words) -> set[str]:
    # A PC's name says nothing of its body: one called Ghost is still flesh and blood.
    kinds = ["people"] if sheet.kind == "pc" else kinds_in(sheet.name, words)
    kind = next(filter(None, reversed(kinds)), "legless")  # Of the unknown we assume the least.
    if sheet.incorporeal or "ghost" in kinds:
        return set(_TAGS["ghost"])
    tags = set(_TAGS[kind])
    if "living" not in tags:
        return tags
    # A skeletal snake is bare bones, but has no more legs than a live one.
    legs = tags & {"legs"}
    if "skeletal" in kinds:
        return {"solid", "bloodless", "skeletal"} | legs
    if sheet.undead or sheet.bloodless or "bloodless" in kinds:
        return {"solid", "bloodless"} | legs
    return tags | {"pc"} if sheet.kind == "pc" else tags
