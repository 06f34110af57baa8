"""The exceptions by which Winded refuses something. Each names the cause and what to do."""


class Refusal(Exception):
    """Something cannot be done. The message is for the referee, and nothing has changed."""


class Incomplete(Refusal):
    """A command that is right so far, but unfinished. The message says what to type next."""
