"""Saying no: with the cause, and the way out."""


class Refusal(Exception):
    """Something cannot be done. The message is for the referee, and nothing has changed."""


class Incomplete(Refusal):
    """Nothing is wrong yet: the message says what to type next."""
