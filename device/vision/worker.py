"""The worker that reads the camera's newest frame, and tells the loop when the dice have changed."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, Protocol

from device.events import DiceSets, Learned, Post, Sight
from device.ports import BrokenFrame, Frame
from device.shell.effects import DropCalibration, KeepCalibration, LearnEmblem, LearnSet, LearnTray, Lesson
from device.wakeable import IDLE_SECONDS, Wakeable
from game.value import replace

if TYPE_CHECKING:
    from collections.abc import Sequence

    from device.vision.calibration import Calibration

WATCH_SECONDS = 2.0  # frames keep coming for this long after a browser last asked for them


class Reader(Protocol):
    """What the vision worker needs of `vision.watcher.Watcher`."""

    calibration: Calibration | None

    def see(self, frame: Frame) -> Sight: ...
    def learn_tray(self) -> Learned: ...
    def learn_set(self, ids: Sequence[int], replacing: str, others: Sequence[str]) -> Learned: ...


class VisionWorker(Wakeable):
    def __init__(
        self,
        open_reader: Callable[[], Reader],
        post: Post,
        keep: Callable[[Calibration], None],
        clock: Callable[[], float],
        keep_camera: Callable[[str], object] = str,
    ) -> None:
        super().__init__()
        self._open_reader, self._post, self._keep, self._clock = open_reader, post, keep, clock
        self._keep_camera, self.tray_camera = keep_camera, ""
        self._reader: Reader | None = None
        self._kept: Calibration | None = None  # the reader's own differs from this only while calibrating
        self._lock = threading.Lock()
        self._frame: Frame | None = None
        self._lessons: deque[Lesson] = deque()
        self._latest: tuple[Frame, Sight] | None = None
        self._told: Sight | None = None
        self._told_sets: DiceSets | None = None
        self.read_until = 0.0  # every frame up to this time has been read and reported
        self.reading_since = inf  # when it began the frame that it is reading now
        self.frames_skipped = 0
        self.watched_until = 0.0

    def put(self, frame: Frame) -> None:
        with self._lock:
            self.frames_skipped += self._frame is not None
            dropped_a_fresh_one = self._frame is not None and self._frame.fresh
            self._frame = Frame(frame.pixels, frame.at, True, frame.source) if dropped_a_fresh_one else frame
        self.wake.set()

    def learn(self, lesson: Lesson) -> None:
        self._lessons.append(lesson)
        self.wake.set()

    def retell(self) -> None:
        """Report the next frame even if it shows nothing new, as after the camera was lost."""
        self._told = None

    def camera(self) -> str:
        """The stored calibration's camera or, if it names none, the one last shown an empty tray."""
        return (self._kept and self._kept.camera) or self.tray_camera

    def poll(self, now: float) -> float:
        if (reader := self._reader) is None:
            reader = self._reader = self._open_reader()  # OpenCV is imported here, off the loop
            self._kept = reader.calibration
        with self._lock:
            frame, self._frame = self._frame, None
        if frame:
            self.reading_since = self._clock()
            try:
                self._read(reader, frame)
            except BrokenFrame:
                pass
            finally:
                self.reading_since = inf
            self.read_until = frame.at
        while self._lessons:
            self._learn(reader, self._lessons.popleft())
        self._tell_sets(reader)
        return IDLE_SECONDS

    def _tell_sets(self, reader: Reader) -> None:
        sets = reader.calibration.sets if reader.calibration else ()
        lost = tuple(dice.name for dice in sets if dice.by_place and not dice.place)
        known = tuple(dice.name for dice in sets if dice.name not in lost)
        news = DiceSets(known, tuple(dice.name for dice in sets if dice.by_place), lost)
        if news != self._told_sets:
            self._told_sets = news
            self._post(news)

    def _read(self, reader: Reader, frame: Frame) -> None:
        is_stored = reader.calibration is self._kept
        sight = reader.see(frame)
        if is_stored and reader.calibration and reader.calibration is not self._kept:
            self._kept = reader.calibration  # the camera was knocked, and the view has been found again
            self._keep(self._kept)
        self._latest, told = (frame, sight), self._told
        if told is None or replace(told, at=sight.at) != sight:
            self._told = sight
            self._post(sight)

    def _learn(self, reader: Reader, lesson: Lesson) -> None:
        match lesson:
            case LearnTray():
                self._post(reader.learn_tray())
                if reader.calibration and reader.calibration.camera:
                    self.tray_camera = reader.calibration.camera
                    self._keep_camera(self.tray_camera)
            case LearnSet(ids, replacing, others):
                self._post(reader.learn_set(ids, replacing, others))
            case LearnEmblem(colour, number) if reader.calibration:
                reader.calibration = reader.calibration.with_emblem(colour, number)
            case KeepCalibration(forgetting) if reader.calibration and reader.calibration is not self._kept:
                from device.vision.learning.sets import with_earlier_sets

                reader.calibration = self._kept = with_earlier_sets(
                    reader.calibration, self._kept, forgetting
                )
                self._keep(self._kept)
            case DropCalibration():
                reader.calibration = self._kept

    def close(self) -> None:
        if close := getattr(self._reader, "close", None):
            close()

    # For the set-up page and the simulator's

    def latest(self) -> tuple[Frame, Sight] | None:
        return self._latest

    def watch(self) -> None:
        self.watched_until = self._clock() + WATCH_SECONDS

    @property
    def calibration(self) -> Calibration | None:
        return self._reader.calibration if self._reader else None
