"""Stops Numba at a function's own LLVM module.

Left alone, it links a copy of all that a function calls into it, and makes machine code of that,
for every function. Nothing here runs that code, and the work grows with the square of the rules.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

from llvmlite import binding as llvm
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target


class _Unlinked(JITCodeLibrary):  # type: ignore[misc]
    def finalize(self) -> None:
        self._finalized = True

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def get_pointer_to_function(self, name: str) -> int:
        return 0


def stop_linking() -> None:
    """Afterwards, nothing that Numba compiles in this process can be called."""
    cpu_target.target_context.refresh()
    codegen = cpu_target.target_context.codegen()
    codegen._library_class = _Unlinked
    codegen.set_env = lambda name, environment: None
    _remember_signatures(cpu_target.typing_context)


def _remember_signatures(typing: Any) -> None:
    """Numba would work out anew, for each `a + b`, what adding two integers gives."""
    resolve = typing.resolve_function_type
    remembered = cache(lambda function, arguments: resolve(function, arguments, {}))
    typing.resolve_function_type = lambda function, arguments, named: (
        resolve(function, arguments, named) if named else remembered(function, tuple(arguments))
    )


def link(libraries: Iterable[Any], renamed: dict[str, str]) -> Any:
    """One module with these and all that they call, each once. Calls keep the old names."""
    found = list(libraries)
    for library in found:
        found += [each for each in dict.fromkeys(library._linking_libraries) if each not in found]
    whole = None
    for library in found:
        module = llvm.parse_bitcode(library._final_module.as_bitcode())
        for part in [*module.functions, *module.global_variables]:
            if not part.is_declaration and part.linkage.name not in ("internal", "private"):
                part.linkage = "weak_odr"
                part.name = renamed.get(part.name, part.name)
        if whole is None:
            whole = module
        else:
            whole.link_in(module)
    return whole
