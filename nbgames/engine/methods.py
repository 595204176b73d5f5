"""Lets compiled code call shared functions, and the plain methods of any `NamedTuple`.

Each is only ever inlined into its caller, so it is not optimised or turned into machine code on
its own, as Numba's `overload` would do. That halves the time to compile a game.
"""

from functools import cache
from types import FunctionType
from typing import Any

from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Flags, compile_extra
from numba.core.registry import cpu_target
from numba.core.typing.templates import (
    AbstractTemplate,
    AttributeTemplate,
    infer_getattr,
    infer_global,
    signature,
)
from numba.extending import lower_builtin

from nbgames.rules import kernel


def teach_shared() -> None:
    """Make known to Numba every function that has been marked `@shared` so far."""
    for function in kernel.SHARED:
        _teach(function)


@cache
def _teach(function: Any) -> None:
    infer_global(function, types.Function(_template(function)))


class _Fragment(JITCodeLibrary):  # type: ignore[misc]
    """Code that is only linked into other code."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


@cache
def fragment_of(function: Any, arguments: tuple[Any, ...]) -> Any:
    """A function, for arguments of these types, as code to link into other code."""
    flags = Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.forceinline = flags.no_rewrites = True
    flags.nrt, flags.error_model = False, "numpy"
    typing, target = cpu_target.typing_context, cpu_target.target_context
    library = _Fragment(target.codegen(), function.__name__)
    return compile_extra(typing, target, function, arguments, None, flags, {}, library)


@cache
def _template(function: Any) -> Any:
    """Numba's description of a call, with positional arguments, to a function or a method."""

    def lower(context: Any, builder: Any, sig: Any, values: Any) -> Any:
        fragment = fragment_of(function, sig.args)
        context.add_linking_libs([fragment.library])
        return context.call_internal(builder, fragment.fndesc, sig, values)

    class Call(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, arguments: Any, keywords: Any) -> Any:
            owner = [self.this] if hasattr(self, "this") else []
            given = tuple(map(types.unliteral, (*owner, *arguments)))
            if keywords or len(given) != function.__code__.co_argcount:
                return None
            result = fragment_of(function, given).signature.return_type
            return signature(result, *given[len(owner) :], recvr=given[0] if owner else None)

    lower_builtin(function, types.VarArg(types.Any))(lower)
    return Call


class _Methods(AttributeTemplate):  # type: ignore[misc]
    key = types.BaseNamedTuple

    def generic_resolve(self, owner: Any, name: str) -> Any:
        method = vars(owner.instance_class).get(name)
        if isinstance(method, FunctionType):
            return types.BoundFunction(_template(method), owner)
        return None


infer_getattr(_Methods)
