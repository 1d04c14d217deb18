"""One line of the doctor's report."""

from typing import Literal

from game.value import Value


class Finding(Value):
    check: str
    state: Literal["ok", "off", "warn", "fail"]  # with "warn" the box works, but could work better
    detail: str  # for "warn" and "fail", the cause and the cure
