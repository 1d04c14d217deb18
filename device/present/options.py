"""A menu on the OLED: a window of options round the cursor."""

from device.present.font import LINE, ellipsised, lettering, wrapped
from device.present.sprite import Sprite, block, window
from game.view import MenuView, Option

INDENT = 2
BAR = 3  # pixels at the right, for the bar that shows where the window stands


def _lines(option: Option, width: int) -> tuple[str, ...]:
    label = f"✗ {option.label}" if option.refusal else option.label
    return wrapped(label, width - BAR - INDENT - 1) or ("",)


def _height(lines: tuple[str, ...]) -> int:
    return len(lines) * LINE + 1


def room_for(menu: MenuView, width: int, count: int) -> int:
    """The height that shows any one option whole, or `count` short ones. It does not follow the cursor."""
    tallest = max((_height(_lines(option, width)) for option in menu.options), default=0)
    return max(tallest, min(count, len(menu.options)) * (LINE + 1))


def menu_window(menu: MenuView, width: int, height: int) -> tuple[Sprite, list[str]]:
    """The picture, and each label that would be cut short when the cursor came to it."""
    most = max((height - 1) // LINE, 1)
    labels = [_lines(option, width) for option in menu.options]
    cut = [option.label for option, lines in zip(menu.options, labels, strict=True) if len(lines) > most]
    labels = [
        (*lines[: most - 1], ellipsised(lines[most - 1], width - BAR - INDENT - 1)) if lines[most:] else lines
        for lines in labels
    ]
    cursor = menu.cursor % len(labels)
    shown = window([_height(lines) for lines in labels], cursor, height)
    partial = len(shown) < len(labels)
    y = bits = 0
    for index in shown:
        place = f"{index + 1}/{len(labels)}" if index == cursor and len(labels) > 1 else ""
        row = _row(labels[index], place, width - BAR * partial)
        bits |= (row.inverted() if index == cursor else row).at(0, y)
        y += row.height
    if partial:
        y = max(y, height - height % (LINE + 1))
        thumb = max(y // len(labels), 3)
        bits |= sum(block(1, 1).at(width - 1, dot) for dot in range(0, y, 2))
        bits |= block(2, thumb).at(width - 2, (y - thumb) * cursor // (len(labels) - 1))
    return Sprite(width, y, bits), cut


def _row(lines: tuple[str, ...], place: str, width: int) -> Sprite:
    bits = sum(lettering(line).at(INDENT, 1 + row * LINE) for row, line in enumerate(lines))
    number = lettering(place)
    x = width - INDENT - number.width
    if INDENT + lettering(lines[-1]).width + 4 <= x:
        bits |= number.at(x, 1 + (len(lines) - 1) * LINE)
    return Sprite(width, _height(lines), bits)
