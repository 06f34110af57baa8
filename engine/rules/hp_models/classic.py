"""`classic`: hit points by the book (rules B9, B10)."""

from winded.engine.rules.hp_models.model import Model


class Classic(Model):
    idea = "hit points by the book"
