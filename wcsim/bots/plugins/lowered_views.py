"""The records as a compiled bot sees them. Each rule of `views` has its twin here."""

# Numba's extension API has no types.
# mypy: disable-error-code="misc, untyped-decorator, name-defined, attr-defined"

import ctypes
import operator
from functools import partial
from typing import Any

from numba.core import cgutils, errors, types
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import (
    box,
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    overload,
    register_model,
)

from wcsim.bots.plugins.documented import (
    LENGTHS,
    MEMORY,
    OPTIONS,
    READ_ONLY,
    no_such_field,
    readable_fields,
)
from wcsim.bots.plugins.views import view_of
from wcsim.engine.state.game import Stream
from wcsim.native.lowering import INT64, Safety, View, value_type

# The engine's views below ours. The checks are made here, against the length in use.
_PLAIN = Safety(checked=False)
# Around our own words, to find them again in Numba's long messages.
OPENS, CLOSES = "<<wcsim:", ":wcsim>>"
_printed: list[Any] = []  # the structures that compiled code may print, by number


def _refusal(cause: str) -> Exception:
    error: Exception = errors.TypingError(f"{OPENS}{cause}{CLOSES}")
    return error


class RecordType(types.Type):
    def __init__(self, ctype: Any) -> None:
        self.ctype, self.view = ctype, View(ctype, _PLAIN)
        super().__init__(f"{ctype.__name__} record")

    @property
    def key(self) -> Any:
        return self.ctype


class RowType(types.IterableType):
    """An array and the length in use. The options of a range count up from `low` instead."""

    def __init__(self, ctype: Any, field: tuple[str, str]) -> None:
        self.ctype, self.field, self.view = ctype, field, View(ctype, _PLAIN)
        self.item = _guarded(value_type(ctype._type_, _PLAIN), (field[0], f"{field[1]}[]"))
        super().__init__(".".join(field))

    @property
    def key(self) -> Any:
        return self.ctype, self.field

    @property
    def iterator_type(self) -> Any:
        return RowIterator(self)


class RowIterator(types.SimpleIteratorType):
    def __init__(self, row: RowType) -> None:
        self.row = row
        super().__init__(f"iter({row})", row.item)


register_model(RecordType)(models.OpaqueModel)


@register_model(RowType)
class _RowModel(models.StructModel):
    def __init__(self, manager: Any, row: RowType) -> None:
        numbers = [("length", types.int64), ("is_range", types.boolean), ("low", types.int64)]
        super().__init__(manager, row, [("items", types.voidptr), *numbers])


@register_model(RowIterator)
class _IteratorModel(models.StructModel):
    def __init__(self, manager: Any, iterator: RowIterator) -> None:
        members = [("row", iterator.row), ("index", types.EphemeralPointer(types.int64))]
        super().__init__(manager, iterator, members)


def _guarded(plain: Any, field: tuple[str, str]) -> Any:
    if not isinstance(plain, View):
        return plain
    is_array = issubclass(plain.ctype, ctypes.Array)
    return RowType(plain.ctype, field) if is_array else RecordType(plain.ctype)


def _field_type(record: RecordType, name: str) -> Any:
    structure = record.ctype
    if name not in readable_fields(structure):
        raise _refusal(no_such_field(structure, name))
    ctype = structure._references_.get(name) or dict(structure._fields_)[name]
    return _guarded(value_type(ctype, _PLAIN), (structure.__name__, name))


def _whole_row(context: Any, builder: Any, row: RowType, items: Any) -> Any:
    made = cgutils.create_struct_proxy(row)(context, builder)
    made.items, made.length = items, INT64(row.ctype._length_)
    return made


@infer_getattr
class _FieldTyping(AttributeTemplate):
    key = RecordType

    def generic_resolve(self, record: RecordType, name: str) -> Any:
        return _field_type(record, name)


@lower_getattr_generic(RecordType)
def _get_field(context: Any, builder: Any, record: RecordType, base: Any, name: str) -> Any:
    def read(field: str) -> Any:
        return context.get_getattr(record.view, field)(context, builder, record.view, base, field)

    result = _field_type(record, name)
    if not isinstance(result, RowType):
        return read(name)
    row = _whole_row(context, builder, result, read(name))
    if result.field in LENGTHS:
        counter, extra = LENGTHS[result.field]
        row.length = builder.add(read(counter), INT64(extra))
    if result.field == OPTIONS:
        row.is_range, row.low = read("is_range"), read("low")
    return row._getvalue()


@lower_setattr_generic(RecordType)
def _set_field(context: Any, builder: Any, sig: Any, arguments: Any, name: str) -> None:
    record, given = sig.args
    if record.ctype is not Stream:
        raise _refusal(READ_ONLY)
    context.get_setattr(name, types.none(record.view, given))(builder, arguments)


def _item(context: Any, builder: Any, kind: RowType, row: Any, index: Any) -> Any:
    """For an index that is known to be in use."""
    stored = value_type(kind.ctype._type_, _PLAIN)
    get = context.get_function(operator.getitem, stored(kind.view, types.int64))
    if kind.field == OPTIONS:
        listed = get(builder, [row.items, builder.select(row.is_range, INT64(0), index)])
        return builder.select(row.is_range, builder.add(row.low, index), listed)
    item = get(builder, [row.items, index])
    if isinstance(kind.item, RowType):
        return _whole_row(context, builder, kind.item, item)._getvalue()
    return item


def _checked_row(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    row = context.make_helper(builder, sig.args[0], arguments[0])
    with builder.if_then(builder.icmp_unsigned(">=", arguments[1], row.length), likely=False):
        context.call_conv.return_user_exc(builder, IndexError, ())
    return row


@intrinsic
def _read(typing: Any, kind: RowType, index: Any) -> Any:
    def generate(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
        row = _checked_row(context, builder, sig, arguments)
        return _item(context, builder, kind, row, arguments[1])

    return kind.item(kind, types.int64), generate


@intrinsic
def _write(typing: Any, kind: RowType, index: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
        row = _checked_row(context, builder, sig, arguments)
        put = context.get_function(operator.setitem, types.none(kind.view, *sig.args[1:]))
        return put(builder, [row.items, *arguments[1:]])

    return types.none(kind, types.int64, kind.item), generate


@intrinsic
def _length(typing: Any, kind: RowType) -> Any:
    def generate(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
        return context.make_helper(builder, kind, arguments[0]).length

    return types.int64(kind), generate


def _check_index(index: Any) -> None:
    if not isinstance(index, types.Integer | types.Boolean):
        raise _refusal(f"an index must be a whole number, not {index}")


@overload(operator.getitem)
def _get_item(row, index):  # type: ignore[no-untyped-def]
    if not isinstance(row, RowType):
        return None
    _check_index(index)
    return lambda row, index: _read(row, index)


@overload(operator.setitem)
def _set_item(row, index, value):  # type: ignore[no-untyped-def]
    if not isinstance(row, RowType):
        return None
    if row.field != MEMORY:
        raise _refusal(READ_ONLY)
    _check_index(index)
    return lambda row, index, value: _write(row, index, value)


@overload(len)
def _len(row):  # type: ignore[no-untyped-def]
    return (lambda row: _length(row)) if isinstance(row, RowType) else None


@overload(bool)
def _has_items(row):  # type: ignore[no-untyped-def]
    return (lambda row: _length(row) > 0) if isinstance(row, RowType) else None


@overload(operator.contains)
def _contains(row, value):  # type: ignore[no-untyped-def]
    def search(row, value):  # type: ignore[no-untyped-def]
        for item in row:  # noqa: SIM110 - Numba has no generator expressions
            if item == value:
                return True
        return False

    return search if isinstance(row, RowType) else None


@lower_builtin("getiter", RowType)
def _iterate(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
    iterator = context.make_helper(builder, sig.return_type)
    iterator.row, iterator.index = arguments[0], cgutils.alloca_once_value(builder, INT64(0))
    return iterator._getvalue()


@lower_builtin("iternext", RowIterator)
@iternext_impl(RefType.UNTRACKED)
def _next(context: Any, builder: Any, sig: Any, arguments: Any, result: Any) -> None:
    kind, iterator = sig.args[0].row, context.make_helper(builder, sig.args[0], arguments[0])
    row, index = context.make_helper(builder, kind, iterator.row), builder.load(iterator.index)
    is_valid = builder.icmp_signed("<", index, row.length)
    result.set_valid(is_valid)
    with builder.if_then(is_valid):
        result.yield_(_item(context, builder, kind, row, index))
        builder.store(builder.add(index, INT64(1)), iterator.index)


def _record_text(structure: int, address: int) -> str:
    return repr(view_of(_printed[structure].from_address(address)))


@box(RecordType)
def _box_record(record: RecordType, pointer: Any, boxing: Any) -> Any:
    """Only `print` takes a record out of compiled code."""
    _printed.append(record.ctype)
    python = boxing.pyapi
    show = python.unserialize(python.serialize_object(partial(_record_text, len(_printed) - 1)))
    address = python.long_from_longlong(boxing.builder.ptrtoint(pointer, INT64))
    text = python.call_function_objargs(show, [address])
    python.decref(address)
    python.decref(show)
    return text


@box(RowType)
def _box_row(kind: RowType, value: Any, boxing: Any) -> Any:
    context, builder, python = boxing.context, boxing.builder, boxing.pyapi
    row = context.make_helper(builder, kind, value)
    items = python.list_new(row.length)
    with cgutils.for_range(builder, row.length) as loop:
        item = _item(context, builder, kind, row, loop.index)
        python.list_setitem(items, loop.index, boxing.box(kind.item, item))
    return items


@intrinsic
def as_answer(typing: Any, given: Any) -> Any:
    """One type for a number, a truth value and None, whichever of them a bot can return."""
    answer = types.Optional(types.int64)

    def generate(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
        return context.cast(builder, arguments[0], given, answer)

    return answer(given), generate


def seen_as(structure: Any) -> Any:
    """A compiled function that turns the engine's record into the bot's view of it."""

    @intrinsic
    def guard(typing: Any, view: View) -> Any:
        return RecordType(structure)(view), lambda context, builder, sig, arguments: arguments[0]

    return guard
