## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@var{bytes}, @var{count}] =} downloaded_by (@var{f})
## Call the function handle @var{f}, and return the bytes and the number of
## arrays that came back from the GPU meanwhile.
## @end deftypefn

function [bytes, count] = downloaded_by (f)

  before = __gpulinalg__ ("traffic");
  f ();
  after = __gpulinalg__ ("traffic");
  bytes = after.downloaded_bytes - before.downloaded_bytes;
  count = after.downloads - before.downloads;

endfunction
