## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{blocks} =} octave_test_blocks (@var{file})
## The text of each test block in @var{file}.
## @end deftypefn

function blocks = octave_test_blocks (file)

  lines = regexp (fileread (file), '^%![^\n]*\n', "match", "lineanchors");
  blocks = regexp (["", lines{:}], '%!\S[^\n]*\n(%!([ \t][^\n]*)?\n)*+', "match");
  if (numel (blocks) != nnz (! cellfun ("isempty", regexp (lines, '^%!\S'))))
    error ("octave_test_blocks: some blocks of %s were not recognised", file);
  endif

endfunction
