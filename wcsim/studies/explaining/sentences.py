"""What the answers' sentences share."""

from collections.abc import Sequence

from wcsim.message import Message, linked


def listed(items: Sequence[Message], joint: str = "and") -> Message:
    """Such as: a, b and c."""
    if len(items) == 1:
        return items[0]
    return Message(f"list.{joint}", first=linked("explain.comma", items[:-1]), last=items[-1])
