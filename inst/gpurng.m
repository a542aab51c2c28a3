## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {} gpurng (@var{seed})
## @deftypefnx {} {} gpurng (@var{seed}, "philox")
## @deftypefnx {} {} gpurng (@var{s})
## @deftypefnx {} {@var{s} =} gpurng (@dots{})
## Seed, restore or read the generator of the random numbers that are made on
## the device.  It is independent of Octave's own.
##
## @var{seed} is a whole number from 0 to 2^64 - 1, @qcode{"default"} for 0, or
## @qcode{"shuffle"} for one from the clock.  Until it is seeded, each process
## gets different numbers.  @var{s} is a struct with the state before the call.
##
## The generator is Philox4x32-10.  A seed gives the same numbers from
## @code{rand} and @code{randi} on every card and on the CPU, and from
## @code{randn} the same up to rounding.
##
## @example
## @group
## gpurng (1);
## a = rand (1, 3, "gpuArray");
## gpurng (1);
## tf = isequal (a, rand (1, 3, "gpuArray"))
##   @result{} tf = 1
## @end group
## @end example
## @seealso{gpuArray, rng}
## @end deftypefn

function s = gpurng (setting, generator = "philox")

  if (! (ischar (generator)
         && any (strcmpi (generator, {"philox", "philox4x32-10"}))))
    error ("gpulinalg:invalid-argument",
           'gpurng: the only GENERATOR is "philox"');
  endif

  before = __gpulinalg__ ("gpurng");
  if (nargin > 0)
    __gpulinalg__ ("gpurng", state_for (gather (setting)));
  endif
  if (nargin == 0 || nargout > 0)
    s = struct ("Type", "philox", "Seed", double (before(1)), "State", before);
  endif

endfunction

## The key, and the low and high half of the counter.
function state = state_for (setting)

  if (isstruct (setting) && isscalar (setting) && isfield (setting, "State")
      && isa (setting.State, "uint64") && numel (setting.State) == 3)
    state = setting.State;
  elseif (ischar (setting) && strcmpi (setting, "default"))
    state = uint64 ([0, 0, 0]);
  elseif (ischar (setting) && strcmpi (setting, "shuffle"))
    state = uint64 ([1e6 * time(), 0, getpid()]);
  elseif ((isnumeric (setting) || islogical (setting)) && isscalar (setting)
          && isreal (setting) && uint64 (full (setting)) == full (setting))
    state = [uint64(full (setting)), 0, 0];
  else
    error ("gpulinalg:invalid-argument",
           ['gpurng: SEED must be a whole number from 0 to 2^64 - 1, ', ...
            '"default", "shuffle" or a struct from gpurng']);
  endif

endfunction

%!demo
%! s = gpurng ();
%! first = gather (randi (6, 1, 5, "gpuArray"))
%! gpurng (s);
%! again = gather (randi (6, 1, 5, "gpuArray"))

%!test
%! gpurng (int8 (7), "Philox");
%! first = gather (randn (1, 5, "gpuArray"));
%! s = gpurng (7);
%! assert ({s.Type, s.Seed}, {"philox", 7});
%! assert (gather (randn (1, 5, "gpuArray")), first);
%! second = gather (rand (1, 5, "gpuArray"));
%! gpurng ("shuffle");
%! assert (all (gather (rand (1, 5, "gpuArray")) != second));
%! gpurng (s);
%! assert (gather (rand (1, 5, "gpuArray")), second);
%! gpurng ("Default");
%! assert (gpurng ().State, uint64 ([0, 0, 0]));

%!error <SEED must be a whole number> gpurng (-1)
%!error <SEED must be a whole number> gpurng (1.5)
%!error <SEED must be a whole number> gpurng (NaN)
%!error <SEED must be a whole number> gpurng (struct ("State", 1))
%!error <the only GENERATOR> gpurng (1, "threefry")
