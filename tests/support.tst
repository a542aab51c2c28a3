## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The tests' own assertions fail when they should.

%!error <Octave says: .*no_such_function> assert_on_device ({@no_such_function}, {1})
%!error <Octave says: .*nonconformant> assert_on_device ({@(x) x * x}, {eye(2), [1, 2]}, "bound")
%!error <every case raised> assert_on_device ({@(x) x * x}, {[1, 2]}, "nonconformant")
%!error <no case raised> assert_on_device ({@transpose}, {[1, 2]}, "nonconformant")
%!error <entry 2 is 3, expected 2>
%! assert_on_device ({@(x) x * [1, 0; 0, 1 + isgpuarray(x) / 2]}, {[1, 2]});
%!error <Octave answered every case|not done on the GPU> assert_on_device ({@rref}, {magic(2)})
%!error <Octave answered every case|not done on the GPU> assert_every_form (@rref, 0, magic (2))
%!error <observed a float matrix> assert_same (single ([1, 2]), [1, 2])
%!error <patterns differ> assert_same (speye (2), fliplr (speye (2)))

%!test
%! call_on_both ();
%! assert (call_on_both (@(x, ~, y) x + isgpuarray (y), [1, 2], "word", true), [1, 2]);
%! [calls, faults] = call_on_both ();
%! assert ([calls, numel(faults)], [2, 1]);
