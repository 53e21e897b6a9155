import pytest
from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit.mouse_events import MouseButton, MouseEventType

from pente_cli.terminal.mouse import mouse_event


def is_left_press(event):
    return (event.event_type, event.button) == (MouseEventType.MOUSE_DOWN, MouseButton.LEFT)


def old_report(code, x, y):
    return (b"\x1b[M" + bytes(32 + number for number in (code, x, y))).decode("ascii", "surrogateescape")


@pytest.mark.parametrize(
    "report", [old_report, lambda *n: "\x1b[<{};{};{}M".format(*n), lambda code, x, y: f"\x1b[{code + 32};{x};{y}M"]
)
def test_every_code_of_every_encoding_is_read(report):
    events = {code: mouse_event(report(code, 120, 10)) for code in range(224)}
    assert {event.position for event in events.values()} == {(119, 9)}
    assert [code for code, event in events.items() if is_left_press(event)] == list(range(0, 32, 4))
    kinds = [events[code].event_type for code in (64, 65, 81, 35)]
    assert [kind.name for kind in kinds] == ["SCROLL_UP", "SCROLL_DOWN", "SCROLL_DOWN", "MOUSE_MOVE"]


@given(st.from_regex(r"\x1b\[<?([\d;]{0,3}|\d{5,9};1;1|1;1;1;1)[Mm]", fullmatch=True))
def test_a_report_that_makes_no_sense_is_ignored(report):
    assert mouse_event(report) is None
