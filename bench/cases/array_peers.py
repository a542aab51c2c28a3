# SPDX-License-Identifier: GPL-3.0-or-later
"""The peers of array_rows.m."""

from peer_tools import request, torch


@request
def randn(n):
    if torch:
        yield (
            "PyTorch",
            lambda: torch.randn((n, n), dtype=torch.float64, device="cuda"),
            lambda x: abs(float(x.var()) - 1) < 9 / n,
        )
