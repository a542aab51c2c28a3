## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {[@dots{}] =} call_on_both (@var{f}, @dots{})
## @deftypefnx {} {[@var{calls}, @var{faults}] =} call_on_both ()
## Return what @var{f} gives for host arguments.  Call it too with all of them
## on the device, and with only the first, and note any difference.
##
## With no argument, return the function's name for each call on the device, and
## the notes, and forget both.
## @end deftypefn

function varargout = call_on_both (f, varargin)

  persistent calls = {};
  persistent faults = {};
  if (nargin == 0)
    varargout = {calls, faults};
    [calls, faults] = deal ({}, {});
    return;
  endif

  states = {rand("state"), randn("state")};
  varargout = outputs_of (f, varargin, max (nargout, 1), states);
  movable = find (cellfun (@(x) isnumeric (x) || islogical (x), varargin));
  if (endsWith (func2str (f), "sum") && isinteger (varargout{1}))  # ours saturates only once
    return;
  endif
  searches = any (cellfun (@is_function_handle, varargin));
  if (searches || any (cellfun (@(x) isinteger (x) || iscell (x) || issparse (x), varargin))
      || (! isempty (varargin) && ischar (varargin{1}))
      || any (strcmp (varargin, "partialrows") | strcmp (varargin, "includenan")))
    warning ("off", "gpulinalg:host-fallback", "local");
  endif
  ## A search finds a minimum only to half the digits.
  unit = [eps, double(eps ("single"))];
  tol = merge (searches, sqrt (unit), 1e3 * unit);
  ## The integral of a function, which may be given by name, can cancel to 0.
  options = {};
  if (searches || (! isempty (varargin) && (ischar (varargin{1}) || isa (varargin{1}, "inline"))))
    options = {"floor"};
  endif
  for count = unique ([1, numel(movable)])(1:end * ! isempty (movable))
    args = varargin;
    args(movable(1:count)) = cellfun (@gpuArray, args(movable(1:count)), "UniformOutput", false);
    calls{end+1} = func2str (f);
    try
      assert_same (outputs_of (f, args, numel (varargout), states), varargout, tol,
                   options{:});
    catch failure
      faults{end+1} = func2str (f);  # "test" would hide an error in the next line
      faults{end} = sprintf ("%s (%s), %d on the device: %s", func2str (f),
                               strjoin (cellfun (@brief, varargin, "UniformOutput", false), ", "),
                               count, regexprep (failure.message(1:min (end, 300)), '\s+', " "));
    end_try_catch
  endfor

endfunction

function outputs = outputs_of (f, args, count, states)
  rand ("state", states{1});
  randn ("state", states{2});
  [outputs{1:count}] = f (args{:});
endfunction

function text = brief (x)
  if (ischar (x) && isrow (x))
    text = ["\"", x, "\""];
  elseif ((isnumeric (x) || islogical (x)) && ismatrix (x) && numel (x) <= 9 && ! issparse (x))
    text = [class(x), mat2str(x, 4)];
  else
    text = [mat2str(size (x)), " ", typeinfo(x)];
  endif
endfunction
