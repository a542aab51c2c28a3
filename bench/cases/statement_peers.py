# SPDX-License-Identifier: GPL-3.0-or-later
"""The peers of statement_rows.m. JAX stores by rows, so its arrays are the transposes of Octave's."""

import inspect

from peer_tools import close, jax_on_gpu, request


def statements(np):
    h = 0.1
    return {
        "gaussian": lambda a, b: np.exp(-0.5 * (a - b) ** 2) * a + 2,
        "runge_kutta": lambda a, b, c, d, e: a + h / 6 * (b + 2 * c + 2 * d + e),
        "radius": lambda a, b, c: np.sqrt(a**2 + b**2 + c**2),
        "weighted_sum": lambda a, b, c: np.sum((a - b) ** 2 * c, axis=1),
        "matern": lambda x: (1 + 3 * abs(x - x.T)) * np.exp(-3 * abs(x - x.T)),
        "stencil": lambda a: (
            a[1:-1, :-2] + a[1:-1, 2:] + a[:-2, 1:-1] + a[2:, 1:-1] - 4 * a[1:-1, 1:-1]
        ),
    }


@request
def statement(name, n):
    if jax := jax_on_gpu():
        f = statements(jax.numpy)[name]
        keys = jax.random.split(jax.random.key(0), len(inspect.signature(f).parameters))
        shape = (1 if name == "matern" else n, n)
        x = [jax.random.uniform(key, shape, "float64") - 0.5 for key in keys]
        fused = jax.jit(f)
        yield "JAX", lambda: fused(*x).block_until_ready(), lambda y: close(y, f(*x))
