## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{count} =} iteration_count (@var{solver}, @var{name}, @var{count}, @var{default})
## Return the argument @var{name} of a solver as a host double, or
## @var{default} if it is empty.
## @end deftypefn

function count = iteration_count (solver, name, count, default)

  if (isempty (count))
    count = default;
  elseif (isnumeric (count) && isscalar (count) && isreal (count) && count >= 0
          && count == fix (count))
    count = double (gather (count));
  else
    error ("%s: %s must be a whole number, and not negative", solver, name);
  endif

endfunction
