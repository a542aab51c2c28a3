# SPDX-License-Identifier: GPL-3.0-or-later
"""The peers of solver_rows.m."""

from peer_tools import close, request, torch, torch_random


@request
def general_solve(n):
    if torch:
        a, b = torch_random(n, n), torch_random(n)
        yield "PyTorch", lambda: torch.linalg.solve(a, b), lambda x: close(a @ x, b)


@request
def inverse(n):
    if torch:
        a, b = torch_random(n, n), torch_random(n)
        # The residual grows with the condition of a, which now and then is large.
        yield "PyTorch", lambda: torch.linalg.inv(a), lambda x: float(abs(a @ (x @ b) - b).max()) < 1e-5


@request
def eigh(n):
    if torch:
        a = torch_random(n, n)
        a = a + a.T
        yield "PyTorch", lambda: torch.linalg.eigh(a), lambda f: close(f[1] * f[0] @ f[1].T, a)


@request
def singular_values(n):
    if torch:
        a = torch_random(n, n)
        yield "PyTorch", lambda: torch.linalg.svdvals(a), lambda s: close(s.norm(), a.norm())


@request
def svd(n):
    if torch:
        a = torch_random(n, n)
        yield "PyTorch", lambda: torch.linalg.svd(a), lambda f: close(f.U * f.S @ f.Vh, a)


@request
def qr(n):
    if torch:
        a = torch_random(n, n)
        yield "PyTorch", lambda: torch.linalg.qr(a), lambda f: close(f.Q @ f.R, a)
