## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{rows} =} pages_rows (@var{small})
## Products, Cholesky factors and solves of 2^24 entries in pages of order n.
## @end deftypefn

function rows = pages_rows (small)

  rows = [];
  for n = [4, 8, 16, 32, 64, 128]
    count = merge (small, 2, 2^24 / n^2);
    row = @(name, job, peer, varargin) ...
      bench_row ("device", sprintf ("pages: %s, n = %d", name, n), {job, n, count, @gpuArray}, ...
                 "peer", sprintf ("%s %d %d", peer, n, count), varargin{:});
    target = @(low, high) {low, high}{1 + (n > 32)};
    rows = [rows, row("product", @product_job, "page_product", ...
                      target ({"share", 0.75}, {"speedup", 0.9}){:}), ...
            row("Cholesky", @cholesky_job, "page_cholesky", "speedup", target (2.5, 1.5)), ...
            row("triangular solve", @triangle_job, "page_triangle", "speedup", target (2.5, 1.5)), ...
            row("general solve", @general_job, "page_solve", "speedup", target (2, 2.5))];
  endfor

  ## Orders that are no power of two, against the next that is.
  for n = [3, 6, 9, 12]
    count = merge (small, 2, floor (2^24 / n^2));
    row = @(name, job) ...
      bench_row ("device", sprintf ("pages: %s, n = %d", name, n), {job, n, count, @gpuArray}, ...
                 "within", {2, sprintf("pages: %s, n = %d", name, 2^nextpow2 (n))});
    rows = [rows, row("product", @product_job), row("Cholesky", @cholesky_job), ...
            row("general solve", @general_job)];
  endfor

  on_cpu = @(name, job, n, entries, speedup) ...
    bench_row ("cpu", sprintf ("pages: %s, n = %d", name, n), ...
               {job, n, merge(small, 2, floor (entries / n^2)), @(x) x}, "speedup", speedup);
  for n = [2, 3, 4, 8, 12, 16]
    rows = [rows, on_cpu("product against blkmm", @product_job, n, 2^22, 2)];
  endfor
  rows = [rows, on_cpu("solve against a loop", @general_job, 4, 2^19, 20), ...
          on_cpu("Cholesky against a loop", @cholesky_job, 4, 2^19, 20)];

endfunction

function A = random_pages (n, count, put, seed)
  A = put (reshape (bench_random (n, n * count, seed), n, n, count));
endfunction

function A = loop_of_chol (A)
  for k = 1:size (A, 3)
    A(:,:,k) = chol (A(:,:,k));
  endfor
endfunction

function B = loop_of_solves (A, B)
  for k = 1:size (A, 3)
    B(:,:,k) = A(:,:,k) \ B(:,:,k);
  endfor
endfunction

## Whether A * B = C on some pages, the last among them, by Octave's own product.
function tf = has_product (A, B, C)

  some = unique (round (linspace (1, size (C, 3), 100)));
  pick = @(X) gather (X(:,:,some));
  tf = bench_close (blkmm (pick (A), pick (B))(:), pick (C)(:));

endfunction

function job = product_job (n, count, put)

  [A, B] = deal (random_pages (n, count, put, 0), random_pages (n, count, put, 1));
  job.run = @() pagemtimes (A, B);
  job.check = @(C) has_product (A, B, C);
  job.bytes = 3 * 8 * numel (A);
  if (! isgpuarray (A))
    job.octave = @() blkmm (A, B);
  endif

endfunction

function job = cholesky_job (n, count, put)

  A = random_pages (n, count, put, 0);
  A = A + pagetranspose (A) + n * full (eye (n));
  job.run = @() pagefun (@chol, A);
  job.check = @(R) has_product (pagetranspose (R), R, A);
  job.bytes = 2 * 8 * numel (A);
  if (! isgpuarray (A))
    job.octave = @() loop_of_chol (A);
  endif

endfunction

function job = solve_job (A, B)

  job.run = @() pagemldivide (A, B);
  job.check = @(X) has_product (A, X, B);
  job.bytes = 3 * 8 * numel (A);
  if (! isgpuarray (A))
    job.octave = @() loop_of_solves (A, B);
  endif

endfunction

function job = triangle_job (n, count, put)
  job = solve_job (pagefun (@tril, random_pages (n, count, put, 0)) + n * full (eye (n)),
                   random_pages (n, count, put, 1));
endfunction

function job = general_job (n, count, put)
  job = solve_job (random_pages (n, count, put, 0), random_pages (n, count, put, 1));
endfunction
