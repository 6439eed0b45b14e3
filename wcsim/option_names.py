"""Names an option in a message, as the user of the present front end would give it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# From an option's name in Python, and its value or None, to the words for it.
Naming = Callable[[str, object], str]


def _as_argument(name: str, value: object) -> str:
    if name == "table":
        # No argument: a function returns all its tables.
        return f"result[{value!r}]"
    return name if value is None else f"{name}={value!r}"


_naming = ContextVar[Naming]("naming", default=_as_argument)


def option_name(name: str, value: object = None) -> str:
    """`option_name("max_cards")`, or with a value to suggest, `option_name("force", True)`.

    Call it when the message is made, never at import: the front end is not known until then.
    """
    return _naming.get()(name, value)


@contextmanager
def options_named(naming: Naming) -> Iterator[None]:
    """For a front end other than Python. It holds for this thread and its pools."""
    token = _naming.set(naming)
    try:
        yield
    finally:
        _naming.reset(token)
