# SPDX-License-Identifier: GPL-3.0-or-later
"""The peers of inner_loop_rows.m. They store by rows, so their arrays are the transposes of Octave's."""

from peer_tools import close, cupy, jax_on_gpu, request


@request
def branching(n):
    if jax := jax_on_gpu():
        c = jax.random.uniform(jax.random.key(0), (n, n), "float64") - 0.5

        def utility(c, sigma):
            return jax.numpy.where(c > 0, c ** (1 - sigma) / (1 - sigma), -1e3)

        fused = jax.jit(utility)
        yield "JAX", lambda: fused(c, 2.5).block_until_ready(), lambda y: close(y, utility(c, 2.5))


@request
def interpolation(n):
    if cupy:
        x = cupy.cumsum(1 + cupy.sin(cupy.arange(1.0, 1001.0)) / 2)
        x = (x - x[0]) / (x[-1] - x[0])
        y, q = cupy.sin(9 * x), cupy.random.rand(n, n)
        yield "CuPy", lambda: cupy.interp(q, x, y), lambda v: abs(v - cupy.sin(9 * q)).max() < 1e-3


@request
def filtering(n):
    if cupy:
        from cupyx.scipy.signal import lfilter

        b, a = cupy.array([0.2, 0.4, 0.2]), cupy.array([1, -0.5, 0.3])
        x = cupy.random.rand(n, n) - 0.5
        yield "CuPy", lambda: lfilter(b, a, x), lambda y: close(y[:, 0], 0.2 * x[:, 0])
