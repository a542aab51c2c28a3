# SPDX-License-Identifier: GPL-3.0-or-later
"""The peers of fft_rows.m."""

from peer_tools import close, request, torch, torch_random


@request
def fourier(name, dim, kind, *sizes):
    """PyTorch stores by rows, so it gets the sizes reversed: the same bytes as Octave's."""
    if torch:
        x = torch_random(*reversed(sizes), kind=kind)
        options = {"dim": -dim} if dim else {}
        there = getattr(torch.fft, name)
        back = getattr(torch.fft, name[1:] if name[0] == "i" else "i" + name)
        yield "PyTorch", lambda: there(x, **options), lambda y: close(back(y, **options), x)
