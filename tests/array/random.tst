## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The device's random numbers.

%!function start_at (key, counter)
%!  join = @(words) bitshift (uint64 (words(2)), 32) + uint64 (words(1));
%!  gpurng (struct ("State", [join(key), join(counter(1:2)), join(counter(3:4))]));
%!endfunction

## The known answers for Philox4x32-10 that its authors publish with Random123:
## a counter, a key and four words.  A double shows 52 bits of two words.
%!test
%! known = {"00000000 00000000 00000000 00000000 00000000 00000000 6627e8d5 e169c58d bc57ac4c 9b00dbd8"
%!          "ffffffff ffffffff ffffffff ffffffff ffffffff ffffffff 408f276d 41c83b0e a20bc7c6 6d5451fd"
%!          "243f6a88 85a308d3 13198a2e 03707344 a4093822 299f31d0 d16cfe09 94fdcceb 5001e420 24126ea1"};
%! for line = known'
%!   words = hex2dec (strsplit (line{1}))';
%!   start_at (words(5:6), words(1:4));
%!   assert (gather (rand (1, 2, "gpuArray")),
%!           (words([7, 9]) * 2^20 + floor (words([8, 10]) / 2^12) + 0.5) / 2^52);
%!   start_at (words(5:6), words(1:4));
%!   assert (gather (rand (1, 4, "single", "gpuArray")),
%!           single ((floor (words(7:10) / 2^9) + 0.5) / 2^23));
%!   start_at (words(5:6), words(1:4));
%!   assert (gather (randi (2^32, "gpuArray")), words(7) + 1);
%! endfor

%!test # every back end gives the CPU's numbers, whatever the sizes of the calls
%! draw = ["gpurng (5); x = [rand(2, 1, 'gpuArray'); rand(4097, 1, 'gpuArray');", ...
%!         "double(rand (1027, 1, 'single', 'gpuArray')); randi([-3, 2^50], 99, 1, 'gpuArray');", ...
%!         "randn(51, 1, 'gpuArray'); double(randn (51, 1, 'single', 'gpuArray'))];"];
%! eval (draw);
%! output = run_child ({strrep(draw, "rand(2, 1, 'gpuArray'); rand(4097", "rand(4099")
%!                      "printf ('%.17g ', x);"}, "GPULINALG_BACKEND=cpu");
%! assert (gather (x), sscanf (output, "%f"), [zeros(5225, 1); 1e-14 * ones(51, 1); 1e-5 * ones(51, 1)]);

## Each statistic must lie within 4.5 of its standard deviations.
%!function assert_means (samples, expected, variances)
%!  assert (mean (samples), expected, 4.5 * sqrt (variances / rows (samples)));
%!endfunction

%!test # moments and tails
%! gpurng (1);
%! for type = {"double", "single"}
%!   u = double (gather (rand (4e5, 1, type{1}, "gpuArray")));
%!   assert (0 < min (u) && max (u) < 1);
%!   assert_means ([u, u .^ 2, u < 1e-3, u > 1 - 1e-3], [1/2, 1/3, 1e-3, 1e-3], [1/12, 4/45, 1e-3, 1e-3]);
%!   z = double (gather (randn (4e5, 1, type{1}, "gpuArray")));
%!   assert_means (z .^ (1:4), [0, 1, 0, 3], [1, 2, 15, 96]);
%!   tails = erfc ([1, 2, 3, 3.5] / sqrt (2)) / 2;
%!   assert_means ([z > [1, 2, 3, 3.5], z < -[1, 2, 3, 3.5]], [tails, tails], [tails, tails]);
%! endfor
%! k = gather (randi ([-2, 3], 1e5, 1, "gpuArray"));
%! assert_means (k == -3:4, [0, ones(1, 6) / 6, 0], [0, ones(1, 6) * 5 / 36, 0]);

%!test # independence within a call, across calls and across seeds
%! gpurng (2);
%! a = gather (randn (1e5 + 1, 1, "gpuArray"));
%! b = gather (randn (1e5 + 1, 1, "gpuArray"));
%! gpurng (3);
%! c = gather (randn (1e5 + 1, 1, "gpuArray"));
%! others = [b, c, circshift(a, 1), circshift(a, 2)];
%! assert_means ([a .* others, (a .^ 2 - 1) .* (others .^ 2 - 1)], zeros (1, 8), repelem ([1, 4], 4));
%! assert (isempty (intersect (a, b)));

%!test # it is independent of Octave's generator, and each process has another seed
%! [host, device] = deal (rand ("state"), gpurng ());
%! G = gpuArray.rand (3) + gpuArray.randn (3) + gpuArray.randi (5, 3);
%! assert (rand ("state"), host);
%! gpurng (device);
%! assert (! isgpuarray (rand (gpuArray (2))));
%! assert (gpurng (), device);
%! first = @() run_child ("disp (gpurng ().Seed)");
%! assert (! strcmp (first (), first ()));

%!test
%! model = gpuArray (single (1));
%! for G = {rand(2, 3, "like", model), randn([2, 3], "like", model), randi(9, 2, 3, "like", model)}
%!   assert ({class(G{1}), underlyingType(G{1}), size(G{1})}, {"gpuArray", "single", [2, 3]});
%! endfor

%!warning <IMAX exceeds requested type> randi (2^25, "single", "gpuArray");
%!error <IMIN.* <= IMAX> randi ([3, 2], "gpuArray")
%!error <integer> gpuArray.randi (2.5)
%!error <IMAX must be given> gpuArray.randi ()
%!error <must be numeric, not logical> randi (9, "logical", "gpuArray")
