"""Turns one call into a WebAssembly library: Numba types it, LLVM compiles it, wasm-ld links it."""

import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final

import numba
from llvmlite import binding as llvm
from llvmlite import ir

from nbgames.engine import webassembly
from nbgames.engine.native import unoptimised
from wasm.calls import Call

_TRIPLE: Final = "wasm32-unknown-emscripten"
#: Safari has had all of these since version 15.
_FEATURES: Final = "+bulk-memory,+mutable-globals,+nontrapping-fptoint,+sign-ext"
_MARK: Final = b"\x09generatedby `python -m wasm.build`, from nbgames' Python. Do not edit."
_INT, _WORD = ir.IntType(32), ir.IntType(64)
_RESULTS: Final = {
    numba.none: webassembly.NOTHING,
    numba.int64: webassembly.WHOLE,
    numba.float64: webassembly.REAL,
}


def library(name: str, call: Call, linker: str) -> bytes:
    """The module of this name."""
    entry, compiled, machine = webassembly.entry_of(name), unoptimised(*call), _machine()
    module = llvm.parse_assembly(compiled.library.get_llvm_str())
    door = llvm.parse_assembly(str(_door(entry, compiled)))
    for part in (module, door):
        part.triple, part.data_layout = _TRIPLE, str(machine.target_data)
    module.link_in(door)
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != entry:
            value.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = tuning.slp_vectorization = False
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    needs = [one.name for one in module.functions if one.is_declaration]
    if outside := [need for need in needs if not need.startswith("llvm.")]:
        raise ValueError(f"{name} calls {outside}, which a browser does not have.")
    with TemporaryDirectory() as folder:
        made, linked = Path(folder, "made.o"), Path(folder, "linked.wasm")
        made.write_bytes(machine.emit_object(module))
        options = ["--shared", "--experimental-pic", "--strip-all", f"--export={entry}"]
        subprocess.run([linker, *options, made, "-o", linked], check=True)
        return linked.read_bytes() + bytes([0, len(_MARK)]) + _MARK  # A custom section.


@cache
def _machine() -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    return llvm.Target.from_triple(_TRIPLE).create_target_machine(
        cpu="mvp", features=_FEATURES, opt=3, reloc="pic", codemodel="default"
    )


def _door(entry: str, compiled: Any) -> Any:
    """The function that Python calls, as `engine/webassembly.py` describes it."""
    module, signature = ir.Module(), compiled.signature
    kind = compiled.target_context.call_conv.get_function_type(
        signature.return_type, signature.args
    )
    inner = ir.Function(module, kind, compiled.fndesc.llvm_func_name)
    door = ir.Function(module, ir.FunctionType(_INT, [_WORD.as_pointer()]), entry)
    builder = ir.IRBuilder(door.append_basic_block())

    def word(index: int, pointer: Any) -> Any:
        return builder.bitcast(builder.gep(door.args[0], [_INT(index)]), pointer)

    result, error, *rest = kind.args
    given = [builder.load(word(index, one.as_pointer())) for index, one in enumerate(rest, 1)]
    status = builder.call(inner, [word(0, result), builder.alloca(error.pointee), *given])
    # Numba's status is 0, or -2 after `return None`.
    fine = builder.or_(*(builder.icmp_signed("==", status, _INT(code)) for code in (0, -2)))
    left = _INT(_RESULTS[signature.return_type])
    builder.ret(builder.select(fine, left, _INT(webassembly.FAILED)))
    return module
