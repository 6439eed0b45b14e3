"""Machine code that recurses without end would kill the process, so it watches its stack."""

# Numba's extension API has no types.
# mypy: disable-error-code="misc, untyped-decorator"

import ctypes
from types import FunctionType
from typing import Any

from llvmlite import ir as llvm
from numba.core import cgutils, ir, types
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.untyped_passes import IRProcessing
from numba.extending import intrinsic

from wcsim.native.lowering import INT64

# Half of a thread's stack on Windows, and room for many more calls than plain Python allows.
_STACK_BYTES = 1_000_000

# The key under which each thread keeps where its bot's stack began. It needs no GIL.
_KEY = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThread_tss_alloc", ctypes.pythonapi))()
if ctypes.pythonapi.PyThread_tss_create(ctypes.c_void_p(_KEY)) != 0:
    raise MemoryError


def _call_with_key(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    address = ctypes.cast(getattr(ctypes.pythonapi, name), ctypes.c_void_p).value
    kind = llvm.FunctionType(result, [INT64] * (1 + len(arguments)))
    function = builder.inttoptr(INT64(address), kind.as_pointer())
    return builder.call(function, [INT64(_KEY), *arguments])


def _stack_position(builder: Any) -> Any:
    return builder.ptrtoint(cgutils.alloca_once(builder, INT64), INT64)


@intrinsic
def note_stack(typing: Any) -> Any:
    """Call it before a bot that has a watched function."""

    def generate(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
        _call_with_key(builder, "PyThread_tss_set", llvm.IntType(32), _stack_position(builder))
        return context.get_dummy_value()

    return types.none(), generate


@intrinsic
def _check_stack(typing: Any) -> Any:
    def generate(context: Any, builder: Any, sig: Any, arguments: Any) -> Any:
        start = _call_with_key(builder, "PyThread_tss_get", INT64)
        used = builder.sub(start, _stack_position(builder))
        with builder.if_then(builder.icmp_signed(">", used, INT64(_STACK_BYTES)), likely=False):
            context.call_conv.return_user_exc(builder, RecursionError, ())
        return context.get_dummy_value()

    return types.none(), generate


def watch(function: FunctionType) -> None:
    """Under `WatchingCompiler`, it then checks the stack whenever it is called."""
    vars(function)["wcsim_watched"] = True


@register_pass(mutates_CFG=False, analysis_only=False)
class _AddCheck(FunctionPass):
    _name = "wcsim_add_stack_check"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        if "wcsim_watched" not in vars(state.func_id.func):
            return False
        first = state.func_ir.blocks[min(state.func_ir.blocks)]
        place = first.loc
        check, result = (first.scope.redefine(name, place) for name in ("$check", "$checked"))
        first.insert_before_terminator(
            ir.Assign(ir.Global("check_stack", _check_stack, place), check, place)
        )
        first.insert_before_terminator(ir.Assign(ir.Expr.call(check, (), (), place), result, place))
        # Before all else, since the first block may hold the recursive call.
        first.body[:-1] = [*first.body[-3:-1], *first.body[:-3]]
        return True


class WatchingCompiler(CompilerBase):
    def define_pipelines(self) -> list[Any]:
        passes = DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(_AddCheck, IRProcessing)
        passes.finalize()
        return [passes]
