"""Settings that a study varies, named by their keys."""

from collections.abc import Iterator
from contextlib import contextmanager

from wcsim.errors import InputError, Problem
from wcsim.option_names import option_name
from wcsim.scenario.model.limits import MONEY_STEP
from wcsim.scenario.text.catalog import SETTINGS

_MONEY_WORDS = ("price", "mortgage", "fee", "value")


def step_of(key: str) -> int:
    """For a canonical key: what a printed value is a multiple of."""
    if key in SETTINGS:
        return MONEY_STEP if SETTINGS[key].type.is_money else 1
    return MONEY_STEP if key.rpartition(".")[2].startswith(_MONEY_WORDS) else 1


@contextmanager
def blamed_on(name: str, text: str) -> Iterator[None]:
    """Errors name the option that the user gave, not the override that stands behind it."""
    try:
        yield
    except InputError as error:
        raise InputError(
            *(Problem(f"{option_name(name)} {text}", each.cause) for each in error.problems)
        ) from None
    except ValueError as error:
        raise InputError.at(f"{option_name(name)} {text}", str(error)) from None
