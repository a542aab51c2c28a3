## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} loadobj (@var{saved})
## The Kronecker operator that @code{save} has written.
##
## Format 1 has the fields @code{format}, @code{scales}, @code{factors} and
## @code{on_device}.  Term t is @code{scales(t) * kron (factors@{t@}@{:@})}, where
## an @code{int64} stands for the identity of that order.  Any other factor is a
## matrix or a @code{gpuArray}.  The size is in @code{dims}, which is read only
## if the data of a factor is gone.  Factorisations are left out.
##
## Format 2 is written only if a term is a matrix product, such as @code{D * K}.  The
## one factor of such a term is a cell of two rows.  Each column has the scales and
## the factors of one operator in that product, from left to right.
## @end deftypefn

function K = loadobj (saved)

  saved = struct (saved);
  if (! (isfield (saved, "format") && (isequal (saved.format, 1) || isequal (saved.format, 2))))
    error ("gpulinalg:invalid-argument",
           "load: a Kronecker operator is in a format that this gpulinalg does not know");
  endif

  K = gpukronop ();
  saved.scales = gather (saved.scales);
  if (any (cellfun (@(A) isgpuarray (A) && ! existsOnGPU (A), stored_arrays (saved.factors))))
    K = with_terms (K, saved.scales, saved.factors);
    [K.on_device, K.dims] = deal (true, saved.dims);
    return;
  endif

  K = with_terms (K, saved.scales, map_factors (@restored, saved.factors, @gather));
  if (saved.on_device)
    try
      K = gpuArray (K);
    catch failure  # which would cost the variables still to be loaded
      warning ("gpulinalg:device", "load: a Kronecker operator stays on the host: %s",
               failure.message);
    end_try_catch
  endif

endfunction

## Some formats write a diagonal matrix as a full one.
function A = restored (A)
  A = as_factor ("load", gather (A), 1);
endfunction
