# SPDX-License-Identifier: GPL-3.0-or-later
"""The peers of pages_rows.m."""

from peer_tools import close, request, torch, torch_random


def strong_diagonal(n):
    return n * torch.eye(n, dtype=torch.float64, device="cuda")


@request
def page_product(n, count):
    if torch:
        a, b = torch_random(count, n, n), torch_random(count, n, n)
        yield "PyTorch", lambda: torch.bmm(a, b), lambda c: close(c[-1], a[-1] @ b[-1])


@request
def page_cholesky(n, count):
    if torch:
        a = torch_random(count, n, n)
        a = a + a.mT + strong_diagonal(n)
        yield "PyTorch", lambda: torch.linalg.cholesky(a), lambda f: close(f @ f.mT, a)


@request
def page_triangle(n, count):
    if torch:
        a, b = torch_random(count, n, n).tril() + strong_diagonal(n), torch_random(count, n, n)
        solve = torch.linalg.solve_triangular
        yield "PyTorch", lambda: solve(a, b, upper=False), lambda x: close(a @ x, b)


@request
def page_solve(n, count):
    if torch:
        a, b = torch_random(count, n, n), torch_random(count, n, n)
        yield "PyTorch", lambda: torch.linalg.solve(a, b), lambda x: close(a[-1] @ x[-1], b[-1])
