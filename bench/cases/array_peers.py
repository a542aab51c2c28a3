# SPDX-License-Identifier: GPL-3.0-or-later
"""The peers of array_rows.m."""

from peer_tools import close, request, torch, torch_random


@request
def randn(n):
    if torch:
        yield (
            "PyTorch",
            lambda: torch.randn((n, n), dtype=torch.float64, device="cuda"),
            lambda x: abs(float(x.var()) - 1) < 9 / n,
        )


# PyTorch's last dimension is Octave's first.


@request
def permute_dimensions(n):
    if torch:
        t = torch_random(n, n, n)
        yield "PyTorch", lambda: t.permute(1, 2, 0).contiguous(), lambda x: close(x[1, 2], t[:, 1, 2])


@request
def cumsum(n):
    if torch:
        a = torch_random(n, n)
        yield "PyTorch", lambda: a.cumsum(1), lambda x: close(x[:, -1], a.sum(1))


@request
def sort(n):
    if torch:
        a = torch_random(n, n)
        yield "PyTorch", lambda: a.sort(1).values, lambda x: close(x[:, 0], a.amin(1))


@request
def std(n):
    if torch:
        a = torch_random(n, n)
        yield "PyTorch", lambda: a.std(1), lambda x: close(x * x, a.var(1))
