"""Asks a calibrated camera for the smallest picture in which the dice are large enough.

Decoding is most of the reader's work, and a smaller picture is the only way to lessen it. But some cameras
crop in their smaller modes, so a new mode is trusted only once it has shown the same table as the full one.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from device.ports import BrokenFrame, EncodedFrame, Frame

if TYPE_CHECKING:
    from device.core.engine import Engine
    from device.vision.calibration import Calibration
    from device.vision.following.backdrop import Backdrop

# A Pi camera needs multiples of 128. A webcam gives whichever of its own modes is nearest.
WIDTHS = (640, 896, 1024, 1280, 1664, 1920)
TRIAL_SECONDS = 3.0  # from a new mode's first frame, for its exposure to settle
SAME_SHAPE = 0.02


@dataclass
class _Trial:
    full_size: tuple[int, int]
    backdrop: Backdrop  # as the full picture showed it
    began: float | None = None


class CameraMode:
    """Every frame passes through `put`, on the pump's thread. The camera is opened anew when `width` changes.

    That takes a second or two, so it is never asked for while a clock runs.
    """

    def __init__(
        self, calibration: Callable[[], Calibration | None], pass_on: Callable[[Frame], None]
    ) -> None:
        self._calibration = calibration
        self._pass_on = pass_on
        self._engine: Engine | None = None
        self._width: int | None = None
        self._trial: _Trial | None = None
        self._refused: set[tuple[str, int]] = set()  # each camera's failed widths, as asked and as given

    def follow(self, engine: Engine) -> None:
        self._engine = engine

    def width(self) -> int | None:
        """What to ask the camera for. None is the size in the settings."""
        return self._width

    def put(self, frame: Frame) -> None:
        asked_for = self._width
        if isinstance(frame, EncodedFrame) and self._engine:
            with suppress(BrokenFrame):
                self._consider(frame, self._engine)
        if self._width == asked_for and not self._trial:  # a cropped picture would pass for a knocked camera
            self._pass_on(frame)

    def _consider(self, frame: EncodedFrame, engine: Engine) -> None:
        shell, view = engine.shell, engine.view
        needed = math.inf if shell.calibrating or view.screen == "clear tray" else self._needed_width(frame)
        if self._trial:
            self._judge(self._trial, frame, needed)
        elif self._width:
            if frame.encoded.size[0] < needed and not shell.timed:
                self._width = None
        elif not view.watching or (view.clock and not view.clock.running and not shell.timed):
            self._try_smaller(frame, needed)

    def _needed_width(self, frame: Frame) -> float:
        calibration = self._calibration()
        if not (calibration and calibration.sets) or calibration.camera not in ("", frame.source):
            return math.inf
        from device.vision.learning.quality import SMALL_DIE_PX

        return calibration.width * SMALL_DIE_PX / calibration.smallest_die_px

    def _try_smaller(self, frame: EncodedFrame, needed: float) -> None:
        size = frame.encoded.size
        widths = [each for each in WIDTHS if needed <= each < size[0]]
        untried = [each for each in widths if (frame.source, each) not in self._refused]
        if not untried:
            return
        from device.vision.following.backdrop import Backdrop

        backdrop = Backdrop(frame.encoded.decode(8))
        if backdrop.has_pattern:  # a bare table could not show a crop, so this waits until it has dice on it
            self._width = untried[0]
            self._trial = _Trial(size, backdrop)

    def _judge(self, trial: _Trial, frame: EncodedFrame, needed: float) -> None:
        width, height = frame.encoded.size
        same_shape = math.isclose(width / height, trial.full_size[0] / trial.full_size[1], rel_tol=SAME_SHAPE)
        will_do = same_shape and width >= needed
        trial.began = frame.at if trial.began is None else trial.began
        if will_do and trial.backdrop.is_seen_in(frame.encoded.decode(4)):
            self._trial = None
        elif not will_do or frame.at - trial.began >= TRIAL_SECONDS:
            self._refused |= {(frame.source, self._width or 0), (frame.source, width)}
            self._width = None
            self._trial = None
