"""The library's defaults, for the options that mirror them."""

import inspect
from collections.abc import Callable
from typing import Any


def default_of(function: Callable[..., object], parameter: str) -> Any:
    return inspect.signature(function).parameters[parameter].default
