## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## What a gpuArray is to users' code, to Octave's own functions, and beside other classes.

%!test # in users' code
%! G = gpuArray (single (1));
%! assert ({class(G), isa(G, "single"), isa(G, "float"), isobject(G)}, {"gpuArray", false, true, false});
%! assert (cellfun ("isclass", {G, single(1)}, "single"), [false, true]);
%! assert (cellfun ("class", {G}, "UniformOutput", false), {"gpuArray"});
%! assert (cellfun ("isobject", {G}), false);

%!test # Octave's own functions go by the underlying type
%! warning ("off", "gpulinalg:host-fallback", "local");
%! for f = {@(G) fzero (@(x) x^2 - 2, G (single ([1, 2]))), @(G) quadl (@(x) x, G (single (0)), 1), ...
%!          @(G) factor (G (single (12))), @(G) discrete_pdf (G (single ([1, 2])), 1:2, [1, 1])}
%!   assert_same (f{1} (@gpuArray), f{1} (@(x) x), eps ("single"));
%! endfor
%! validateattributes (gpuArray ([true, false]), {"logical"}, {"vector"});
%! validateattributes (gpuArray (1), {"gpuArray"}, {});
%! assert (gpuArray (1:3), 1:3);
%!error <Class single != double> assert (gpuArray (single (1)), 1)
%!error <must be of class> validateattributes (gpuArray (1), {"single"}, {})

%!test # functions that are called by name
%! warning ("off", "gpulinalg:host-fallback", "local");
%! G = @gpuArray;
%! assert_same (cell2mat (cat (3, {G([1, 2])}, {G([3, 4])})), cat (3, [1, 2], [3, 4]));
%! assert_same (cellfun ("sum", {G([1, 2]), G(4)}), [3, 4]);
%! assert_same (cellfun ("sum", {5, G([1, 2])}), [5, 3]);
%! assert_same (accumarray ({G([1; 2]), G([1; 2])}, [3; 4]), [3, 0; 0, 4]);
%! assert_same (builtin ("cat", 3, G (1), G (2)), cat (3, 1, 2));

%!test # the gpuArray may be in any of cellfun's cell arrays
%! warning ("error", "gpulinalg:host-fallback", "local");
%! assert_same (cellfun ("max", {1, 5}, {gpuArray(2), 3}), [2, 5]);

%!test # functions that refuse objects
%! warning ("error", "gpulinalg:host-fallback", "local");
%! G = gpuArray ([1, 2]);
%! assert (evalc ("printf ('%d,', G); fprintf (1, '%d', G)"), "1,2,12");
%! fail ("error ('Octave:some-id', 'got %d %d', G)", "^got 1 2$");
%! fail ("warning ('got %d %d', G)", "warning", "got 1 2");
%! fail ("assert (false, 'got %d %d', G)", "got 1 2");

%!test
%! assert (all (ismember ({"sum", "svd"}, methods (gpuArray (1)))));
%! assert (ismethod (gpuArray (1), "sum") && ! ismethod (gpuArray (1), "no_such_method"));
%! assert (strfind (get_help_text ("gpulinalg"), "gputrsm"));

%!test # a user's class, old or new in style, wins over gpuArray as it does over a host matrix
%! folder = tempname ();
%! files = {"@older/older.m", "function x = older (), x = class (struct (), 'older'); end"
%!          "@older/which_one.m", "function s = which_one (a, b), s = 'older'; end"
%!          "@older/plus.m", "function s = plus (a, b), s = 'older'; end"
%!          "@older/dot.m", "function s = dot (a, b), s = 'older'; end"
%!          "@meek/meek.m", "function x = meek (), x = class (struct (), 'meek'); inferiorto gpuArray; end"
%!          "@meek/which_one.m", "function s = which_one (a, b), s = 'meek'; end"
%!          "newer.m", ["classdef newer\n methods\n function s = which_one (a, b), s = 'newer'; end\n", ...
%!                      "function s = plus (a, b), s = 'newer'; end\n end\n end"]};
%! unwind_protect
%!   cellfun (@(name) mkdir (fullfile (folder, name)), {"@older", "@meek"});
%!   for file = files'
%!     fid = fopen (fullfile (folder, file{1}), "w");
%!     fputs (fid, [file{2}, "\n"]);
%!     fclose (fid);
%!   endfor
%!   run_child ({sprintf("addpath ('%s'); G = gpuArray (1);", folder)
%!               "assert ({G + older(), which_one(G, older ()), dot(G, older ())}, repmat ({'older'}, 1, 3));"
%!               "assert ({which_one(G, newer ()), G + newer()}, {'newer', 'newer'});"
%!               "fail ('which_one (G, meek ())', 'undefined');"});
%! unwind_protect_cleanup
%!   confirm_recursive_rmdir (false, "local");
%!   rmdir (folder, "s");
%! end_unwind_protect
