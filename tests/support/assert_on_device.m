## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {} assert_on_device (@var{functions}, @var{operands}, @dots{})
## @deftypefnx {} {} assert_on_device (@dots{}, @var{tol})
## @deftypefnx {} {} assert_on_device (@dots{}, @var{errors})
## Assert that each of the handles in @var{functions} gives Octave's answer,
## with no fallback, when its operands are gpuArrays.
##
## Each of the one or two cells @var{operands} lists the values of one argument,
## and every combination is tried.  Of two operands, the first, the second and
## both are put on the device in turn, moving on with each call.  An operand may
## also be a cell @code{@{@var{X}, @var{view}@}}, for the handle @var{view}
## applied to @var{X} where it lies.
##
## @var{tol} is the error allowed in each entry, in units of its @code{eps}.
##
## An error is a failure, unless it is Octave's own for those operands and
## matches the regular expression @var{errors}.  Then at least one case must
## raise such an error, and at least one must not.
## @end deftypefn

function assert_on_device (functions, first, varargin)

  warning ("error", "gpulinalg:host-fallback", "local");
  warning ("off", "Octave:singular-matrix", "local");
  errors = "";
  if (! isempty (varargin) && ischar (varargin{end}))
    errors = varargin{end};
    varargin(end) = [];
  endif
  tol = 0;
  if (! isempty (varargin) && isnumeric (varargin{end}))
    tol = varargin{end};
    varargin(end) = [];
  endif
  [host, device] = both_forms (first);
  if (! isempty (varargin))
    [host2, device2] = both_forms (varargin{1});
  endif

  cases = [];
  turn = 0;
  for f = functions(:).'
    for i = 1:numel (host)
      if (isempty (varargin))
        cases = [cases, try_case(f{1}, host(i), device(i), tol, errors, i)];
        continue;
      endif
      for j = 1:numel (host2)
        placed = {device{i}, device2{j}; host{i}, device2{j}; device{i}, host2{j}};
        cases = [cases, try_case(f{1}, [host(i), host2(j)],
                                 placed(mod (turn + i + j, 3) + 1, :), tol, errors, [i, j])];
      endfor
    endfor
    turn += 1;
  endfor

  faults = [cases.fault];
  if (! isempty (faults))
    error ("assert_on_device: %d cases failed\n%s", numel (faults),
           strjoin (faults(1:min (end, 20)), "\n"));
  elseif (all ([cases.refused]))
    error ("assert_on_device: every case raised an error");
  elseif (! isempty (errors) && ! any ([cases.refused]))
    error ("assert_on_device: no case raised '%s'", errors);
  endif
  assert_not_all_fallbacks ([cases(! [cases.refused]).fell_back]);

endfunction

function [host, device] = both_forms (operands)

  host = device = operands;
  for k = 1:numel (operands)
    if (iscell (operands{k}))
      [X, view] = operands{k}{:};
      host{k} = view (X);
      device{k} = view (gpuArray (X));
    else
      device{k} = gpuArray (operands{k});
    endif
  endfor

endfunction

## The field "fault" is a cell with the description of what is wrong, if anything is.
function result = try_case (f, host, device, tol, errors, numbers)

  expected = outcome (f, host);
  fallbacks = __gpulinalg__ ("fallback_count");
  observed = outcome (f, device);
  result = struct ("fault", {{}}, "refused", ischar (expected),
                   "fell_back", __gpulinalg__ ("fallback_count") > fallbacks);
  try
    if (ischar (expected) && (isempty (errors) || isempty (regexp (expected, errors))))
      error ("Octave says: %s", expected);
    elseif (ischar (expected) || ischar (observed))
      if (! strcmp (observed, expected))
        error ("observed %s, expected %s", first_line (observed), first_line (expected));
      endif
    else
      assert_same (observed, expected, tol, "ulps", "gpuArray");
    endif
  catch err
    result.fault = {sprintf("%s, operands %s: %s", func2str (f), mat2str (numbers), err.message)};
  end_try_catch

endfunction

function line = first_line (x)
  line = strtok (disp (x), "\n");
endfunction

function result = outcome (f, operands)

  try
    result = f (operands{:});
  catch err
    result = err.message;
  end_try_catch

endfunction
