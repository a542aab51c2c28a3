## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} random_functions (@var{seeds})
## For each seed, write a function of scalars with branches, loops and several
## outputs, and assert that @code{arrayfun} runs it on the device as on the host.
## Its arguments are grids along different dimensions, and scalars.
## @end deftypefn

function random_functions (seeds)

  for seed = seeds
    rand ("state", seed);
    count = randi (20);
    names = ostrsplit (sprintf ("a%d ", 1:count), " ", true);
    text = sprintf ("function [u, v] = __random__ (%s)\n u = a1; v = 1;\n%s endfunction",
                    strjoin (names, ", "), block ([names, {"u", "v", "u", "v"}], 2, randi (4)));
    args = num2cell (eighths (1, count));
    for k = unique ([1, randi(count, 1, 3)])
      dims = [1, 1, 1];
      dims(randi (3)) = 4;
      args{k} = eighths (dims);
    endfor
    eval (text);
    unwind_protect
      try
        assert_as_loop ("", 2, @(varargin) __random__ (varargin{:}), args{:});
      catch failure
        error ("random_functions: seed %d: %s\n%s", seed, failure.message, text);
      end_try_catch
    unwind_protect_cleanup
      clear __random__;
    end_unwind_protect
  endfor

endfunction

## Arithmetic on these is exact, so that no branch depends on rounding.
function x = eighths (varargin)
  x = randi ([-16, 16], varargin{:}) / 8;
endfunction

function choice = one_of (choices)
  choice = choices{randi(numel (choices))};
endfunction

function text = filled (form, part)
  parts = arrayfun (@(~) part (), strfind (form, "%s"), "UniformOutput", false);
  text = sprintf (form, parts{:});
endfunction

function text = expression (names, depth)
  if (depth == 0)
    text = one_of ([names, {"2", "-0.5"}]);
  else
    text = filled (one_of ({"(%s + %s)", "(%s - %s)", "(%s * %s)", "%s / 4", "(%s)^2", "abs (%s)", ...
                            "max (%s, %s)", "min (%s, 1)", "floor (%s)", "mod (%s, 2)", ...
                            "(%s > %s) * 1", "%s"}),
                   @() expression (names, depth - 1));
  endif
endfunction

function text = condition (names)
  text = filled (one_of ({"%s > %s", "%s <= 0", "%s > 0 && %s < 1", "%s < 0 || %s == 1", "%s"}),
                 @() expression (names, 1));
endfunction

function text = block (names, depth, count)
  text = "";
  inner = @() block (names, depth - 1, randi (2));
  for k = 1:count
    switch (merge (depth > 0, randi (7), 1))
      case {1, 2}
        line = sprintf ("%s = mod (%s, 8);", one_of ({"u", "v"}), expression (names, 2));
      case 3
        line = sprintf ("if (%s)\n%s endif", condition (names), inner ());
      case 4
        line = sprintf ("if (%s)\n%s elseif (%s)\n%s else\n%s endif", condition (names), inner (),
                        condition (names), inner (), inner ());
      case 5
        line = sprintf ("for k = 1:2\n%s endfor", inner ());
      case 6
        line = sprintf ("if (%s)\n v = sqrt (%s); return;\n endif", condition (names), one_of (names));
      case 7
        name = one_of (names);
        line = sprintf ("if (%s > 0)\n u = log (%s) + %s ^ 0.3; return;\n endif", name, name, name);
    endswitch
    text = [text, " ", line, "\n"];
  endfor
endfunction
