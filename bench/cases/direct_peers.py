# SPDX-License-Identifier: GPL-3.0-or-later
"""The peers of direct_rows.m."""

from peer_tools import close, jax_on_gpu, request


@request
def tridiagonal(n):
    """A tridiagonal system of order n with n right-hand sides."""
    if jax := jax_on_gpu():
        keys = jax.random.split(jax.random.key(0), 2)
        below, middle, above = jax.random.normal(keys[0], (3, n), "float64")
        below, middle, above = below.at[0].set(0), middle + 8, above.at[-1].set(0)
        b = jax.random.normal(keys[1], (n, n), "float64")
        solve = jax.jit(jax.lax.linalg.tridiagonal_solve)

        def check(x):
            roll = jax.numpy.roll
            product = below[:, None] * roll(x, 1, 0) + above[:, None] * roll(x, -1, 0)
            return close(product + middle[:, None] * x, b)

        yield "JAX", lambda: solve(below, middle, above, b).block_until_ready(), check
