"""One SQLite file of saves: its format, how it is opened, and how damage is told from a bad disk."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

APPLICATION_ID = 0x46554E47  # "FUNG"

# Format N is what the first N scripts make. Add a script; never change one that was released.
MIGRATIONS = (
    f"""
    PRAGMA application_id = {APPLICATION_ID};
    CREATE TABLE parties (
        id TEXT PRIMARY KEY, played INTEGER NOT NULL, playing INTEGER NOT NULL,
        body TEXT NOT NULL, crc INTEGER NOT NULL);
    CREATE TABLE checkpoints (
        party TEXT NOT NULL, number INTEGER NOT NULL,
        body TEXT NOT NULL, crc INTEGER NOT NULL, PRIMARY KEY (party, number));
    CREATE TABLE results (
        party TEXT NOT NULL, number INTEGER NOT NULL,
        body TEXT NOT NULL, crc INTEGER NOT NULL, PRIMARY KEY (party, number));
    CREATE TABLE preferences (key TEXT PRIMARY KEY, body TEXT NOT NULL, crc INTEGER NOT NULL);
    """,
)

# These say nothing against the file, so they never get it set aside.
_DISK_FAULTS = {
    sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PERM, sqlite3.SQLITE_PROTOCOL, sqlite3.SQLITE_READONLY,
}  # fmt: skip


class Damaged(Exception):
    """The file cannot be trusted."""


class TooNew(Exception):
    """A later version wrote the file."""

    def __init__(self, path: Path, found: int) -> None:
        super().__init__(
            f"{path} is in format {found}, and this version reads up to format {len(MIGRATIONS)}. It is left "
            "untouched, so nothing is saved: upgrade fungeon-device, or give another --state-dir"
        )


@contextmanager
def plain_errors() -> Iterator[None]:
    """Each of SQLite's errors becomes Damaged or an OSError."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DISK_FAULTS:
            raise OSError(str(error)) from error
        raise Damaged(str(error)) from error
    except UnicodeDecodeError as error:  # from a message that quotes the damage
        raise Damaged("its list of tables is garbled") from error


def with_journals(path: Path) -> list[Path]:
    """The three belong together: parting them loses saves."""
    return [path, path.with_name(f"{path.name}-wal"), path.with_name(f"{path.name}-shm")]


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One moment of the file in today's format. It writes nothing, so a full or read-only disk will do."""
    _, log, index = with_journals(path)
    if not path.exists() or not path.stat().st_size:  # SQLite would take it for new, and delete its log
        raise Damaged("it is empty or missing")
    # Left to itself, even a reader would create the log and rewrite the log's index.
    how = "immutable=1" if not log.exists() else f"mode=ro&readonly_shm={int(index.exists())}"
    with plain_errors(), closing(sqlite3.connect(f"{path.absolute().as_uri()}?{how}", uri=True)) as db:
        db.execute("BEGIN")
        if _format(db, path) == len(MIGRATIONS):
            yield db
            return
        with closing(sqlite3.connect(":memory:")) as copy:
            db.backup(copy)
            _migrate(copy)
            yield copy


def open_for_writing(path: Path) -> sqlite3.Connection:
    """Only for a file that `reading` has accepted."""
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=1)
    try:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")  # anything less may lose the last saves in a power cut
        _migrate(db)
    except BaseException:
        db.close()
        raise
    return db


def copy_to(path: Path, source: sqlite3.Connection | None) -> None:
    """Write a draft that needs no journal: a copy, or with no source an empty database."""
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA journal_mode = OFF")
        db.execute("PRAGMA synchronous = OFF")  # it is synced once, when it is put in place
        if source:
            source.backup(db)
        _migrate(db)


def _format(db: sqlite3.Connection, path: Path) -> int:
    found: int = db.execute("PRAGMA user_version").fetchone()[0]
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID or found < 1:
        raise Damaged("it is not a file of saves")
    if found > len(MIGRATIONS):
        raise TooNew(path, found)
    return found


def _migrate(db: sqlite3.Connection) -> None:
    done = db.execute("PRAGMA user_version").fetchone()[0]
    for number, script in enumerate(MIGRATIONS[done:], done + 1):
        db.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT;")
