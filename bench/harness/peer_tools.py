# SPDX-License-Identifier: GPL-3.0-or-later
"""What the peers in bench/cases share."""

import functools
import importlib
import os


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
    if function.__name__ in REQUESTS:
        raise NameError(f"two requests are named {function.__name__}")
    REQUESTS[function.__name__] = function
    return function


@functools.cache
def jax_on_gpu():
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"  # or it takes most of the card
    jax = load("jax", lambda module: module.devices()[0].platform == "gpu")
    if jax:
        jax.config.update("jax_enable_x64", True)
    return jax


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
    tolerance = 1e-3 if str(x.dtype).endswith(("float32", "complex64")) else 1e-9
    return float(abs(x - y).max()) <= tolerance * float(abs(y).max())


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


def answer(*fields):
    print(*fields, sep="\t")
