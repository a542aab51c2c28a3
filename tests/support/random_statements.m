## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} random_statements (@var{seeds}, @var{largest})
## For each seed, write a random element-wise statement on gpuArrays, and assert that it
## gives the bits, class and realness, or the error, of its steps taken one by one.
## The arrays have up to @var{largest} rows and columns.
## @end deftypefn

function random_statements (seeds, largest = 40)

  guard = silence_warnings ();
  values = 0;
  for seed = seeds
    rand ("state", seed);
    randn ("state", seed);
    [m, n] = deal (randi (largest), randi (largest));
    [text, x] = random_expression (randi (5), m, n, {}, rand () < 0.3);
    closing = one_of ({"%s", "%s", "%s", "sum (%s)", "sum (%s, 2)", "mean (%s)", "any (%s, 2)", ...
                       "all (%s)", "sumsq (%s)", "norm (%s)", "norm (%s, 1)", "max (%s)", ...
                       "sum (%s, 3)", "sum (%s(:))"});
    text = sprintf (closing, text);
    fused = outcome (strrep (text, "step ", ""), x);
    stepwise = outcome (text, x);
    if (! isequal (fused, stepwise))
      error ("random_statements: seed %d differs when fused: %s", seed, strrep (text, "step ", ""));
    endif
    values += iscell (fused);
  endfor
  assert (values > numel (seeds) / 2);

endfunction

## A parameter is stored, and so computed.
function y = step (y)
endfunction

## The message, or all that can be seen of the value.  A NaN's bits are the hardware's choice.
function seen = outcome (text, x)

  try
    eval (["y = " text ";"]);
    seen = {isgpuarray(y), isreal(y), size(y), underlyingType(y)};
    parts = [real(gather (y))(:); imag(gather (y))(:)];
    seen(end+(1:2)) = {isnan(parts), typecast([parts(! isnan (parts)); true], "uint8")};
  catch failure
    seen = failure.message;
  end_try_catch

endfunction

function choice = one_of (choices)
  choice = choices{randi(numel (choices))};
endfunction

function X = integers (X)
  X = cast (X, one_of ({"int8", "uint16", "int32", "int64"}));
  X *= one_of ({1, intmax(class (X)) / 101});
endfunction

## The text of an expression that broadcasts to m by n.  Its operands are appended to x.
function [text, x] = random_expression (depth, m, n, x, is_mixed)

  if (depth == 0 || rand () < 0.1)
    [text, x] = random_leaf (m, n, x, is_mixed);
    return;
  endif
  form = one_of ({"%s + %s", "%s - %s", "%s .* %s", "%s ./ %s", "%s + %s", "%s .* %s", ...
                  "-%s", "%s .^ 2", "3 * %s", "%s / 7", "%s - 0.1", "1 - %s", "abs (%s)", "%s'", ...
                  "%s.'", one_of(rare_forms ())});
  if (form(end) == "'")
    [m, n] = deal (n, m);
  endif
  parts = cell (1, numel (strfind (form, "%s")));
  for k = 1:numel (parts)
    [parts{k}, x] = random_expression (depth - 1, m, n, x, is_mixed);
  endfor
  form = strrep (form, "FULL", sprintf ("gpuArray.zeros (%d, %d)", m, n));
  text = ["(step (" sprintf(form, parts{:}) "))"];

endfunction

function forms = rare_forms ()
  forms = {"exp (%s)", "sqrt (%s)", "log (%s)", "sin (%s)", "atanh (%s)", "erf (%s)", "gamma (%s)", ...
           "real (%s)", "imag (%s)", "conj (%s)", "arg (%s)", "sign (%s)", "round (%s)", "+%s", ...
           "single (%s)", "double (%s)", "isnan (%s)", "! %s", "2i * %s", "%s .^ %s", "%s .^ 0.3", ...
           "%s < %s", "%s == %s", "%s & %s", "step (%s > 0) | step (%s < 0)", "max (%s, %s)", ...
           "min (%s, 0)", "mod (%s, %s)", "hypot (%s, %s)", "atan2 (%s, %s)", "complex (%s, %s)", ...
           "sqrt (step (abs (%s)))", "lgamma (%s)", "single (3) * %s", "int8 (%s)", "int64 (%s)", ...
           "bitxor (%s, 5)", "bitshift (%s, -1)", ...
           "merge (step (step (%s + FULL) > 0), step (%s + FULL), step (%s - FULL))", ...
           "merge (step (step (%s + FULL) > 0), 2, step (%s + FULL))"};
endfunction

function [text, x] = random_leaf (m, n, x, is_mixed)

  name = sprintf ("x{%d}", numel (x) + 1);
  dims = merge (rand (1, 2) < 0.85, [m, n], 1);
  switch (randi (8))
    case 1
      [text, dims] = deal ([name "'"], fliplr (dims));
    case 2
      [text, dims] = deal (["step (" name "(2:end,end-1:-2:1))"], [dims(1) + 1, 2 * dims(2)]);
    case 3
      [text, dims] = deal (["step (" name "(:,:,2))"], [dims, 2]);
    otherwise
      text = name;
  endswitch
  X = randn (dims);
  if (rand () < 0.15)
    X(rand (dims) < 0.1) = one_of ({0, -0, Inf, NaN, 1});
  endif
  X = one_of ([{X, X, X, abs(X), X > 0, complex(X, randn (dims))}, ...
               repmat({single(X), single(X + 1i), integers(99 * X)}, 1, is_mixed)]);
  x{end+1} = gpuArray (X);
  if (rand () < 0.05 && ! isinteger (X))  # stored as complex, though it is real
    x{end} = (x{end} + 1i) - 1i;
  endif

endfunction
