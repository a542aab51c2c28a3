## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{samples} =} integer_samples ()
## A column for each integer class: its limits and their neighbours, small numbers, and
## random ones of every magnitude.  All have the same length.
## @end deftypefn

function samples = integer_samples ()

  rand ("state", 1);
  samples = {};
  for type = {"int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64"}
    [least, most] = deal (intmin (type{1}), intmax (type{1}));
    random = typecast (uint8 (randi ([0, 255], 8 * sizeof (most), 1)), type{1});
    random = bitshift (random, -(0:7)' * sizeof (most));
    samples{end+1} = [most - [0; 1; 2]; least + [0; 1]; most / 2 + [-1; 0; 1]; (-3:3)'; 7; 40; random];
  endfor

endfunction
