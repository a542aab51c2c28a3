# SPDX-License-Identifier: GPL-3.0-or-later
"""The peers of sparse_rows.m."""

from peer_tools import close, cupy, laplacian, request


@request
def submatrix(m):
    """A(f, f) of the Laplacian, where f leaves out every seventh index."""
    if cupy:
        a = laplacian(m)
        kept = cupy.arange(1, m**3 + 1) % 7 != 0
        f = cupy.flatnonzero(kept).astype("int32")
        x = cupy.random.random(m**3) * kept
        yield "CuPy", lambda: a[f][:, f], lambda b: close(b @ x[f], (a @ x)[f])


@request
def assemble(n):
    """The triplets of n by n bilinear elements, to CSR with their repeats summed."""
    if cupy:
        from cupyx.scipy import sparse

        order = (n + 1) ** 2
        first = (cupy.arange(n)[:, None] * (n + 1) + cupy.arange(n)).reshape(-1, 1)
        corners = (first + cupy.array([0, 1, n + 2, n + 1])).astype("int32")
        i = cupy.tile(corners, (1, 4)).ravel()
        j = cupy.repeat(corners, 4, axis=1).ravel()
        v = cupy.random.random(i.size)
        x, y = cupy.random.random((2, order))

        def work():
            return sparse.coo_matrix((v, (i, j)), shape=(order, order)).tocsr()

        def check(a):
            return a.nnz == (3 * n + 1) ** 2 and close(y @ (a @ x), y[i] @ (v * x[j]))

        yield "CuPy", work, check
