# SPDX-License-Identifier: GPL-3.0-or-later
"""The peers of dense_rows.m."""

import ctypes
import functools

from peer_tools import answer, array_libraries, close, request, torch, torch_random


@request
def chol(n):
    for name, xp, random in array_libraries():
        a = random(n, n)
        a = a + a.T
        a.reshape(-1)[:: n + 1] += n
        x = random(n)
        yield name, lambda: xp.linalg.cholesky(a), lambda c: close(c @ (c.T @ x), a @ x)


@request
def gemm(m, k, n):
    if torch:
        a, b = torch_random(k, m).T, torch_random(n, k).T
        yield "PyTorch", lambda: (b.T @ a.T).T, lambda c: close(c[:, -1], a @ b[:, -1])


@request
def gram(m, n):
    if torch:
        a = torch_random(n, m).T
        yield "PyTorch", lambda: a.T @ a, lambda c: close(c[:, -1], a.T @ a[:, -1])


@functools.cache
def cublas():
    """The cuBLAS that PyTorch has loaded, and PyTorch's handle for it."""
    handle = ctypes.c_void_p(torch.cuda.current_blas_handle())
    with open("/proc/self/maps", encoding="utf-8") as maps:
        path = next(line.split(None, 5)[5].strip() for line in maps if "/libcublas.so" in line)
    library = ctypes.CDLL(path)
    version = ctypes.c_int()
    library.cublasGetVersion_v2(handle, ctypes.byref(version))
    answer("version", "cuBLAS", f"{version.value // 10000}.{version.value // 100 % 100}")
    return library, handle


def blas_call(name, kind, *arguments):
    """A function that makes just the library call. Tensors go by their address."""
    library, handle = cublas()
    letter = {"double": "D", "single": "S", "complex": "Z"}[kind]
    function = getattr(library, f"cublas{letter}{name}_v2")
    raw = [ctypes.c_void_p(a.data_ptr()) if torch.is_tensor(a) else a for a in arguments]

    def call():
        if function(handle, *raw) != 0:
            raise RuntimeError(f"cuBLAS {name} failed")

    return call


LEFT = LOWER = PLAIN = NON_UNIT = 0


def blas_operands(n, columns, kind):
    """A well-conditioned lower triangle and a full matrix, stored by columns, and the number 1."""
    a = torch_random(n, n, kind=kind).triu().T
    a.diagonal().add_(n)
    one = torch.ones(1, dtype=a.dtype)
    return a, torch_random(columns, n, kind=kind).T, one


@request
def trmm(n, columns, kind):
    if torch and torch.version.cuda:
        a, b, one = blas_operands(n, columns, kind)
        c = torch.empty_like(b)
        flags = LEFT, LOWER, PLAIN, NON_UNIT
        work = blas_call("trmm", kind, *flags, n, columns, one, a, n, b, n, c, n)
        yield "cuBLAS", work, lambda _: close(c[:, -1], a @ b[:, -1])


@request
def best_trmm(n, columns):
    """A triangle may also be multiplied as a full matrix."""
    yield from trmm(n, columns, "double")
    yield from gemm(n, n, columns)


@request
def trsm(n, columns, kind):
    """One column goes to trsv. Both work in place, so the right-hand side is restored untimed."""
    if torch and torch.version.cuda:
        a, b, one = blas_operands(n, columns, kind)
        x = torch.empty_like(b)
        flags = LOWER, PLAIN, NON_UNIT
        if columns == 1:
            work = blas_call("trsv", kind, *flags, n, a, n, x, 1)
        else:
            work = blas_call("trsm", kind, LEFT, *flags, n, columns, one, a, n, x, n)
        yield "cuBLAS", work, lambda _: close(a @ x[:, -1], b[:, -1]), lambda: x.copy_(b)
