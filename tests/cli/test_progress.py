import sys
from types import SimpleNamespace

import pytest

from pente_cli.reports import progress
from pente_cli.reports.progress import ProgressLine, clock_text


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def test_clock_text():
    assert [clock_text(seconds) for seconds in (0, 59.6, 245, 3723)] == ["0:00", "1:00", "4:05", "1:02:03"]


def test_a_log_gets_few_lines_and_earlier_work_does_not_count_towards_the_pace(clock, capsys):
    with ProgressLine("games") as line:
        line.update(50, 100)
        for done in range(51, 91):
            clock.now += 1
            line.update(done, 100, "note")
    assert capsys.readouterr() == ("", "51/100 games  0:49 left  note\n81/100 games  0:19 left  note\n")


def test_a_terminal_line_is_redrawn_and_erased(clock, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with ProgressLine("games") as line:
        line.update(0, 2)
        clock.now += 5
        line.update(1, 2)
    assert capsys.readouterr().err == "\r0/2 games\r1/2 games  0:05 left\r" + " " * 20 + "\r"


def test_an_echoed_ctrl_c_is_erased_with_the_line(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    line = ProgressLine("games")
    line.update(0, 2)
    with pytest.raises(KeyboardInterrupt), line:
        raise KeyboardInterrupt
    assert capsys.readouterr().err == "\r0/2 games\r" + " " * len("0/2 games^C") + "\r"
