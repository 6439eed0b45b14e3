"""Stops Numba at a function's own LLVM module.

Left alone, it links a copy of all that a function calls into it, and makes machine code of that,
for every function. Nothing here runs that code, and the work grows with the square of the rules.
"""

from collections.abc import Iterable
from typing import Any

from llvmlite import binding as llvm
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target


class _Unlinked(JITCodeLibrary):  # type: ignore[misc]
    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


def stop_linking() -> None:
    """Afterwards, nothing that Numba compiles in this process can be called."""
    cpu_target.target_context.refresh()
    codegen = cpu_target.target_context.codegen()
    codegen._library_class = _Unlinked
    codegen.set_env = lambda name, environment: None


def link(libraries: Iterable[Any]) -> Any:
    """One module with these and all that they call, each once."""
    found = list(libraries)
    for library in found:
        found += [each for each in dict.fromkeys(library._linking_libraries) if each not in found]
    whole = None
    for library in found:
        module = llvm.parse_bitcode(library._final_module.as_bitcode())
        for part in [*module.functions, *module.global_variables]:
            if not part.is_declaration and part.linkage.name not in ("internal", "private"):
                part.linkage = "weak_odr"
        if whole is None:
            whole = module
        else:
            whole.link_in(module)
    return whole
