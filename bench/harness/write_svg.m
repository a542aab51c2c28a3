## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} write_svg (@var{file}, @var{width}, @var{height}, @var{elements})
## Write a picture directly, because GPU hosts often have no graphics toolkit.
## @end deftypefn

function write_svg (file, width, height, elements)

  opening = sprintf (['<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" ', ...
                      'font-family="sans-serif" font-size="12">'], width, height);
  write_lines (file, [{opening, '<rect width="100%" height="100%" fill="white"/>'}, elements, {"</svg>"}]);

endfunction
