"""Small one-bit pictures, and ways to put them together."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

WIDTH, HEIGHT = 128, 64  # of the panel


class Sprite(NamedTuple):
    """Pixel (x, y) is bit `y * WIDTH + x`, so moving is a shift and drawing an "or".

    One wider than the panel knows its size, but cannot be shown.
    """

    width: int = 0
    height: int = 0
    bits: int = 0

    def at(self, x: int, y: int) -> int:
        return self.bits << (y * WIDTH + x)

    def centred(self, width: int, height: int) -> "Sprite":
        """In the middle of a space at least this large."""
        width, height = max(width, self.width), max(height, self.height)
        return Sprite(width, height, self.at((width - self.width) // 2, (height - self.height) // 2))

    def padded(self, x: int, y: int) -> "Sprite":
        return Sprite(self.width + 2 * x, self.height + 2 * y, self.at(x, y))

    def cropped(self, width: int, height: int) -> "Sprite":
        width, height = min(width, self.width), min(height, self.height)
        return Sprite(width, height, self.bits & block(width, height).bits)

    def inverted(self) -> "Sprite":
        """Dark on a lit ground with rounded corners."""
        return self._replace(bits=rounded(self.width, self.height).bits & ~self.bits)


@lru_cache(maxsize=512)
def block(width: int, height: int) -> Sprite:
    row = (1 << width) - 1
    return Sprite(width, height, sum(row << (y * WIDTH) for y in range(height)))


def rounded(width: int, height: int) -> Sprite:
    return Sprite(width, height, block(width - 2, height).at(1, 0) | block(width, height - 2).at(0, 1))


@lru_cache(maxsize=512)
def sprite(rows: tuple[str, ...], scale: int = 1) -> Sprite:
    """From rows in which "#" is lit."""
    bits = 0
    for y, row in enumerate(rows):
        digits = "".join(("1" if mark == "#" else "0") * scale for mark in reversed(row[:WIDTH]))
        for line in range(y * scale, (y + 1) * scale):
            bits |= int(digits or "0", 2) << (line * WIDTH)
    return Sprite(max(map(len, rows), default=0) * scale, len(rows) * scale, bits)


def beside(parts: Sequence[Sprite], gap: int) -> Sprite:
    """Left to right, centred on one line."""
    height = max((part.height for part in parts), default=0)
    x = bits = 0
    for part in parts:
        bits |= part.at(x, (height - part.height) // 2)
        x += part.width + gap
    return Sprite(max(x - gap, 0), height, bits)


def stacked(parts: Sequence[Sprite], gap: int) -> Sprite:
    """Top to bottom, centred on one line."""
    width = max((part.width for part in parts), default=0)
    y = bits = 0
    for part in parts:
        bits |= part.at((width - part.width) // 2, y)
        y += part.height + gap
    return Sprite(width, max(y - gap, 0), bits)


def flowed(parts: Iterable[Sprite], gap: int, width: int) -> list[Sprite]:
    """Side by side, on as many rows as it takes."""
    rows: list[Sprite] = []
    for part in parts:
        if rows and rows[-1].width + gap + part.width <= width:
            rows[-1] = beside([rows[-1], part], gap)
        else:
            rows.append(part)
    return rows


def window(sizes: Sequence[int], cursor: int, room: int) -> range:
    """As many neighbours of the cursor as fit in the room, the next one first."""
    first, end = cursor, cursor + 1
    room -= sizes[cursor]
    while True:
        later = end < len(sizes) and sizes[end] <= room
        earlier = first > 0 and sizes[first - 1] <= room
        if later and (end - 1 - cursor <= cursor - first or not earlier):
            room, end = room - sizes[end], end + 1
        elif earlier:
            room, first = room - sizes[first - 1], first - 1
        else:
            return range(first, end)
