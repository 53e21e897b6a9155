import asyncio
import contextlib
import io
import re

from hypothesis import strategies as st

from pente_core import Rules
from pente_core.arena import serve_gtp
from pente_core.arena.gtp_client import read_reply
from pente_core.arena.players import seat_of
from pente_core.arena.result import ForfeitError
from tests.fuzz.fuzzing import fuzz, or_refusal, soup

COMMANDS = """protocol_version name known_command list_commands boardsize clear_board komi play genmove reg_genmove undo
    time_settings time_left final_score showboard gogui-rules_board gogui-rules_legal_moves gogui-rules_final_result"""
ARGUMENTS = st.sampled_from(["b", "W", "black", "a1", "C3", "T19", "i2", "pass", "0", "5", "19", "-1", "9" * 5000])
COMMAND_LINES = st.builds(
    lambda *parts: " ".join([*parts[:2], *parts[2]]).encode(errors="replace"),
    st.sampled_from(["", "7"]),
    st.sampled_from(COMMANDS.split()),
    st.lists(ARGUMENTS | st.text(max_size=3), max_size=3),
)
WHOLE_ROUNDS = st.sampled_from([b"genmove b\ngenmove w", b"play b c3\nplay w c4", b"time_settings 1 1 1"])


class FirstFreePoint:
    def choose(self, board):
        return board.legal_moves()[0]


@fuzz(st.lists(COMMAND_LINES | WHOLE_ROUNDS | st.binary(max_size=20), max_size=40))
def test_any_gtp_input_gets_well_formed_replies(lines):
    replies = io.BytesIO()
    commands = io.BytesIO(b"\n".join([*lines, b"99 protocol_version"]))
    serve_gtp(commands, replies, player=FirstFreePoint(), rules=Rules(size=5))
    *answers, rest = replies.getvalue().decode("ascii").split("\n\n")
    assert rest == ""
    assert all(re.fullmatch(r"[=?][0-9]* [ -~\n]*", answer) for answer in answers)
    assert answers[-1] == "=99 2" or b"quit" in commands.getvalue().lower()


@fuzz(soup("=", "?", " ", "\n", "\r\n", "\n\n", "G7", "\x1b[2J", "12").map(str.encode) | st.binary())
def test_any_output_of_an_engine_is_a_reply_or_a_forfeit(output):
    async def reply():
        stream = asyncio.StreamReader()
        stream.feed_data(output)
        stream.feed_eof()
        return await read_reply(stream)

    with contextlib.suppress(EOFError):
        try:
            text = asyncio.run(reply())
        except ForfeitError as error:
            text = str(error)
        assert text.isprintable()


@fuzz(
    st.sampled_from(["level:", "engine:", "gtp:", ""]),
    soup("seconds=", "nodes=", "depth=", "threads=", "weights=", "1", "0.5", "nan", "e999", "9" * 5000, *",'\"\\ -"),
    examples=200,
)
def test_any_player_name_is_accepted_or_refused_in_one_line(kind, details):
    # Making a seat only checks the name, so no command is ever run.
    seat = or_refusal(seat_of, kind + details, 1.0)
    assert seat is None or 1 <= seat.threads <= 256
