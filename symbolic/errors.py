"""The errors that cross module boundaries."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input. The message names the cause and the fix."""


class Undefined(ArithmeticError):
    """A formula divides by zero, or leaves the domain of a log or a power."""


class Undecided(ArithmeticError):
    """An exact comparison could not be settled, so nothing may be concluded from it."""


def suggestion(name: str, known: Iterable[str]) -> str:
    """' Did you mean ...?' for the closest known name, or nothing."""
    by_lower_case = {candidate.lower(): candidate for candidate in known}
    close = get_close_matches(name.lower(), by_lower_case, n=1, cutoff=0.7)
    return f" Did you mean '{by_lower_case[close[0]]}'?" if close else ""
