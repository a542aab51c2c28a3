# SPDX-License-Identifier: GPL-3.0-or-later
"""Times the GPU libraries that the benchmark compares with, whichever are installed.

Each argument is a request: the name of a function below and its arguments, such as
"kron 128 128 128 128". Each line of output is the request, a library and its median time in
seconds, separated by tabs. Progress goes to standard error.
"""

import ctypes
import functools
import importlib
import statistics
import sys
import time


def load(name, has_gpu):
    try:
        module = importlib.import_module(name)
        return module if has_gpu(module) else None
    except (ImportError, RuntimeError):
        return None


cupy = load("cupy", lambda module: module.cuda.runtime.getDeviceCount() > 0)
torch = load("torch", lambda module: module.cuda.is_available())
REQUESTS = {}


def request(function):
    """A request yields (library, work, check) or (library, work, check, untimed preparation)."""
    REQUESTS[function.__name__] = function
    return function


def array_libraries():
    """Each library's name, its module, and a function that makes a random array."""
    if cupy:
        yield "CuPy", cupy, lambda *shape: cupy.random.random(shape) - 0.5
    if torch:
        yield "PyTorch", torch, torch_random


def torch_random(*shape, kind="double"):
    dtype = {"double": torch.float64, "single": torch.float32, "complex": torch.complex128}[kind]
    return torch.rand(shape, dtype=dtype, device="cuda") - 0.5


def close(x, y):
    tolerance = 1e-3 if "float32" in str(x.dtype) else 1e-9
    return float(abs(x - y).max()) <= tolerance * float(abs(y).max())


@request
def copy(count):
    for name, xp, random in array_libraries():
        a = random(count)
        b = xp.empty_like(a)
        work = (lambda: b.copy_(a)) if xp is torch else (lambda: cupy.copyto(b, a))
        yield name, work, lambda _: close(b[-9:], a[-9:])


@request
def kron(m, n, p, q):
    """The libraries store by rows, so they get the transposes: the same bytes as Octave's."""
    for name, xp, random in array_libraries():
        a, b = random(n, m), random(q, p)
        yield name, lambda: xp.kron(a, b), lambda c: close(c[-q:, -p:], a[-1, -1] * b)


@request
def randn(n):
    if torch:
        yield (
            "PyTorch",
            lambda: torch.randn((n, n), dtype=torch.float64, device="cuda"),
            lambda x: abs(float(x.var()) - 1) < 9 / n,
        )


@request
def chol(n):
    for name, xp, random in array_libraries():
        a = random(n, n)
        a = a + a.T
        a.reshape(-1)[:: n + 1] += n
        x = random(n)
        yield name, lambda: xp.linalg.cholesky(a), lambda c: close(c @ (c.T @ x), a @ x)


@request
def sparse_kron(n, density):
    """A random n by n matrix with itself, as CSR."""
    if cupy:
        import scipy.sparse
        from cupyx.scipy import sparse

        a = sparse.csr_matrix(scipy.sparse.random(n, n, density, format="csr", random_state=1))
        yield (
            "CuPy",
            lambda: sparse.kron(a, a, format="csr"),
            lambda c: c.nnz == a.nnz**2 and close(c.data.sum(), a.data.sum() ** 2),
        )


@functools.cache
def laplacian(m):
    """The 7-point stencil on an m by m by m grid, as CSR."""
    from cupyx.scipy import sparse

    row = cupy.arange(m**3, dtype="int32")
    steps = cupy.array([-m * m, -m, -1, 0, 1, m, m * m], dtype="int32")
    along = row[:, None] // cupy.maximum(abs(steps), 1) % m + cupy.sign(steps)
    inside = (along >= 0) & (along < m)
    offsets = cupy.zeros(m**3 + 1, dtype="int32")
    offsets[1:] = inside.sum(axis=1).cumsum()
    indices = (row[:, None] + steps)[inside]
    values = cupy.random.random(indices.size)
    return sparse.csr_matrix((values, indices, offsets), shape=(m**3, m**3))


@request
def permute(m, sides):
    """A(p, p) of the Laplacian if sides is "both", else its compressed dimension alone."""
    if cupy:
        a = laplacian(m)
        p = cupy.random.permutation(m**3).astype("int32")
        x = cupy.random.random(m**3)

        def both():
            b = a[p][:, p]
            b.sort_indices()
            return b

        if sides == "both":
            yield "CuPy", both, lambda b: close(b @ x[p], (a @ x)[p])
        else:
            yield "CuPy", lambda: a[p], lambda b: close(b @ x, (a @ x)[p])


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
def trmm(n, kind):
    if torch and torch.version.cuda:
        a, b, one = blas_operands(n, n, kind)
        c = torch.empty_like(b)
        work = blas_call("trmm", kind, LEFT, LOWER, PLAIN, NON_UNIT, n, n, one, a, n, b, n, c, n)
        yield "cuBLAS", work, lambda _: close(c[:, -1], a @ b[:, -1])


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


def median_time(work, check, prepare=lambda: None):
    synchronize = torch.cuda.synchronize if torch else cupy.cuda.runtime.deviceSynchronize
    synchronize()
    time.sleep(0.1)  # as in median_time.m
    times = []
    while len(times) < 6 or (len(times) < 101 and sum(times[1:]) < 0.02):
        result = None
        prepare()
        synchronize()
        started = time.perf_counter()
        result = work()
        synchronize()
        times.append(time.perf_counter() - started)
    if not check(result):
        raise RuntimeError("wrong result")
    return statistics.median(times[1:])


def answer(*fields):
    print(*fields, sep="\t")


def parse(word):
    return int(word) if word.isdigit() else float(word) if word[0].isdigit() else word


def main(texts):
    for name, module, _ in array_libraries():
        answer("version", name, module.__version__)
    for text in texts:
        name, *words = text.split()
        started = time.perf_counter()
        try:
            for library, *job in REQUESTS[name](*map(parse, words)):
                answer(text, library, median_time(*job))
            outcome = f"{time.perf_counter() - started:.1f} s"
        except Exception as error:  # one peer's failure must not cost the others their times
            outcome = f"left out: {error!r}"
        print(f"peer: {text} ({outcome})", file=sys.stderr)
        if cupy:
            cupy.get_default_memory_pool().free_all_blocks()
        if torch:
            torch.cuda.empty_cache()


if __name__ == "__main__" and (cupy or torch):
    main(sys.argv[1:])
