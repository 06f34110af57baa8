"""What happens at zero hit points. Any of these goes with any model."""

from winded.engine.rules.zero.bleed import Bleed
from winded.engine.rules.zero.dead import Dead
from winded.engine.rules.zero.rule import ZeroRule
from winded.engine.rules.zero.save import Save
from winded.engine.rules.zero.table import Table

ZERO_RULES: dict[str, ZeroRule] = {
    "dead": Dead(),
    "table": Table(),
    "bleed": Bleed(),
    "save": Save(),
}
