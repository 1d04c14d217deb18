"""The top and bottom of the OLED: clock, title, count and penalty above; seats below."""

from collections.abc import Sequence
from itertools import product

from device.present.font import LINE, first_line, lettering, shortened, spelled, wrapped
from device.present.sprite import Sprite, beside, block, stacked
from game.value import replace
from game.view import ClockView, SeatView, View

URGENT_SECONDS = 10
SEAT_HEIGHT = 7
MARKS = {"idle": "-", "waiting": "…", "asked": "?", "done": "✓"}
BEFORE_LABEL = MARKS | {"idle": ":", "waiting": "▶"}


def header(view: View, width: int) -> tuple[Sprite, list[str]]:
    """The picture, and what it had to cut short."""
    hearts = "♥" * view.penalty if view.penalty <= 3 else f"{view.penalty}♥"
    status = " ".join(filter(None, (view.count, hearts)))
    title = " ".join(spelled(view.title).split())
    if view.clock:
        # A long dungeon's count is wide, so the hearts, the total and the bold digits give way in turn.
        brief = f"{view.penalty}♥" if view.penalty > 1 else hearts
        corners = (status, f"{view.count} {brief}".strip(), f"{view.count.partition('/')[0]} {brief}".strip())
        fonts = ("clock", "clock-narrow") if view.clock.seconds < 600 else ("clock-narrow",)
        for font, corner in product(fonts, corners):
            drawn = _with_clock(view.clock, font, title, corner, width)
            if not drawn[1]:
                return drawn
        return _with_clock(view.clock, fonts[0], title, status, width)
    return _title_bar(title, status, width) if title or status else (Sprite(), [])


def _cut(*pairs: tuple[str, str]) -> list[str]:
    return [whole for whole, shown in pairs if whole != shown]


def _title_bar(title: str, status: str, width: int) -> tuple[Sprite, list[str]]:
    corner = shortened(status, width * 2 // 3 if title else width)
    right = lettering(corner)
    room = width - (right.width + 4 if status else 0)
    # Beside a QR code there is height to spare, but no width.
    lines = wrapped(title, room) if width < 100 and title else (title,)
    last = " ".join(lines[1:] or lines)
    shown = [*lines[:-1][:1], shortened(last, room)]
    bits = sum(lettering(line).at(0, row * LINE) for row, line in enumerate(shown))
    rule = len(shown) * LINE
    bits |= right.at(width - right.width, 0) | block(width, 1).at(0, rule)
    return Sprite(width, rule + 2, bits), _cut((status, corner), (title, title if shown[-1] == last else ""))


def _with_clock(clock: ClockView, font: str, title: str, status: str, width: int) -> tuple[Sprite, list[str]]:
    minutes, seconds = divmod(min(max(clock.seconds, 0), 999 * 60 + 59), 60)
    face = lettering(f"{minutes}:{seconds:02}{'' if clock.running else '‖'}", font=font).padded(2, 1)
    if clock.seconds <= URGENT_SECONDS:
        face = face.inverted()
    x = face.width + 2
    if width - x < 20:
        return face.cropped(width, face.height), [words for words in (title, status) if words]
    corner = shortened(status, width - x)
    right = lettering(corner)
    above, below = "", title
    if lettering(title).width > width - x:
        above, below = first_line(title, width - x - right.width - 3)
    shown = shortened(below, width - x)
    bits = face.bits | right.at(width - right.width, 0) | lettering(above).at(x, 0)
    bits |= lettering(shown).at(x if above else width - lettering(shown).width, LINE)
    return Sprite(width, face.height, bits), _cut((status, corner), (title, title if shown == below else ""))


def seat_row(seats: Sequence[SeatView], width: int) -> Sprite:
    """A numbered tick for each seat, and their labels if all of them fit. A seat that is done is lit."""
    share = (width + 1) // len(seats) - 1
    cells = [_labelled(seat) for seat in seats]
    # Measured at their widest, so that the labels do not come and go as seats turn green.
    widest = beside([_labelled(replace(seat, mark="done")) for seat in seats], 1)
    if not any(seat.label for seat in seats) or widest.width > width:
        cells = [_tick(seat, MARKS[seat.mark], min(share, 31)) for seat in seats]
    if all(cell.width <= share for cell in cells):
        row = beside([cell.centred(share, 0) for cell in cells], 1)
    else:
        row = beside(cells, max((width - beside(cells, 0).width) // max(len(cells) - 1, 1), 0))
    return stacked([row, Sprite(width)], 0).cropped(width, SEAT_HEIGHT)


def _labelled(seat: SeatView) -> Sprite:
    tick = _tick(seat, (BEFORE_LABEL if seat.label else MARKS)[seat.mark], 0)
    return beside([tick, lettering(seat.label)], 1 + (seat.mark == "done"))


def _tick(seat: SeatView, mark: str, width: int) -> Sprite:
    tick = lettering(f"{'♛' * seat.lead}{seat.seat}{mark}", font="seats").padded(1, 1).centred(width, 0)
    return tick.inverted() if seat.mark == "done" else tick
