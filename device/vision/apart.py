"""The dice reader in a process of its own, so that a press never waits for Python's lock behind a frame.

Requests and answers are pickled, through the process's standard input and output. A Sight that is as the
one before, but for its time, is sent as None.
"""

from __future__ import annotations

import gc
import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from device.events import Learned, Sight
from device.ports import BrokenFrame, Frame
from game.value import replace

if TYPE_CHECKING:
    from device.vision.calibration import Calibration

NICENESS = 5  # where cores are short, a frame waits for a press


class ReaderFailed(Exception):
    """Its process has ended."""


class ReaderApart:
    """As a `Watcher`. If the process ends, the next call starts another, with the same calibration."""

    def __init__(self) -> None:
        self.calibration: Calibration | None = None
        self._its_calibration: Calibration | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._sight = Sight(0.0, 0, 0)

    def see(self, frame: Frame) -> Sight:
        self._sight = self._call("see", frame) or replace(self._sight, at=frame.at)
        return self._sight

    def learn_tray(self) -> Learned:
        learned: Learned = self._call("learn_tray")
        return learned

    def learn_set(self, ids: Sequence[int], replacing: str, others: Sequence[str]) -> Learned:
        learned: Learned = self._call("learn_set", ids, replacing, others)
        return learned

    def close(self) -> None:
        if self._process:
            with suppress(OSError), self._process:
                self._process.kill()
        self._process = self._its_calibration = None

    def start(self) -> subprocess.Popen[bytes]:
        """Unless it is running. It imports from where this process does, and it ends when its input does."""
        self._process = self._process or subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        return self._process

    def _call(self, method: str, *arguments: object) -> Any:
        """A calibration crosses only when it has changed, as a list of one."""
        process = self.start()
        assert process.stdin and process.stdout
        changed = [self.calibration] if self.calibration is not self._its_calibration else []
        try:
            process.stdin.write(pickle.dumps((changed, method, arguments)))
            process.stdin.flush()
            changed, answer = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.close()
            raise ReaderFailed("The reader's process has ended") from error
        if changed:
            self.calibration = changed[0]
        self._its_calibration = self.calibration
        if isinstance(answer, Exception):
            raise answer
        return answer


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the box, which then ends this
    os.nice(NICENESS)
    if sys.platform == "linux":  # a new frame then never takes a core from a thread that is running
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # so that nothing a library prints spoils an answer
    import cv2

    from device.vision.watcher import Watcher

    cv2.setNumThreads(1)
    gc.freeze()
    watcher, told = Watcher(None), None
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            changed, method, arguments = pickle.load(sys.stdin.buffer)
            before = watcher.calibration = changed[0] if changed else watcher.calibration
            try:
                answer = getattr(watcher, method)(*arguments)
            except BrokenFrame as broken:
                answer = broken
            except Exception:
                answer = RuntimeError(traceback.format_exc())
            if isinstance(answer, Sight):
                told, answer = answer, None if told and replace(told, at=answer.at) == answer else answer
            changed = [watcher.calibration] if watcher.calibration is not before else []
            answers.write(pickle.dumps((changed, answer)))
            answers.flush()


if __name__ == "__main__":
    serve()
