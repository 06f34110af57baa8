"""What happens at zero hit points. Any of these goes with any model."""

from winded.engine.rules.at_zero.bleed import Bleed
from winded.engine.rules.at_zero.dead import Dead
from winded.engine.rules.at_zero.incapacitation import Incapacitation
from winded.engine.rules.at_zero.rule import ZeroRule
from winded.engine.rules.at_zero.save import Save

ZERO_RULES: dict[str, ZeroRule] = {
    "dead": Dead(),
    "table": Incapacitation(),
    "bleed": Bleed(),
    "save": Save(),
}
