## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} write_lines (@var{file}, @var{lines})
## Write a cell array of texts to a file, one to a line.
## @end deftypefn

function write_lines (file, lines)

  [id, reason] = fopen (file, "w");
  if (id < 0)
    error ("benchmark: cannot write %s: %s", file, reason);
  endif
  fputs (id, [strjoin(lines, "\n") "\n"]);
  fclose (id);

endfunction
