"""Fixed-shape records, declared once as annotated classes.

`@record` turns the class into a ctypes structure, so Python and machine code share its memory,
while editors and mypy keep reading the annotations. An array gives its sizes after its type:
`Annotated[list[list[int]], 6, 3]`. `Annotated[Other, REF]` points to a record kept elsewhere.
A record that extends another begins with that one's fields, and can stand in for it.
"""

import ctypes
import inspect
import mmap
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

T = TypeVar("T")

# A plain `int` field has 32 bits, and a plain `float` 64.
Big = Annotated[int, ctypes.c_int64]
Small = Annotated[int, ctypes.c_int8]
Single = Annotated[float, ctypes.c_float]
REF = "ref"

_WIDTHS = (ctypes.c_int64, ctypes.c_int8, ctypes.c_float)


def record(declared: type[T]) -> type[T]:
    return cast("type[T]", structure_of(cast(type, declared)))


@cache
def structure_of(declared: type) -> Any:
    """The ctypes structure with the fields that the class itself annotates."""
    if "_fields_" in vars(declared):
        return declared
    hints = get_type_hints(declared, localns={declared.__name__: declared}, include_extras=True)
    fields = list(getattr(declared, "_fields_", ()))
    references = dict(getattr(declared, "_references_", ()))
    for name in inspect.get_annotations(declared):
        if REF in getattr(hints[name], "__metadata__", ()):
            references[name] = get_args(hints[name])[0]
            fields.append((f"{name}_address", ctypes.c_int64))
        else:
            fields.append((name, ctype_of(hints[name])))
    namespace = {name: _reference(name, target) for name, target in references.items()}
    about = {"__doc__": declared.__doc__, "__module__": declared.__module__, "__slots__": ()}
    layout = {"_fields_": fields, "_references_": references, "_extends_": declared.__base__}
    return type(declared.__name__, (ctypes.Structure,), {**namespace, **about, **layout})


def ctype_of(hint: Any) -> Any:
    if get_origin(hint) is Annotated:
        base, *marks = get_args(hint)
        if get_origin(base) is list:
            return _array_of(base, marks)
        return marks[0] if marks[0] in _WIDTHS else ctype_of(base)
    if hint is bool:
        return ctypes.c_bool
    if hint is float:
        return ctypes.c_double
    return ctypes.c_int32 if issubclass(hint, int) else structure_of(hint)


def _array_of(hint: Any, sizes: list[int]) -> Any:
    if not sizes:
        return ctype_of(hint)
    return _array_of(get_args(hint)[0], sizes[1:]) * sizes[0]


def _reference(name: str, target: type) -> property:
    """Whoever sets a reference must keep its target alive."""
    field = f"{name}_address"

    def follow(holder: Any) -> Any:
        return structure_of(target).from_address(getattr(holder, field))

    def point(holder: Any, value: Any) -> None:
        setattr(holder, field, ctypes.addressof(value))

    return property(follow, point)


def address_of(instance: Any) -> int:
    return ctypes.addressof(instance)


@cache
def dtype_of(declared: type) -> np.dtype[np.void]:
    return cast("np.dtype[np.void]", np.dtype(structure_of(declared)))


def as_array(field: Any) -> Any:
    """A NumPy view of an array field."""
    return np.ctypeslib.as_array(field)


def as_record(instance: Any) -> Any:
    """A NumPy view of a whole record."""
    return np.frombuffer(instance, dtype_of(instance.__class__))[0]


def aligned(declared: type[T]) -> T:
    """A new record on pages of its own, so that no vector straddles two cache lines.

    They also go back to the system when it is freed. Each thread's heap would keep them.
    """
    pages = mmap.mmap(-1, size_of(declared), access=mmap.ACCESS_COPY)
    return cast(T, structure_of(cast(type, declared)).from_buffer(pages))


def record_at(declared: type[T], address: int) -> T:
    return cast(T, structure_of(cast(type, declared)).from_address(address))


def size_of(declared: type) -> int:
    return ctypes.sizeof(structure_of(declared))
