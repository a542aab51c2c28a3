## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {} gpufallbacks ()
## @deftypefnx {} {@var{r} =} gpufallbacks ()
## @deftypefnx {} {} gpufallbacks ("reset")
## Show which operations on gpuArrays were computed on the host, the costliest
## first.
##
## Calls are counted whether or not the warning @code{gpulinalg:host-fallback}
## is on, and never on the CPU back end.  @var{r} is a struct array with these
## fields:
##
## @table @code
## @item name
## The operation, with which its warning begins.
##
## @item calls
## How often it fell back.
##
## @item bytes
## What moved between the GPU and the host, both ways.
##
## @item seconds
## The time taken, which includes waiting for the GPU to finish the operands.
##
## @item reason
## Why the latest call fell back.
## @end table
##
## The printed table ends with all the bytes that were moved, and the number of
## times that the host waited for the device.  @qcode{"reset"} clears the counts.
##
## @example
## @group
## gpufallbacks ("reset");
## y = cumsum (gpuArray (1:4));
## n = numel (gpufallbacks ())
##   @result{} n = 0
## @end group
## @end example
## @seealso{gpuArray, gputimeit}
## @end deftypefn

function r = gpufallbacks (varargin)

  if (nargin > 1)
    print_usage ();
  elseif (nargin == 1 && ! (ischar (varargin{1}) && strcmpi (varargin{1}, "reset")))
    error ("gpulinalg:invalid-argument",
           'gpufallbacks: the only option is "reset"');
  endif

  [table, totals] = __gpulinalg__ ("gpufallbacks", varargin{:});
  [~, order] = sort ([table{:,4}], "descend");
  table = table(order,:);
  if (nargout > 0)
    r = cell2struct (table, {"name", "calls", "bytes", "seconds", "reason"}, 2);
  elseif (nargin == 0)
    print_table (table);
    printf ("In all: %.1f MB uploaded, %.1f MB downloaded, %d waits for the device.\n",
            totals ./ [1e6, 1e6, 1]);
  endif

endfunction

function print_table (table)

  if (isempty (table))
    disp ("No operation has fallen back to the host.");
    return;
  endif
  width = max (cellfun ("numel", [table(:,1); {"Name"}]));
  printf ("%-*s %8s %10s %10s  %s\n", width, "Name", "Calls", "MB", "Seconds",
          "Reason");
  for row = table'
    printf ("%-*s %8d %10.1f %10.3f  %s\n", width, row{1:2}, row{3} / 1e6,
            row{4:5});
  endfor

endfunction

%!demo
%! gpufallbacks ("reset");
%! T = schur (gpuArray (rand (100)));
%! gpufallbacks ()

%!test
%! gpufallbacks ("Reset");
%! r = gpufallbacks ();
%! assert (isempty (r));
%! assert (fieldnames (r), {"name"; "calls"; "bytes"; "seconds"; "reason"});
%! assert (evalc ("gpufallbacks ()"),
%!         ["No operation has fallen back to the host.\n", ...
%!          "In all: 0.0 MB uploaded, 0.0 MB downloaded, 0 waits for the device.\n"]);

%!testif ; canUseGPU ()
%! warning ("off", "gpulinalg:host-fallback", "local");
%! gpufallbacks ("reset");
%! G = gpuArray (magic (4));
%! hess (G);
%! hess (G);
%! arrayfun (@(x) numel (evalc ("pause (0.01)")), G);
%! sum (G, "extra");
%! r = gpufallbacks ();
%! assert (r(1).name, "arrayfun");
%! assert (r(1).seconds >= 0.16 && issorted (-[r.seconds]));
%! [~, k] = ismember ({"hess", "sum"}, {r.name});
%! assert ([r(k).calls; r(k).bytes], [2, 1; 4 * 128, 128 + 32]);
%! assert (r(k(1)).reason, "it has no device version");
%! assert (regexp (r(k(2)).reason, '^only the options "all", '));
%! assert (regexp (evalc ("gpufallbacks ()"), '\nhess +2 .*no device version'));
%! warning ("error", "gpulinalg:host-fallback", "local");
%! fail ("hess (G)", "hess: not done on the GPU, because it has no device version; .* 4x4");
%! gpufallbacks ("reset");
%! assert (isempty (gpufallbacks ()));

%!error <the only option is "reset"> gpufallbacks ("clear")
%!error <the only option is "reset"> gpufallbacks ({"reset"})
%!error <Invalid call> gpufallbacks ("reset", 1)
