"""How functions call each other, and how C calls them.

Numba's functions return a status (0, or -2 for None) and pass their result through a pointer.
"""

from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir
from numba.core import types

from wcsim.native.lowering import INT64
from wcsim.native.primitives import FAILED

_STATUS = ir.IntType(32)


def _numba_function(module: Any, name: str, compiled: Any) -> Any:
    signature = compiled.signature
    convention = compiled.target_context.call_conv
    shape = convention.get_function_type(signature.return_type, signature.args)
    return ir.Function(module, shape, name)


def _call(builder: Any, function: Any, arguments: Any) -> tuple[Any, Any]:
    """Its status and its result."""
    result, error = (builder.alloca(each.type.pointee) for each in function.args[:2])
    return builder.call(function, [result, error, *arguments]), builder.load(result)


def _begin(function: Any) -> Any:
    return ir.IRBuilder(function.append_basic_block())


def add_entry(whole: Any, name: str, compiled: Any) -> None:
    """The function under its plain name, callable from C."""
    module = ir.Module()
    inner = _numba_function(module, compiled.fndesc.llvm_func_name, compiled)
    entry = ir.Function(module, ir.FunctionType(INT64, inner.ftype.args[2:]), name)
    builder = _begin(entry)
    status, result = _call(builder, inner, entry.args)
    fine = builder.or_(*(builder.icmp_signed("==", status, _STATUS(each)) for each in (0, -2)))
    is_void = compiled.signature.return_type == types.none
    builder.ret(builder.select(fine, INT64(0) if is_void else result, INT64(FAILED)))
    whole.link_in(llvm.parse_assembly(str(module)))


def body_of(name: str) -> str:
    return f"{name}.body"


def add_direct_calls(whole: Any, functions: list[Any]) -> None:
    """For functions that cannot fail, and whose code has been linked as their `body_of`.

    Each gets a twin that returns its result in a register, and callers are led to that twin.
    """
    module = ir.Module()
    for compiled in functions:
        name, is_void = compiled.fndesc.llvm_func_name, compiled.signature.return_type == types.none
        body, called = (_numba_function(module, x, compiled) for x in (body_of(name), name))
        result_type = ir.VoidType() if is_void else body.ftype.args[0].pointee
        twin = ir.Function(module, ir.FunctionType(result_type, body.ftype.args[2:]), twin_of(name))
        builder = _begin(twin)
        result = _call(builder, body, twin.args)[1]
        builder.ret_void() if is_void else builder.ret(result)
        builder = _begin(called)
        result = builder.call(twin, called.args[2:])
        if not is_void:
            builder.store(result, called.args[0])
        builder.ret(_STATUS(0))
        called.attributes.add("alwaysinline")
        whole.get_function(body_of(name)).add_function_attribute("alwaysinline")
    whole.link_in(llvm.parse_assembly(str(module)))


def twin_of(name: str) -> str:
    return f"{name}.direct"
