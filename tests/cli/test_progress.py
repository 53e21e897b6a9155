import sys
from types import SimpleNamespace

import pyte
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


def test_a_terminal_gets_a_bar_that_is_erased(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(progress, "is_terminal", lambda stream: True)
    monkeypatch.setenv("TERM", "xterm")
    screen = pyte.Screen(80, 5)

    def shown():
        pyte.Stream(screen).feed(capsys.readouterr().err.replace("\n", "\r\n"))
        return [row.strip() for row in screen.display if row.strip()]

    with ProgressLine("[b]games") as line:
        line.update(0, 2)
        assert shown()[0].endswith("0/2 [b]games")
        line.say("This stays.")
        line.update(1, 2)
        assert "1/2 [b]games" in shown()[1]
    assert shown() == ["This stays."]
