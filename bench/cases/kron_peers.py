# SPDX-License-Identifier: GPL-3.0-or-later
"""The peers of kron_rows.m."""

from peer_tools import array_libraries, close, cupy, request


@request
def kron(m, n, p, q):
    """The libraries store by rows, so they get the transposes: the same bytes as Octave's."""
    for name, xp, random in array_libraries():
        a, b = random(n, m), random(q, p)
        yield name, lambda: xp.kron(a, b), lambda c: close(c[-q:, -p:], a[-1, -1] * b)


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
