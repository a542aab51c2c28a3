## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{A} =} read_matrix_market (@var{file})
## Read a sparse matrix from a Matrix Market coordinate file.  A pattern gets
## ones as its values, and the half that a symmetric file leaves out is filled.
## @end deftypefn

function A = read_matrix_market (file)

  text = fileread (file);
  banner = regexp (lower (strtok (text, "\n")),
                   '^%%matrixmarket\s+matrix\s+coordinate\s+(\S+)\s+(\S+)',
                   "tokens", "once");
  if (isempty (banner))
    error ("read_matrix_market: %s is not a coordinate file", file);
  endif
  [field, symmetry] = banner{:};

  numbers = sscanf (text(regexp (text, '^ *\d', "once", "lineanchors"):end), "%f");
  entries = reshape (numbers(4:end), [], numbers(3)).';
  switch (field)
    case "pattern"
      values = 1;
    case "complex"
      values = complex (entries(:,3), entries(:,4));
    otherwise
      values = entries(:,3);
  endswitch
  A = sparse (entries(:,1), entries(:,2), values, numbers(1), numbers(2));

  switch (symmetry)
    case "symmetric"
      A += tril (A, -1).';
    case "skew-symmetric"
      A -= tril (A, -1).';
    case "hermitian"
      A += tril (A, -1)';
  endswitch

endfunction
