"""Damaged files, and files from other versions."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from device.store import database
from game.contract import Checkpoint
from tests.device.store.disk import files, history, party, reopened, stored

ROWS = [{"dungeon": n, "notes": "goblins " * 40} for n in range(40)]
PARTY = party(xp=7777, checkpoints=(Checkpoint("Pass", {"xp": 6}),), playing=True)

HARM = {
    "emptied": lambda data: b"",
    "cut in its header": lambda data: data[:50],
    "cut in half": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: bytes(len(data)),
    "overwritten with noise": lambda data: Random(1).randbytes(len(data)),
    "overwritten with text": lambda data: b"Dear diary\n",
    "overwritten after its first page": lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    "changed in one digit": lambda data: data.replace(b"7777", b"7787"),
    "changed in a table's name": lambda data: data.replace(b"checkpoints", b"check\xffoints"),
}


@pytest.fixture
def db(tmp_path):
    with stored(tmp_path) as (store, _):
        store.save(PARTY, ROWS)
        store.prefer("volume", 1)
    return tmp_path / "saves.db"


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@pytest.mark.parametrize("harm", HARM)
def test_a_damaged_file_is_set_aside_and_the_backup_restored(db, harm):
    damaged = HARM[harm](db.read_bytes())
    db.write_bytes(damaged)
    with stored(db.parent) as (store, told):
        assert (store.parties, store.preferences) == ((PARTY,), {"volume": 1})
    aside = db.parent / "damaged" / "000001"
    assert (aside / "saves.db").read_bytes() == damaged
    assert [health.brief for health in told] == ["Bad save: backup restored"]
    assert str(aside) in told[0].detail
    assert (reopened(db.parent).parties, history(db.parent)) == ((PARTY,), ROWS)


def test_a_scribble_anywhere_loses_nothing(db, tmp_path_factory):
    whole, rng, noticed = db.read_bytes(), Random(2), 0
    for start in range(20, len(whole), 997):
        folder = shutil.copytree(db.parent, tmp_path_factory.mktemp("copy") / "state")
        (folder / "saves.db").write_bytes(whole[:start] + rng.randbytes(400) + whole[start + 400 :])
        with stored(folder) as (store, told):
            store.poll(store.poll(0))
        noticed += bool(told)
        assert (reopened(folder).parties, history(folder)) == ((PARTY,), ROWS), start
    assert noticed > 10


def test_damage_in_the_history_is_found_in_a_quiet_moment_and_costs_none_of_tonights_play(db):
    db.write_bytes(db.read_bytes().replace(b'"dungeon":20', b'"dungeon":99'))
    with stored(db.parent) as (store, told):
        store.save(party("b", 5, playing=True), ["tonight"])
        store.record(["line"])
        wait = store.poll(0)
        assert told == []
        store.poll(wait)
    assert [health.brief for health in told] == ["Bad save: backup restored"]
    assert [(p.id, p.playing) for p in reopened(db.parent).parties] == [("b", True), ("a", False)]
    assert (history(db.parent), history(db.parent, "b")) == (ROWS, ["tonight"])


def test_the_newest_whole_backup_is_the_one_restored(db):
    for xp in (1, 2):
        with stored(db.parent) as (store, _):
            store.save(party(xp=xp))
    for path in (db, db.parent / "backups" / "000003.db"):
        path.write_bytes(path.read_bytes()[:5000])
    with stored(db.parent) as (store, _):
        assert store.parties == (party(xp=1),)


def test_with_no_backup_the_box_starts_afresh_and_each_damaged_file_keeps_its_log(db):
    for number in ("000001", "000002"):
        shutil.rmtree(db.parent / "backups")
        db.write_bytes(b"")
        db.with_name("saves.db-wal").write_text(number)
        with stored(db.parent) as (store, told):
            assert (store.parties, told[0].brief) == ((), "Bad save: starting afresh")
            store.save(PARTY)
        assert (db.parent / "damaged" / number / "saves.db-wal").read_text() == number
    assert reopened(db.parent).parties == (PARTY,)


def test_a_crash_between_setting_aside_and_restoring_is_finished_by_the_next_start(db):
    db.unlink()
    with stored(db.parent) as (store, told):
        assert (store.parties, told[0].brief) == ((PARTY,), "Bad save: backup restored")


@pytest.mark.parametrize("crashed", [False, True])
def test_a_newer_save_is_left_untouched_and_play_goes_on(db, tmp_path_factory, crashed):
    folder = db.parent
    with closing(sqlite3.connect(db)) as newer:
        newer.execute("PRAGMA user_version = 99")
        if crashed:  # the new format is still only in the log
            folder = shutil.copytree(folder, tmp_path_factory.mktemp("copy") / "state")
    before = files(folder)
    with stored(folder) as (store, told):
        for now in range(20):
            store.save(party(xp=now), [now])
            store.poll(now)
    assert (store.parties, files(folder)) == ((), before)
    assert [(health.ok, health.brief) for health in told] == [(False, "Not saving: save is newer")]
    assert "format 99" in told[0].detail and "upgrade" in told[0].detail


def test_migrations_run_once_and_in_order(db, monkeypatch):
    later = ("CREATE TABLE trophies (name TEXT)", "INSERT INTO trophies VALUES ('spoon')")
    monkeypatch.setattr(database, "MIGRATIONS", database.MIGRATIONS + later)
    assert reopened(db.parent).parties == reopened(db.parent).parties == (PARTY,)
    with closing(sqlite3.connect(db)) as connection:
        assert connection.execute("SELECT * FROM trophies").fetchall() == [("spoon",)]
        assert connection.execute("PRAGMA user_version").fetchone() == (len(database.MIGRATIONS),)


def test_another_programs_database_is_not_taken_for_a_newer_save(db):
    run_sql(db, "PRAGMA application_id = 1; PRAGMA user_version = 40")
    with stored(db.parent) as (store, told):
        assert (store.parties, told[0].brief) == ((PARTY,), "Bad save: backup restored")
