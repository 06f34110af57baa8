"""JSON and YAML, through their libraries. Every number is kept as the text that was written."""

import json
import re
from collections.abc import Iterator

from winded.saves.bestiary.importers.fields import Skipped
from winded.saves.bestiary.importers.size_limits import MAX_DEPTH, Allowance

TOO_DEEP = Skipped(f"It has lists within lists beyond the limit of {MAX_DEPTH} deep.")
_JSON = re.compile(r'[\s\[]*+\{\s*+"')
_LINES_OPEN_ALIKE = re.compile(r"\s*+\{.*+\n++\{")
_BETWEEN_DOCUMENTS = re.compile(r"\}[ \t]*+\n++\{")  # Within one, a comma would come between.


def is_json(text: str) -> bool:
    return bool(_JSON.match(text))


def read_json(text: str, allowance: Allowance) -> Iterator[object]:
    """The one document, or one for each line. What cannot be parsed is a `Skipped`."""
    is_json_lines = _LINES_OPEN_ALIKE.match(text) and _BETWEEN_DOCUMENTS.search(text)
    lines = text.split("\n") if is_json_lines else [text]
    for lines_above, line in enumerate(lines):
        allowance.count_values(1)
        if not line.strip():
            continue
        try:
            yield json.loads(line, parse_int=str, parse_float=str, parse_constant=str, strict=False)
        except json.JSONDecodeError as error:
            yield Skipped(f"Line {lines_above + error.lineno} is not valid JSON: {error.msg}.")
        except RecursionError:
            yield TOO_DEEP


def read_yaml(text: str, allowance: Allowance) -> object:
    """A list of its documents, or a `Skipped`."""
    import yaml  # Few texts need it.

    # A base loader makes only text, lists and mappings, whatever tags the text has.
    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    text = text.replace("\xa0", " ")  # A web page keeps its indents with these.
    try:
        # The parser's events are looked at first, since loading recurses and aliases multiply.
        depth = 0
        for event in yaml.parse(text, loader):
            allowance.count_values(1)
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                return TOO_DEEP
            if isinstance(event, yaml.AliasEvent):
                return Skipped("Its YAML has an alias, such as *orc. Write that value out.")
        return list(yaml.load_all(text, loader))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        return Skipped(f"Line {line} of its YAML is not valid: {error.problem}.")
    except (yaml.YAMLError, ValueError):
        return Skipped("Its YAML has a character that YAML does not allow.")
