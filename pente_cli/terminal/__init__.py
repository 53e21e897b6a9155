"""The two ways to draw a session and read the player: a clickable screen, and plain lines."""

import sys
from collections.abc import Callable

import click

from pente_cli import streams
from pente_cli.i18n import N_, has_symbols
from pente_cli.render import Look, wants_colour
from pente_cli.sessions.driver import Driver
from pente_cli.sessions.session import Session
from pente_cli.terminal.plain import run_plain

plain_option = click.option("--plain", is_flag=True, help=N_("Print each board as lines of text, with no mouse."))


def run_session(make_session: Callable[[Look], Session], *, plain: bool) -> None:
    """Play until the session is over, the player quits or the input ends."""
    is_terminal = at_a_terminal()
    if plain or not is_terminal or not wants_colour():
        look = Look(is_terminal)
        run: Callable[[Driver, Look], None] = run_plain
    else:
        from pente_cli.terminal.clickable import run_clickable  # Only this screen loads prompt_toolkit.

        look, run = Look(is_terminal=True, has_mouse=True, has_round_stones=has_symbols()), run_clickable
    driver = Driver(make_session(look))
    try:
        run(driver, look)
    finally:
        driver.rest()


def at_a_terminal() -> bool:
    return streams.is_terminal(sys.stdin) and streams.is_terminal(sys.stdout)
