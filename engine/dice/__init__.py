"""Dice notation, and where the value of a named roll comes from."""
