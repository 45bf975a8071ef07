"""numba's compiler, less the work that kernels do not need. All use of its internals is here and
in `dense`.

Left to itself, numba optimises each function three times and makes machine code of it, and does
all that again inside every caller. Here a helper stays a fragment of LLVM code, and a kernel is
optimised once, with its helpers inlined. numba's own cache goes by the age of one source file, and
loads the whole compiler to read a kernel back, so `jit` keeps the machine code instead.
"""

import functools
import inspect
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult, Flags, compile_extra
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher, cpu_target
from numba.core.serialize import dumps
from numba.extending import lower_builtin, type_callable

Function = TypeVar("Function", bound=Callable[..., Any])
Types = tuple[Any, ...]

# No kernel allocates, so none needs numba's reference counts, which are slow to compile and run.
_OPTIONS = {"nopython": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
# For closures, for array expressions, and for marking where references are dropped.
_NEEDLESS_PASSES = {"inline_closure_likes", "nopython_rewrites", "ir_legalization"}


def helper(function: Function) -> Function:
    """A function that kernels call. It has no default arguments."""

    @functools.cache
    def fragment_for(arguments: Types) -> Any:
        return _compile(function, arguments, no_compile=True, forceinline=True)

    @functools.wraps(function)
    def signature_for(*positional: Any, **named: Any) -> Any:
        arguments = inspect.signature(function).bind(*positional, **named).args
        return fragment_for(tuple(map(types.unliteral, arguments))).signature

    def call(context: Any, code: Any, signature: Any, arguments: Any) -> Any:
        fragment = fragment_for(signature.args)
        context.add_linking_libs([fragment.library])
        return context.call_internal(code, fragment.fndesc, signature, arguments)

    type_callable(function)(lambda _: signature_for)
    lower_builtin(function, types.VarArg(types.Any))(call)
    return function


def processor() -> str:
    """What machine code is made for."""
    return str(cpu_target.target_context.codegen().magic_tuple())


def machine_code(function: Callable[..., Any], arguments: Types) -> bytes:
    with global_compiler_lock, _remembering_types():
        return bytes(dumps(_compile(function, arguments, release_gil=True)._reduce()))


def linked(function: Function, code: bytes) -> Function:
    """`function` as its `machine_code` runs it. Arguments of other types are refused."""
    with global_compiler_lock:
        dispatcher = CPUDispatcher(function)
        compiled = CompileResult._rebuild(cpu_target.target_context, *pickle.loads(code))
        dispatcher.add_overload(compiled)
        dispatcher.disable_compile()
    return dispatcher  # type: ignore[no-any-return]


def _compile(function: Callable[..., Any], arguments: Types, **settings: bool) -> Any:
    flags = cpu_target.options.parse_as_flags(Flags(), _OPTIONS)
    for name, value in settings.items():
        setattr(flags, name, value)
    flags.no_cpython_wrapper = flags.no_compile
    typing, target = cpu_target.typing_context, cpu_target.target_context
    library = (_Fragment if flags.no_compile else _Whole)(target.codegen(), function.__name__)
    library.enable_object_caching()
    return compile_extra(typing, target, function, arguments, None, flags, {}, library, _Lean)


@contextmanager
def _remembering_types() -> Iterator[None]:
    """numba tries dozens of candidates each time that it meets `int + int`, and it meets each
    operator several times."""
    look_up, known = types.Function.get_call_type, {}

    def recall(function: Any, context: Any, arguments: Types, keywords: Any) -> Any:
        key = id(function), function, tuple(arguments), tuple(dict(keywords).items())
        if key not in known:
            known[key] = look_up(function, context, arguments, keywords)
        return known[key]

    types.Function.get_call_type = recall
    try:
        yield
    finally:
        del types.Function.get_call_type  # it is inherited


class _Lean(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [it for it in pipeline.passes if it[0].name() not in _NEEDLESS_PASSES]
        pipeline.finalize()
        return [pipeline]


class _Whole(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._final_module.data_layout

    def _optimize_final_module(self) -> None:
        passes, builder = self.codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _Fragment(_Whole):
    def finalize(self) -> None:
        for library in dict.fromkeys(self._linking_libraries):
            self._final_module.link_in(library._get_module_for_linking(), preserve=True)
        self._finalized = True
