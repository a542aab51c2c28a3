## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{saved} =} saveobj (@var{K})
## What @code{save} writes for a Kronecker operator.
##
## Format 1 has the fields @code{format}, @code{scales}, @code{on_device}, and
## @code{terms}, with a cell of two rows for each.  They hold the kind of each
## factor, and its data on the host: a @qcode{"matrix"}, the order of an
## @qcode{"identity"}, the column of a @qcode{"diagonal"}, or the p of the
## @qcode{"permutation"} @code{I(p,:)}.  Factorisations are left out.
## @end deftypefn

function saved = saveobj (K)

  terms = cell (size (K.factors));
  for t = 1:numel (terms)
    [kinds, data] = cellfun (@kind_and_data, K.factors{t}, "UniformOutput", false);
    terms{t} = [kinds; data];
  endfor
  saved = struct ("format", 1, "scales", K.scales, "on_device", K.on_device, "terms", {terms});

endfunction

function [kind, data] = kind_and_data (A)

  data = gather (A);
  if (isinteger (A))
    [kind, data] = deal ("identity", double (A));
    return;
  endif
  kind = __gpulinalg__ ("factor_form", data);
  if (strcmp (kind, "permutation"))
    data *= (1:rows (data))';
  elseif (strcmp (kind, "diagonal") && issquare (data))
    data = full (diag (data));
  else
    kind = "matrix";
  endif

endfunction
