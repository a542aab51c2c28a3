## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {} assert_same_figures ()
## Assert that each kind of plot gives the current figure the same properties,
## in the same classes, from gpuArrays as from host arrays.
## @end deftypefn

function assert_same_figures ()

  [x, y, X, F] = deal (1:3, [2, 5, 3], magic (3), [1, 2, 3]);
  V = [0, 0; 1, 0; 1, 1];
  plots = {@(G) plot (G (x), y, "linewidth", G (2)), @(G) plot3 (x, y, G (x)), ...
           @(G) semilogy (G (single (y))), @(G) pcolor (G (X)), @(G) surf (x, y, G (X)), ...
           @(G) surface (G (X)), @(G) mesh (G (X)), @(G) contour (G (X)), @(G) imagesc (G (X)), ...
           @(G) image ("cdata", G (X)), @(G) imshow (G (X > 4)), @(G) line (G (x), G (y)), ...
           @(G) line ("xdata", x, "ydata", G (y)), @(G) patch (G (x), G (y), G (x')), ...
           @(G) patch (struct ("faces", G (F), "vertices", G (V))), @(G) fill (G (x), y, "r"), ...
           @(G) text (G (1), G (2), "a"), @(G) title ("a", "fontsize", G (7)), @(G) area (G (y)), ...
           @(G) bar (G (y)), @(G) stairs (G (y)), @(G) scatter (x, y, G (y), G (X / 9)), ...
           @(G) trisurf (G (F), x, y, G (y)), @(G) spy (G (speye (3))), @(G) hist (G (y)), ...
           @(G) rectangle ("position", G ([1, 2, 3, 4])), @(G) colormap (G (X / 9)), ...
           @(G) xlim ([G(1), G(4)]), @(G) ylim (gca (), G ([1, 4])), @(G) caxis (G ([1, 4])), ...
           @(G) axis (G ([1, 2, 3, 4])), @(G) xticks (G (x)), @(G) view (G ([10, 20])), ...
           @(G) axes ("position", G ([0, 0, 0.5, 0.5])), @(G) set (gca (), "zlim", G ([1, 4])), ...
           @(G) set (imagesc (X), "cdata", G (X')), @(G) set (plot (x), "ydata", G (y)), ...
           @(G) set (plot (x), struct ("ydata", G (y))), @(G) set (bar (x), "ydata", G (y)), ...
           @(G) set (plot ([x; y]'), {"xdata", "ydata"}, {G(x), y; G(y), G(x)}), ...
           @(G) feval (@pcolor, G (X))};
  for draw = plots
    try
      observed = properties_after (draw{1}, @gpuArray);
      expected = properties_after (draw{1}, @(X) X);
      differs = ! strcmp (observed, expected);
      assert (observed(differs), expected(differs));
    catch failure
      error ("%s: %s", func2str (draw{1}), failure.message);
    end_try_catch
  endfor

endfunction

## The class, size and value of each numeric property, but for the handles, as texts.
function values = properties_after (draw, place)

  clf ("reset");
  set (gcf (), "visible", "off");
  draw (place);
  values = {};
  for h = findall (gcf ())'
    for [value, name] = __get__ (h)
      if ((isnumeric (value) || islogical (value))
          && (isgpuarray (value) || ! any (ishghandle (value(value < 0)))))
        values{end+1} = [name, " ", class(value), sprintf(" %.17g", size (value), value)];
      endif
    endfor
  endfor

endfunction
