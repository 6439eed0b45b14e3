"""LLVM's view of this computer, and loading object code into this process."""

import platform
import sys
from typing import Any

from llvmlite import binding as llvm

# Code that reaches its constants and functions by short offsets is faster. It must be loaded in
# one piece. Elsewhere LLVM's default for code made at run time stays.
IS_COMPACT = sys.platform == "linux" and platform.machine() == "x86_64"


def processor() -> tuple[str, str]:
    """This computer's processor model and features. Machine code is made for them."""
    try:
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        return "", ""


def target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    relocation = "static" if target.name.startswith("x86") else "default"
    relocation, model = ("pic", "small") if IS_COMPACT else (relocation, "jitdefault")
    return target.create_target_machine(
        *processor(), opt=3, reloc=relocation, codemodel=model, jit=True
    )


def load_object(code: bytes, names: list[str]) -> dict[str, int]:
    """The address of each named function."""
    machine = target_machine()
    loader = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine, IS_COMPACT or None)
    loader.add_object_file(llvm.ObjectFileRef.from_data(code))
    loader.finalize_object()
    addresses = {name: loader.get_function_address(name) for name in names}
    # Never freed: after Ctrl-C, threads may still be in this code while Python shuts down.
    loader.detach()
    return addresses
