## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} assert_as_in_double (@var{f}, @var{units}, @var{x}, @dots{})
## Check that @var{f} of single gpuArrays is within that many @var{units} of
## @code{eps} of Octave's result in double precision, entry by entry.
## @end deftypefn

function assert_as_in_double (f, units, varargin)

  as = @(convert) cellfun (@(x) convert (single (x)), varargin, "UniformOutput", false);
  result = gather (f (as (@gpuArray){:}));
  exact = f (as (@double){:});
  assert (class (result), "single");
  assert (size (result), size (exact));
  rounded = single (exact);
  errors = abs (double (result) - exact) ./ double (eps (abs (rounded)));
  errors(result == rounded | (isnan (result) & isnan (rounded))) = 0;
  if (! all (errors(:) <= units))
    error ("assert_as_in_double: %s is wrong by %g units", func2str (f), norm (errors(:), Inf));
  endif

endfunction
