"""A monster's name and count, from a title or a sentence."""

import re

from msgspec import Struct

from winded.saves.bestiary.plurals import singular

_ONE_TO_TWENTY = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_NUMBER_WORDS = {word: str(number) for number, word in enumerate(_ONE_TO_TWENTY.split(), 1)}
_NUMBER_WORDS |= {"thirty": "30", "forty": "40", "fifty": "50"}
_NUMBER_WORDS |= {"dozen": "12", "pair": "2", "trio": "3"}
_FIRST_LETTERS = "".join(sorted({word[0] for word in _NUMBER_WORDS}))
_DICE_OR_NUMBER = r"\d{0,3}d\d{1,3}(?:[+-]\d{1,3})?|\d{1,4}(?:-\d{1,4})?"  # `2d4+1`, `4`, `1-6`
_COUNT_BEFORE_NAME = re.compile(
    r"(?<![^\s(])"  # at the start of a word
    rf"(?=[{_FIRST_LETTERS}\dad])"  # a quick test that passes over most words
    rf"(?:(?P<digits>{_DICE_OR_NUMBER})(?: ?x)?"  # `4`, `2d4`, `4 x`
    rf"|(?:an? )?(?P<word>{'|'.join(_NUMBER_WORDS)}))"  # `four`, `a dozen`
    r"(?: of)?(?: \(\d+\))? "  # `a pair of`, `four (4)`
    r"(?!(?:feet|foot|ft|gp|sp|cp|rounds?|turns?|hd|hp|in|times|yards|miles)\b)"  # not `10 feet`
    r"(?=[^\W\d])",  # and then a letter
    re.IGNORECASE,
)
# ` (4)`, ` [x4]` or ` x2d4`, at the end
_COUNT_AFTER_NAME = re.compile(
    rf" ?[(\[](?:x ?)?({_DICE_OR_NUMBER})[)\]]$| x ?({_DICE_OR_NUMBER})$", re.IGNORECASE
)
_ARTICLE = re.compile(r"\b(?:an?|the|some|several|his|her|its|their) (?=[^\W\d])", re.IGNORECASE)
# Where a name ends in a sentence, if no plural has ended it: the ` lurks` of `an ogre lurks here`
_AFTER_NAME = re.compile(
    r",| (?:is|are|was|were|has|have|will|who|which|that|with|in|on|at|by|here|from|and|under"
    r"|behind|armed|(?:lurk|wait|hide|live|sleep|stand|sit|nest|attack|lair|dwell|lie|hang)s?)\b"
    r"| guards (?:the|an?|this)\b",
    re.IGNORECASE,
)
# Capitalised words that end a sentence, after one in lower case: `held by Marrow the Grim`
_PROPER_NAME = re.compile(
    r"\b[a-z]+ ((?:[A-Z][\w'-]* )(?:(?:[A-Z][\w'-]*|of|the) ){0,3}[A-Z][\w'-]*|[A-Z][\w'-]*)$"
)
_BEFORE_ANOTHER_MONSTER = (" and ", "led by ", " plus ", " is ", " be ")
_BEFORE_A_RATIO = ("every ", "each ", " per ", "one in ", "1 in ")  # `For every 8 bandits`
_LOWER_CASE_IN_TITLES = {"of", "the", "and", "or", "a", "in", "at", "de", "von", "with", "x"}


class Heading(Struct, frozen=True):
    """What the words before a monster's stats say about it."""

    name: str
    count: str = ""  # as printed: 4, 2d4 or 1-6
    description: str = ""  # any prose between the name and the stats
    start: int = 0  # where all this starts in the text that was searched


def from_title(title: str) -> Heading:
    """`4 Orcs`, `Orcs (4)` and `Orcs x4` are all four orcs."""
    count = _COUNT_BEFORE_NAME.match(title)
    if count and not (title.startswith("One ") and is_title(title)):  # `One Eye` is a name.
        return Heading(title[count.end() :], _count_in_digits(count))
    may_end_in_count = title.endswith((")", "]")) or title[-1:].isdecimal()
    if may_end_in_count and (count := _COUNT_AFTER_NAME.search(title[-20:])):
        return Heading(title.removesuffix(count[0]), count[1] or count[2])
    return Heading(title)


def _count_in_digits(count: re.Match[str]) -> str:
    if count["digits"]:
        return count["digits"]
    # IGNORECASE lets the Turkish `ı` and `İ` match `i`, but `casefold` does not turn them into it.
    word = re.sub("(?i)i", "i", count["word"]).casefold()
    return _NUMBER_WORDS[word]


def from_sentence(sentence: str) -> Heading | None:
    """The monster in `In the alcove wait 3 tomb wardens`, or `The door is held by an ogre`."""
    as_title = from_title(sentence)
    if as_title.count and sentence.startswith(as_title.name):  # The count follows the name.
        if found := from_sentence(as_title.name):
            return Heading(found.name, as_title.count)
        last_words = as_title.name.split()[-3:]
        return Heading(" ".join(last_words), as_title.count)
    if " " not in sentence:
        return None

    counts = [
        count
        for count in _COUNT_BEFORE_NAME.finditer(sentence)
        if not sentence[: count.start()][-10:].lower().endswith(_BEFORE_A_RATIO)
    ]
    articles = list(_ARTICLE.finditer(sentence))
    # The stats are the last monster's: the ogre's, in `4 orcs led by an ogre`.
    of_another_monster = [
        article
        for article in articles
        if sentence.endswith(_BEFORE_ANOTHER_MONSTER, 0, article.start())
    ]
    if counts:
        count = counts[-1]
        if not of_another_monster or of_another_monster[-1].start() <= count.start():
            name = _leading_name(sentence[count.end() :], is_plural=True)
            return Heading(name, _count_in_digits(count))
    if proper_name := _PROPER_NAME.search(sentence[-80:]):
        return Heading(proper_name[1])
    if not articles:
        return None
    indefinite = [article for article in articles if article[0].lower() in ("a ", "an ")]
    likeliest = of_another_monster or indefinite or articles
    return Heading(_leading_name(sentence[likeliest[-1].end() :], is_plural=False))


def _leading_name(text: str, is_plural: bool) -> str:
    """The name that the text starts with: `tomb wardens`, from `tomb wardens bar the way`."""
    if is_title(text) and not text.isupper():
        return text
    name = []
    phrase = _AFTER_NAME.split(text, maxsplit=1)[0]
    for word in phrase.split()[:6]:
        name.append(word)
        if is_plural and singular(word) != word and not word.endswith("'s"):
            break
    return " ".join(name)


def is_title(text: str) -> bool:
    """Whether its words start with capitals, as far as a bracket or comma."""
    words = text.partition("(")[0].partition(",")[0].split()
    # In text that is all capitals, a sentence shows by its length or by a count in its middle.
    if text.isupper() and (len(words) > 5 or _COUNT_BEFORE_NAME.search(" ".join(words), 2)):
        return False
    capitalised = 0
    for word in words:
        if word[0].isalpha() and word not in _LOWER_CASE_IN_TITLES:
            capitalised += 1
            if word[0].islower() or capitalised > 8:
                return False
    return capitalised > 0


def ends_in_a_proper_name(sentence: str) -> bool:
    return not is_title(sentence) and bool(_PROPER_NAME.search(sentence[-80:]))


def starts_with_a_count(line: str) -> bool:
    return bool(_COUNT_BEFORE_NAME.match(line))


def breaks_off_after_a_count(sentence: str) -> bool:
    """Whether a count near its end still lacks its plural noun: `Here lurk three grave`."""
    near_the_end = len(sentence) - 24
    # A count only matches before a word, so one is added in case the count comes last.
    counts = _COUNT_BEFORE_NAME.finditer(f"{sentence} a", max(0, near_the_end - 80))
    return any(count.end() > near_the_end for count in counts) and singular(sentence) == sentence
