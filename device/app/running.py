"""Runs a box in real time: a thread for each worker, and the loop on the calling thread."""

import gc
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

from device.app.box import Box
from device.app.build import build_box
from device.app.mailbox import Mailbox
from device.app.plan import BoxPlan
from device.app.systemd import Watchdog, is_a_service, notify_ready
from device.core.workers import HUNG_SECONDS, Supervisor, run_workers
from device.events import PairingUrl
from device.ports import Worker
from game.refusal import Refusal

# How long a thread may keep Python's lock while another waits. Beside the dice reader, a press must not wait
# long. With the reader apart, every thread's work is short, and is soonest done if none breaks in on it.
SWITCH_SECONDS, SWITCH_SECONDS_READER_APART = 0.001, 0.01
ADDRESS_SECONDS = 5.0  # the box's address may come, or change, long after it has started


class Restart(Refusal):
    """The box has stopped for a restore, which its next start finishes."""

    def __init__(self, port: int) -> None:
        super().__init__("The restore is ready: start the box again to finish it")
        self.port = port


def box_clock() -> Callable[[], float]:
    """A clock of seconds since now. It counts a laptop's sleep, and ignores changes to the wall clock."""
    read: Callable[[], float] = time.monotonic  # this counts sleep only on Windows
    if sys.platform == "linux":
        read = partial(time.clock_gettime, time.CLOCK_BOOTTIME)
    elif sys.platform == "darwin":
        read = partial(time.clock_gettime, time.CLOCK_MONOTONIC)
    started = read()
    return lambda: read() - started


def run(plan: BoxPlan, when_ready: Callable[[Box], object]) -> None:
    """Build the box, and play until it is told to stop.

    `when_ready` runs on a thread beside the loop. It is for slow things that play does not need.
    """
    sys.setswitchinterval(SWITCH_SECONDS_READER_APART if plan.reader_apart else SWITCH_SECONDS)
    mailbox = Mailbox()
    _stop_on_signals(mailbox)
    stops: list[Callable[[], None]] = []

    def start_threads(workers: Sequence[Worker], supervisor: Supervisor) -> None:
        stops.append(run_workers(workers, plan.clock, supervisor))

    try:
        with _no_collecting():
            box = build_box(plan, mailbox, start_threads)
        stops.append(box.pages.close)
        box.loop.turn(plan.clock())
        if not box.stopping:
            notify_ready()
            threading.Thread(target=when_ready, args=(box,), name="ready", daemon=True).start()
            _play(box)
    finally:
        with ThreadPoolExecutor() as side_by_side:  # since each may have to wait for a blocked device
            for stop in stops:
                side_by_side.submit(stop)
    if mailbox.restart_on_port is not None and not is_a_service():  # systemd restarts a service itself
        raise Restart(mailbox.restart_on_port)


@contextmanager
def _no_collecting() -> Iterator[None]:
    """Starting makes many objects and next to no garbage, so looking for any would only slow it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _stop_on_signals(mailbox: Mailbox) -> None:
    if threading.current_thread() is not threading.main_thread():
        return
    numbers = [signal.SIGTERM, signal.SIGINT]
    # These two mean that the terminal was closed. Under nohup that is to be ignored.
    if sys.platform == "win32":
        numbers.append(signal.SIGBREAK)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    for number in numbers:
        signal.signal(number, lambda *_: mailbox.stop())


def _play(box: Box) -> None:
    clock = box.plan.clock
    watchdog = Watchdog()
    address_due = 0.0
    has_played = False
    next_turn = clock()
    while not box.stopping:
        now = clock()
        next_turn = now + box.loop.turn(now, now - next_turn)
        watchdog.feed(now)
        if not has_played and box.loop.engine.shell.timed:
            # By now every library is loaded. A search of them all for garbage stops a Pi for half a second.
            gc.freeze()
            has_played = True
        # If the whole computer slept, the reader only seems to have hung. So wait until it has had its time.
        if now - box.loop.running_since > HUNG_SECONDS:
            box.supervisor.check(box.vision, now)
        if box.server and box.server.on_network and now >= address_due:
            box.post(PairingUrl(box.server.pairing_url()))
            address_due = now + ADDRESS_SECONDS
        box.loop.wait(next_turn - clock())
