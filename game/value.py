"""The base of every state, message and file format."""

import msgspec
from msgspec.structs import replace

__all__ = ["Value", "replace"]


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Immutable, compared by content, and serialisable. `replace` gives a changed copy."""
