"""The base of every state, message and file format."""

from typing import dataclass_transform

import msgspec
from msgspec.structs import replace

__all__ = ["Value", "replace"]


# msgspec hands `frozen` down to subclasses; type checkers must be told so.
@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Immutable, compared by content, and serialisable. `replace` gives a changed copy."""
