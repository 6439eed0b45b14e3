"""Compiles entry functions to an object: `python -m wcsim.native.build OUT MODE MODULE NAME...`

Numba would optimise every function again inside each of its callers. Here it only translates,
and LLVM optimises the whole once. That needs Numba's global settings, hence a process of its own.
"""

import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from llvmlite import binding as llvm

from wcsim.native.machine import target_machine
from wcsim.native.primitives import FAILED

_C_LIBRARY = ("llvm.", "memcpy", "memset", "memmove")

# Numba's functions return a status (0, or -2 for None) and pass their result through a pointer.
_ENTRY = """
declare i32 @"{inner}"(ptr, ptr, {types})
define i64 @"{name}"({parameters}) {{
  %result = alloca i64
  %error = alloca ptr
  store i64 0, ptr %result
  %status = call i32 @"{inner}"(ptr %result, ptr %error, {parameters})
  %rest = icmp eq i32 %status, 0
  %none = icmp eq i32 %status, -2
  %fine = or i1 %rest, %none
  %value = load i64, ptr %result
  %answer = select i1 %fine, i64 %value, i64 {failed}
  ret i64 %answer
}}
"""


def _entry_module(name: str, compiled: Any) -> Any:
    """The function under its plain name, callable from C. It takes records only."""
    count = len(compiled.signature.args)
    wrapper = _ENTRY.format(
        name=name,
        inner=compiled.fndesc.llvm_func_name,
        types=", ".join(["ptr"] * count),
        parameters=", ".join(f"ptr %record{index}" for index in range(count)),
        failed=FAILED,
    )
    return llvm.parse_assembly(wrapper)


def build(module_name: str, names: list[str], checked: bool) -> bytes:
    os.environ.update(NUMBA_OPT="0", NUMBA_DISABLE_JIT="0", NUMBA_BOUNDSCHECK="0")
    from wcsim.native.lowering import Safety
    from wcsim.native.translate import Translator
    from wcsim.native.unlinked import link, stop_linking

    stop_linking()
    translator, source = Translator(Safety(checked)), import_module(module_name)
    entries = {name: translator.compiled(getattr(source, name)) for name in names}
    whole = link(compiled.library for compiled in entries.values())
    for name, compiled in entries.items():
        whole.link_in(_entry_module(name, compiled))
    for part in [*whole.functions, *whole.global_variables]:
        if not part.is_declaration and part.name not in names:
            part.linkage = "internal"
    for name in translator.seldom:
        # Being cold, a call does not make its caller's usual path save registers for it.
        for attribute in "noinline", "cold":
            whole.get_function(name).add_function_attribute(attribute)
    machine = target_machine()
    if machine.triple.startswith("x86"):
        # LLVM would turn selections in loops into jumps, but dice make those impossible to guess.
        llvm.set_option("wcsim", "-x86-cmov-converter=false")
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    # Our loops make a few passes each, so unrolled or vectorised they only fill the code cache.
    tuning.loop_unrolling = tuning.loop_vectorization = tuning.loop_interleaving = False
    # Calls cost more than code size here: most rules are a few lines, run a few times a turn.
    tuning.inlining_threshold = 4000
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(whole, passes)
    outside = [each.name for each in whole.functions if each.is_declaration]
    if missing := [name for name in outside if not name.startswith(_C_LIBRARY)]:
        raise RuntimeError(f"compiled code must stand alone, but needs {', '.join(missing)}")
    return bytes(machine.emit_object(whole))


if __name__ == "__main__":
    out, mode, module_name, *entries = sys.argv[1:]
    Path(out).write_bytes(build(module_name, entries, checked=mode == "checked"))
