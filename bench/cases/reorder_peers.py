# SPDX-License-Identifier: GPL-3.0-or-later
"""The peers of reorder_rows.m."""

from peer_tools import close, cupy, laplacian, request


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
