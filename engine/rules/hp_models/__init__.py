"""The hit point models. Another is one file beside these, and one line in this table."""

from winded.engine.rules.hp_models import classic, reserve_dice, reserve_pool, wounds
from winded.engine.rules.hp_models.model import Model

MODELS: dict[str, Model] = {
    "classic": classic.Classic(),
    "reserve-dice": reserve_dice.ReserveDice(),
    "reserve-pool": reserve_pool.ReservePool(),
    "wounds": wounds.Wounds(),
}
