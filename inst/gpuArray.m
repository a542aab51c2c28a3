## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{G} =} gpuArray (@var{X})
## @deftypefnx {} {@var{G} =} gpuArray.@var{name} (@dots{})
## Copy the array @var{X} to the GPU, or make one there.
##
## @var{X} is numeric or logical, real or complex; a full array of any
## number of dimensions, or a sparse, diagonal or permutation matrix.
## Operators and functions applied to @var{G} run on the device and return
## gpuArrays, until @code{gather} brings a result back.  Whatever cannot run
## there is computed on the host, with the warning
## @qcode{"gpulinalg:host-fallback"}.
##
## @example
## @group
## G = gpuArray ([2, 0; 1, 4]);
## x = gather (G \ [2; 9])'
##   @result{} x =
##        1   2
## @end group
## @end example
##
## @code{gpuArray.zeros (@var{n})}, @code{zeros (@var{n}, "gpuArray")} and
## @code{zeros (@var{n}, "like", @var{G})} make an array on the device, with no
## transfer.  So do those forms of @code{ones}, @code{eye}, @code{true},
## @code{false}, @code{Inf}, @code{NaN}, @code{rand}, @code{randn} and
## @code{randi}, and the first form of @code{linspace}, @code{colon} and
## @code{speye}.
##
## Without a GPU, the same code runs on the CPU.
## @seealso{gather, isgpuarray, underlyingType, gpuDevice, gpurng}
## @end deftypefn

function G = gpuArray (X = [])

  G = __gpulinalg__ ("gpuArray", X);

endfunction

%!demo
%! ## Nothing comes back from the device until the last line.
%! A = gpuArray (magic (4));
%! B = kron (A, A') + 1;
%! total = gather (sum (B(:)))

%!test
%! kinds = {pi, [1, 2; 3, 4], single([1i, 2]), complex([1, 2]), complex(1), ...
%!          [true, false], ones(2, 3, 4), zeros(0, 3), sparse([1, 0; 2i, 3]), ...
%!          sparse([true, false]), sparse(3, 0), eye(2, 3), ...
%!          single(diag([1i, 2])), eye(3)(:, [2, 3, 1])};
%! for X = kinds
%!   G = gpuArray (X{1});
%!   assert (class (G), "gpuArray");
%!   assert (size (G), size (X{1}));
%!   assert (typeinfo (gather (G)), typeinfo (X{1}));
%!   assert (gather (G), X{1});
%! endfor

%!assert (typeinfo (gather (gpuArray (1:3))), "matrix")
%!assert (gather (gpuArray (gpuArray (7))), 7)
%!assert (gather (gpuArray ([1i, 2; 3, 4])'), [-1i, 3; 2, 4])
%!assert (gather (gpuArray ()), [])

%!error <called with too many inputs> gpuArray (1, 2)
%!error <not char> gpuArray ("text")
%!error id=gpulinalg:invalid-argument gpuArray ({1})
