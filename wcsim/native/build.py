"""Compiles entry functions to an object: `python -m wcsim.native.build OUT MODE MODULE NAME...`

Numba would optimise every function again inside each of its callers. Here it only translates,
and LLVM optimises the whole once. That needs Numba's global settings, hence a process of its own.
"""

import gc
import os
import sys
from importlib import import_module
from pathlib import Path

from llvmlite import binding as llvm

from wcsim.native.machine import IS_COMPACT, target_machine

_C_LIBRARY = ("llvm.", "memcpy", "memset", "memmove")
_OPTIONS = (
    # Most rules are a few lines, run a few times a turn. The tuning option for this has no effect.
    "-inline-threshold=800",
    # A loop of a fixed length is written out, and then often becomes vector code. The others make
    # a few passes each, so unrolled or vectorised they would only fill the code cache.
    "-unroll-threshold=800",
    *("-unroll-runtime=false", "-unroll-allow-partial=false", "-unroll-allow-peeling=false"),
    # Where the source has `&` or `|` for `and` or `or`, it wants one jump and not several.
    "-jump-is-expensive=true",
    # A few needless steps cost less than a jump that is guessed wrong.
    *("-two-entry-phi-node-folding-threshold=12", "-phi-node-folding-threshold=8"),
    # Packing numbers into a vector pays only if it saves a good deal.
    "-slp-threshold=8",
)
# LLVM would turn selections in loops into jumps, but dice make those impossible to guess.
_X86_OPTIONS = ("-x86-cmov-converter=false",)

# llvmlite reserves no room for the stubs through which `memcpy` would otherwise be called.
_NO_STUBS = """
!llvm.module.flags = !{!0}
!0 = !{i32 7, !"RtLibUseGOT", i32 1}
"""


def build(module_name: str, names: list[str], checked: bool) -> bytes:
    os.environ.update(NUMBA_OPT="0", NUMBA_DISABLE_JIT="0", NUMBA_BOUNDSCHECK="0")
    from wcsim.native.calling import add_direct_calls, add_entry, body_of, twin_of
    from wcsim.native.lowering import Safety
    from wcsim.native.translate import Translator
    from wcsim.native.unlinked import link, stop_linking

    stop_linking()
    translator, source = Translator(Safety(checked)), import_module(module_name)
    entries = {name: translator.compiled(getattr(source, name)) for name in names}
    functions = translator.functions
    direct = {} if checked else {name: body_of(name) for name in functions}
    whole = link((compiled.library for compiled in entries.values()), direct)
    add_direct_calls(whole, [functions[name] for name in direct])
    for name, compiled in entries.items():
        add_entry(whole, name, compiled)
    for part in [*whole.functions, *whole.global_variables]:
        if not part.is_declaration and part.name not in names:
            part.linkage = "internal"
    for name, attributes in translator.attributes.items():
        for attribute in attributes:
            whole.get_function(name if checked else twin_of(name)).add_function_attribute(attribute)
    if IS_COMPACT:
        whole.link_in(llvm.parse_assembly(_NO_STUBS))
    machine = target_machine()
    for option in _OPTIONS + _X86_OPTIONS * machine.triple.startswith("x86"):
        llvm.set_option("wcsim", option)
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_unrolling = tuning.slp_vectorization = True
    tuning.loop_vectorization = tuning.loop_interleaving = False
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(whole, passes)
    outside = [each.name for each in whole.functions if each.is_declaration]
    if missing := [name for name in outside if not name.startswith(_C_LIBRARY)]:
        raise RuntimeError(f"compiled code must stand alone, but needs {', '.join(missing)}")
    return bytes(machine.emit_object(whole))


if __name__ == "__main__":
    gc.disable()  # nearly all that Numba makes lives until the end
    out, mode, module_name, *entries = sys.argv[1:]
    Path(out).write_bytes(build(module_name, entries, checked=mode == "checked"))
