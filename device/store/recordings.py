"""Each dungeon's script, in a numbered file of JSON Lines."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from device.store.files import keep_newest, next_in_series

KEPT = 100
SUFFIX = ".jsonl"


class Recordings:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._path: Path | None = None

    def end(self) -> None:
        """The next lines start a new file."""
        self._path = None

    def append(self, lines: Sequence[Any]) -> None:
        """After an OSError, the same lines may be given again."""
        data = msgspec.json.Encoder().encode_lines(lines)
        if self._path is None:
            keep_newest(self._folder, SUFFIX, KEPT - 1)
            self._path = next_in_series(self._folder, SUFFIX)
        with self._path.open("ab", buffering=0) as file:
            size = file.tell()
            if file.write(data) != len(data):
                file.truncate(size)  # half a line would spoil the script
                raise OSError(f"no room for {self._path.name}")
