"""How kernels are compiled, and where the machine code is kept."""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite.binding
import numba
from numba.core.caching import FunctionCache, UserWideCacheLocator
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])
_config: Any = numba.config
_extending: Any = numba.extending


@cache
def _fingerprint(module: Path) -> str:
    """A hash of a kernel module and of the sibling modules that it imports."""
    source = module.read_text(encoding="utf-8")
    siblings = re.findall(r"^from \.(\w+) import", source, re.MULTILINE)
    hashes = "".join(_fingerprint(module.with_stem(name)) for name in siblings)
    return hashlib.sha256((source + hashes).encode()).hexdigest()[:16]


class SourceHashLocator(UserWideCacheLocator):
    """Numba checks its cache against a function's own file only, and so misses an edited callee."""

    def get_cache_path(self) -> str:
        root = _config.CACHE_DIR or Path(self._cache_path).parent
        module = Path(self._py_file)
        return str(Path(root, "cartlens", f"{module.stem}-{_fingerprint(module)}"))

    def ensure_cache_path(self) -> None:
        """Numba would insist on writing here, but an image has a full cache on a read-only disk."""


class ForgivingCache(FunctionCache):
    """A cache that cannot be saved costs time at the next start, and nothing else."""

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            Path(self.cache_path).mkdir(parents=True, exist_ok=True)
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]


_config.CACHE_LOCATOR_CLASSES = f"{__name__}.SourceHashLocator"
# Most loops run a few times, over a small node. Unrolled, each would have more branches to guess.
llvmlite.binding.set_option("cartlens", "--unroll-runtime=false")


def _compiled(decorator: Any, **options: Any) -> Callable[[Function], Function]:
    return cast("Callable[[Function], Function]", decorator(error_model="numpy", **options))


def kernel(function: Function, allocates: bool = True) -> Function:
    """Called from Python. It releases the GIL."""
    options = {"nogil": True, "no_cfunc_wrapper": True, "_nrt": allocates}
    compiled: Any = _compiled(numba.njit, **options)(function)
    compiled._cache = ForgivingCache(function)  # type: ignore[no-untyped-call]
    return cast("Function", compiled)


# Reference counts on arrays would cost more than the search of a small node, so they are off
# (`_nrt`) except in the functions that allocate.
_INLINED = {"_nrt": False, "no_cfunc_wrapper": True, "forceinline": True}


def lean_kernel(function: Function) -> Function:
    """A kernel that cannot allocate."""
    return kernel(function, allocates=False)


#: Called from kernels, and cannot allocate. Called from Python, it runs uncompiled.
helper = _compiled(register_jitable, _nrt=False, no_cfunc_wrapper=True)
#: A helper that is small enough, or hot enough, to be copied into each caller.
inlined = _compiled(register_jitable, **_INLINED)
#: A helper that is copied in as source. Without reference counts, only these can return a view; and
#: each level of other calls has LLVM optimise all that is beneath it once more.
pasted = _compiled(numba.njit, inline="always")
#: A helper that allocates.
allocating = _compiled(register_jitable, _nrt=True, no_cfunc_wrapper=True)


def by_types(function: Callable[..., Any]) -> Callable[[Function], Function]:
    """Makes `function` inlined. The decorated one gets its argument types, and picks its body."""
    options = {"error_model": "numpy", **_INLINED}
    return cast(
        "Callable[[Function], Function]", _extending.overload(function, options, strict=False)
    )


def intrinsic(function: Callable[..., Any]) -> Callable[..., Any]:
    """It gets its argument types, and returns a signature and a function that writes LLVM code."""
    return cast("Callable[..., Any]", _extending.intrinsic(function))


def address_of(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    """For intrinsics: where an item of a contiguous array lies."""
    return builder.gep(context.make_array(kind)(context, builder, array).data, [index])
