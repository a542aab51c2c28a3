## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{t} =} gputimeit (@var{f})
## @deftypefnx {} {@var{t} =} gputimeit (@var{f}, @var{nout})
## Return the typical time, in seconds, that the function handle @var{f} takes,
## the device's work included.
##
## @var{f} is called with no arguments and @var{nout} outputs (by default none,
## though a value that it returns is still computed).
## After a call to warm up, it runs at least five times and
## for at least a tenth of a second; @var{t} is the median.
##
## @example
## @group
## G = gpuArray (ones (30));
## t = gputimeit (@@() kron (G, G));
## tf = (t > 0)
##   @result{} tf = 1
## @end group
## @end example
## @seealso{gpuDevice, tic}
## @end deftypefn

function t = gputimeit (f, nout)

  if (nargin < 1)
    print_usage ();
  elseif (! is_function_handle (f))
    error ("gpulinalg:invalid-argument",
           "gputimeit: F must be a function handle, not %s", class (f));
  elseif (nargin < 2)
    nout = 0;
  elseif (! (isnumeric (nout) && isscalar (nout) && isindex (nout + 1)))
    error ("gpulinalg:invalid-argument",
           "gputimeit: NOUT must be a non-negative integer");
  endif

  time_once (f, nout);
  times = [];
  started = tic ();
  while (numel (times) < 5 || toc (started) < 0.1)
    times(end+1) = time_once (f, nout);
  endwhile
  t = median (times);

endfunction

function t = time_once (f, nout)

  outputs = cell (1, nout);
  __gpulinalg__ ("wait");
  started = tic ();
  [outputs{:}] = f ();
  __gpulinalg__ ("wait");
  t = toc (started);

endfunction

%!demo
%! G = gpuArray (rand (40));
%! seconds = gputimeit (@() kron (G, G))

%!assert (gputimeit (@() pause (0.02)) >= 0.019)
%!assert (gputimeit (@() deal (1, 2), 2) > 0)

%!error <Invalid call> gputimeit ()
%!error <F must be a function handle, not char> gputimeit ("sin")
%!error <NOUT must be a non-negative integer> gputimeit (@() 1, -1)
