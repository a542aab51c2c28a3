## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{scales}, @var{factors}] =} merged (@var{scales}, @var{factors})
## Add up the terms that have the same data in the same modes.
## @end deftypefn

function [scales, factors] = merged (scales, factors)

  for like = __gpulinalg__ ("like_terms", factors)(:,end:-1:1)
    if (! isempty (like) && isfinite (total = sum (scales(like))))
      scales(like(2)) = total;
      scales(like(1)) = [];
      factors(like(1)) = [];
    endif
  endfor

endfunction
