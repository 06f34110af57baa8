"""What everything that is written to a log is built from."""

from typing import Annotated

from msgspec import Meta, Struct

# No game comes near 18 digits, and sums with many more would overflow. Decoding checks this.
Number = Annotated[int, Meta(gt=-(10**18), lt=10**18)]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Defaults are left out of a log, so none may ever change."""
