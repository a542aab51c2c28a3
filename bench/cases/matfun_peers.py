# SPDX-License-Identifier: GPL-3.0-or-later
"""The peers of matfun_rows.m."""

from peer_tools import close, request, torch, torch_random


@request
def expm(n):
    if torch:
        a = torch_random(n, n)
        half = torch.linalg.matrix_exp(a / 2)
        yield "PyTorch", lambda: torch.linalg.matrix_exp(a), lambda e: close(e, half @ half)
