"""`@kernel`: a function that numba compiles once, keeps on disk, and runs without the GIL.

Like `matrix/kernels`, this builds on numba's internals. It stands apart because the tokenizer,
which lies below the matrices, has kernels too.
"""

from collections.abc import Callable
from typing import Any

from numba import njit
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys


class _QuickCache(FunctionCache):
    """Loads a compiled kernel without first setting up the compiler.

    numba's own cache does set it up, which imports over a hundred modules and takes longer than
    all else in a short command. If the kernel is not on disk, the compiler sets itself up as usual.
    """

    allocates = False

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        """Code that was compiled for the runtime would crash if it were loaded without it."""
        return *super()._index_key(signature, codegen), self.allocates

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        if self.allocates:
            rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, target_context)


def kernel(*, allocates: bool = False, **options: Any) -> Callable[[Callable[..., Any]], Any]:
    """Like `numba.njit(nogil=True, cache=True, **options)`, but quicker to load.

    A kernel is given its arrays, and may make new ones only if it `allocates`. That needs numba's
    runtime, which is slow to compile and to load, so the kernels of `train` do without it.
    """

    def compile_on_first_call(function: Callable[..., Any]) -> Any:
        compiled = njit(nogil=True, _nrt=allocates, **options)(function)
        compiled._cache = _QuickCache(function)
        compiled._cache.allocates = allocates
        return compiled

    return compile_on_first_call
