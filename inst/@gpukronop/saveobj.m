## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{saved} =} saveobj (@var{K})
## What @code{save} writes for a Kronecker operator.
##
## Format 1 has the fields @code{format}, @code{scales}, @code{factors} and
## @code{on_device}.  Term t is @code{scales(t) * kron (factors@{t@}@{:@})}, where
## an @code{int64} stands for the identity of that order.  Any other factor is a
## matrix or a @code{gpuArray}.  Factorisations are left out.
## @end deftypefn

function saved = saveobj (K)

  ## Except in MAT files, Octave takes only the names from here, and the values
  ## from the object's own fields in these positions.
  saved = struct ("format", K.format, "scales", K.scales,
                  "factors", {map_factors(@gather, K.factors)}, "on_device", K.on_device);

endfunction
