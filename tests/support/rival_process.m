## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rival} =} rival_process ()
## Start another Octave on the same card, which ends when this one does.
##
## @code{@var{rival}.fill ()} returns once it holds all the card's free memory,
## and @code{@var{rival}.release ()} once it has given back a tenth.
## @end deftypefn

function rival = rival_process (serving = false)

  if (serving)
    serve ();
  else
    octave = fullfile (OCTAVE_EXEC_HOME (), "bin", "octave-cli");
    [to, from] = popen2 (octave, {"--norc", "--quiet", "--no-history", ...
                                  "--eval", "rival_process (true);"}, true);
    rival.fill = @() ask (to, from, "f");
    rival.release = @() ask (to, from, "r");
  endif

endfunction

## Messages are single bytes, because reading a line from a pipe waits for more.
function ask (to, from, order)
  fputs (to, order);
  fflush (to);
  assert (fread (from, 1, "*char"), order);
endfunction

function serve ()
  most = take (0.9 * gpuDevice ().AvailableMemory);
  while (! isempty (order = fread (stdin, 1, "*char")))
    rest = {};
    empty_pool ();
    if (order == "f")
      for bytes = 2 .^ [30, 27, 24, 20]
        do
          rest{end+1} = take (bytes);
        until (isempty (rest{end}))
      endfor
    endif
    puts (order);
    fflush (stdout);
  endwhile
endfunction

## Empty if the device is out of memory.
function G = take (bytes)
  persistent like = gpuArray (1);
  try
    G = ones (floor (bytes / 8), 1, "like", like);
  catch refusal
    assert (refusal.identifier, "gpulinalg:out-of-memory");
    G = [];
  end_try_catch
endfunction
