## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{C}, @var{done}] =} __gpu_bsxfun__ (@var{f}, @var{A}, @var{B})
## Internal function: @code{bsxfun} in one call of @var{f}, if that is known to
## work entry by entry.  Any other @var{f} must see each column by itself.
## @end deftypefn

function [C, done] = __gpu_bsxfun__ (f, A, B)

  persistent binary = {"plus", "minus", "times", "rdivide", "ldivide", ...
    "power", "max", "min", "rem", "mod", "atan2", "hypot", "eq", "ne", "lt", ...
    "le", "gt", "ge", "and", "or", "xor"};

  C = [];
  n = max (ndims (A), ndims (B));
  sizes = [size(A, 1:n); size(B, 1:n)];
  done = (all (sizes(1,:) == sizes(2,:) | any (sizes == 1))
          && ! issparse (A) && ! issparse (B)
          && (isfloat (A) || islogical (A)) && (isfloat (B) || islogical (B)));
  if (done && is_function_handle (f) && ! any (strcmp (func2str (f), binary)))
    done = all (sizes(:) > 0) && is_elementwise (f);
    if (done)
      shape = max (sizes);
      C = f (repmat (full (gpuArray (A)), shape ./ sizes(1,:))(:),
             repmat (full (gpuArray (B)), shape ./ sizes(2,:))(:));
      C = reshape (C, shape);
    endif
  elseif (done && (is_function_handle (f) || (ischar (f) && any (strcmp (f, binary)))))
    C = feval (f, full (A), full (B));
  else
    done = false;
  endif

endfunction

## An anonymous function of its arguments, scalars and the functions below has
## no side effects, so it can be tried.  The trial reveals a matrix operator.
function tf = is_elementwise (f)

  persistent known = {"abs", "sqrt", "exp", "log", "log2", "log10", "sin", ...
    "cos", "tan", "sinh", "cosh", "tanh", "asin", "acos", "atan", "atan2", ...
    "hypot", "real", "imag", "conj", "sign", "floor", "ceil", "round", "fix", ...
    "mod", "rem", "erf", "erfc", "pi"};

  about = functions (f);
  parts = regexp (about.function, '^@\((\w+), (\w+)\) ([^\[\]{}:''"@]*)$',
                  "tokens", "once");
  tf = ! isempty (parts) && isempty (regexp (parts{3}, '&&|\|\|', "once"));
  if (! tf)
    return;
  endif
  captured = about.workspace{1};
  scalars = structfun (@(x) isfloat (x) && isscalar (x), captured);
  called = regexp (parts{3}, '\<[A-Za-z_]\w*(?= \()', "match");
  tf = (all (scalars) && all (ismember (called, known))
        && all (ismember (regexp (parts{3}, '(?<![\w.])[A-Za-z_]\w*', "match"),
                          [known, parts(1:2)(:)', fieldnames(captured)'])));
  try
    a = [0.3; 0.7];
    b = [0.9; 0.2];
    tf = tf && isequal (f (a, b), [f(a(1), b(1)); f(a(2), b(2))]);
  catch
    tf = false;
  end_try_catch

endfunction
