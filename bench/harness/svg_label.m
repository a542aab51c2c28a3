## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{element} =} svg_label (@var{x}, @var{y}, @var{anchor}, @var{text}, @var{fill})
## An SVG text element.
## @end deftypefn

function element = svg_label (x, y, anchor, text, fill = "black")

  element = sprintf ('<text x="%.1f" y="%.1f" text-anchor="%s" fill="%s">%s</text>',
                     x, y, anchor, fill, text);

endfunction
