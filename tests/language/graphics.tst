## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Figures get host values, and plotting is no fallback.

## Runs the lines beside an invisible figure, in an Octave of its own.
%!function with_figure (varargin)
%!  run_child ([{"warning ('off', 'Octave:gnuplot-graphics'); graphics_toolkit gnuplot;"
%!               "warning ('error', 'gpulinalg:host-fallback');"
%!               "f = figure ('visible', 'off');"}; varargin(:)]);
%!endfunction

%!testif ; any (strcmp (available_graphics_toolkits (), "gnuplot"))
%! with_figure ("assert_same_figures ();");

%!testif ; any (strcmp (available_graphics_toolkits (), "gnuplot")) # a user's own data stays on the device
%! with_figure ("G = gpuArray ([1, 2]); h = line ('ydata', G, 'UserData', G); setappdata (h, 'a', G);",
%!              "set (h, 'buttondownfcn', {@disp, G}); guidata (f, struct ('a', G));",
%!              "kept = {get(h, 'userdata'), getappdata(h, 'a'), get(h, 'buttondownfcn'){2}, guidata(f).a};",
%!              "set (h, struct ('userdata', G)); kept{end+1} = get (h, 'userdata');",
%!              "set (h, {'xdata', 'userdata'}, {G, G}); kept{end+1} = get (h, 'userdata');",
%!              "assert (cellfun (@isgpuarray, kept), true (1, 6));");

%!test # the root object needs no toolkit
%! addproperty ("gpulinalg_test", 0, "data", gpuArray ([1, 2]));
%! assert (class (get (0, "gpulinalg_test")), "double");
%! set (0, "gpulinalg_test", gpuArray (single ([3, 4])));
%! assert (class (get (0, "gpulinalg_test")), "single");

%!test # with outputs, hist computes
%! warning ("off", "gpulinalg:host-fallback", "local");
%! counts = hist (gpuArray ([1, 2, 2, 3]), 3);
%! assert (isgpuarray (counts));
%! assert_same (counts, [1, 2, 1]);
