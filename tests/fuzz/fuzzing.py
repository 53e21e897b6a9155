"""Fuzz targets: quick and seeded, or for `PENTE_FUZZ_SECONDS` each with fresh randomness."""

import os
import time

from hypothesis import given, settings
from hypothesis import strategies as st

from pente_core import PenteError

_BATCH = 1000


def fuzz(*strategies, examples=100):
    """Use in place of `given`, on a function that takes one argument for each strategy and no fixtures."""

    def decorate(target):
        def test():
            seconds = float(os.environ.get("PENTE_FUZZ_SECONDS") or 0)
            limits = settings(max_examples=_BATCH if seconds else examples, derandomize=not seconds)
            run = limits(given(*strategies)(target))
            deadline = time.monotonic() + seconds
            run()
            while time.monotonic() < deadline:
                run()

        test.__name__, test.__doc__ = target.__name__, target.__doc__
        return test

    return decorate


def or_refusal(function, *arguments, **options):
    """The function's result, or None if it raised a PenteError with one printable line."""
    try:
        return function(*arguments, **options)
    except PenteError as error:
        message = str(error)
    assert message.isprintable()
    assert 0 < len(message) < 500
    return None


def soup(*words, max_size=30):
    """Text made of a format's own words, with a little of anything between them."""
    return st.lists(st.sampled_from(words) | st.text(max_size=3), max_size=max_size).map("".join)


@st.composite
def damaged(draw, samples):
    """A valid string or bytes from the strategy, with a few stretches replaced, dropped or repeated."""
    sample = draw(samples)
    noise = st.text(max_size=4) if isinstance(sample, str) else st.binary(max_size=4)
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(sample)))
        end = start + draw(st.integers(0, 8))
        sample = sample[:start] + draw(noise | st.just(sample[start:end] * 2)) + sample[end:]
    return sample
