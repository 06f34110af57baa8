"""The base class and the number type of everything that is written to a log."""

from typing import Annotated

from msgspec import Meta, Struct

# No game comes near 18 digits, and sums with many more would overflow. Decoding checks this.
Number = Annotated[int, Meta(gt=-(10**18), lt=10**18)]
Index = Annotated[int, Meta(gt=-1, lt=10**18)]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A struct that is stored. A field at its default is left out, so no default may change."""
