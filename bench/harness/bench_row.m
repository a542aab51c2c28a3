## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{row} =} bench_row (@var{group}, @var{name}, @var{setup}, @var{property}, @var{value}, @dots{})
## Describe one row of the benchmark.  Each file in @file{bench/cases} is a
## function @code{rows = name_rows (small)} that returns an array of these.
##
## @var{group} is @qcode{"device"}, @qcode{"host"}, @qcode{"cpu"} (run in a
## second Octave, on the CPU back end with two threads), @qcode{"script"},
## @qcode{"growth"}, @qcode{"shapes"} or @qcode{"sweep"}.  @var{setup} is a cell of a function
## and its arguments.  It is called only if the row is run, makes the inputs,
## and returns a struct:
##
## @table @code
## @item run
## @code{result = run ()} is what is timed.
## @item check
## @code{check (result)} is true if the result is right.  Without it the result
## is compared with that of @code{octave}.
## @item octave
## Optional: the same work in plain Octave, timed as a peer.
## @item octave_seconds
## Optional, in the place of @code{octave}: its time, where several rows share it.
## @item result_bytes
## Optional: what the work space is compared with, if not the result.
## @item bytes
## Optional: the bytes that must move, for the share of the copy rate.
## @item on_host
## In the sweep: the same call as @code{run}, on host operands.
## @item calls
## Optional: how many calls @code{run} makes; times are given for one.
## @end table
##
## The properties name a peer and the targets, all of which must hold:
##
## @table @asis
## @item @qcode{"peer"}, @var{request}
## A request to @file{peers.py}, such as @qcode{"trmm 8192 double"}.
## @item @qcode{"speedup"}, @var{x}
## At least @var{x} times as fast as the fastest peer.
## @item @qcode{"share"}, @var{s}
## At least the fraction @var{s} of the copy rate.
## @item @qcode{"within"}, @{@var{x}, @var{name}@}
## At most @var{x} times the time of an earlier row of the group.
## @item @qcode{"or_longer_by"}, @var{t}
## Or at most @var{t} seconds longer than that row, if that is more.
## @item @qcode{"memory_within"}, @var{x}
## At most @var{x} times the peak memory of that same row.
## @item @qcode{"extra_memory"}, @var{x}
## Work space of at most @var{x} times the result's size, plus 1 MB.
## @item @qcode{"curve"}, @{@var{title}, @var{n}@}
## In the sweep: the picture that the row belongs to, and its place along it.
## @item @qcode{"limit"}, @var{t}
## At most @var{t} seconds.
## @end table
## @end deftypefn

function row = bench_row (group, name, setup, varargin)

  row = struct ("group", group, "name", name, "setup", {setup}, "peer", "",
                "speedup", [], "share", [], "within", [], "limit", [],
                "or_longer_by", [], "memory_within", [], "extra_memory", [], "curve", []);
  for pair = reshape (varargin, 2, [])
    if (! isfield (row, pair{1}))
      error ("bench_row: unknown property '%s'", pair{1});
    endif
    row.(pair{1}) = pair{2};
  endfor

  ## What the harness finds out.
  row.seconds = row.host_seconds = row.copy_share = NaN;
  row.peak_bytes = row.result_bytes = NaN;
  row.peer_seconds = struct ();
  row.failure = "";

endfunction
