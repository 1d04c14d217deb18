"""The command itself: bad input gives one line on standard error and exit status 2."""

import sys

import pytest

from device.cli.main import main


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    def command(*arguments):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["fungeon-device", *arguments])
        monkeypatch.setattr("device.cli.run.on_a_pi", lambda: False)
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code or 0, *capsys.readouterr()

    (tmp_path / "twice.toml").write_text("[buttons]\nhost = 5\n")
    return command


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((), "--simulate"),
        (("--demo",), "add --simulate"),
        (("--simulate", "--demo", "--game", "chess"), "fungeon, funguys"),
        (("--simulate", "--port", "99999"), "--port"),
        (("--simulat",), "--simulate"),
        (("--simulate", "--config", "twice.toml"), "twice.toml, line 2"),
        (("--config", "twice.toml", "quests", "list"), "twice.toml, line 2"),
        (("--simulate", "--camera", "nowhere"), "nowhere"),
        (("replay", "nowhere.jsonl"), "nowhere.jsonl"),
        (("replay",), "FILE"),
    ],
)
def test_a_refusal_is_one_line(command, arguments, words):
    status, out, err = command(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert words in err


def test_help_lists_every_command(command):
    status, out, _ = command("--help")
    assert status == 0
    assert all(
        name in out for name in ("read", "calibrate", "replay", "doctor", "quests", "party", "funguys")
    )
