"""The types of what users name."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from wcsim.scenario.model.limits import MAX_NAME_LENGTH
from wcsim.scenario.text.names import printable

# Tidied before its length is checked, so that a name of spaces counts as empty.
TIDY = BeforeValidator(lambda text: printable(text) if isinstance(text, str) else text)
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH), TIDY]
