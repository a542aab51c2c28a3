## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## A state-vector simulation of QAOA for weighted MaxCut, then sampled measurements
## and the entanglement of part of the register.
##
## put/get: @gpuArray/@gather, or @(x) x twice.  Up to 21 qubits.
## r = [approximation ratio; probability of the best cut; CVaR; distinct outcomes; entropy]

function r = qaoa_maxcut (put, get, scale)

  n      = [8, 14, 18, 21](scale);
  depth  = [2, 4, 6, 5](scale);
  nshots = [200, 1e4, 1e5, 1e5](scale);
  rand ("state", 3);
  edges = [1:n, 1:2:n; 2:n, 1, mod((1:2:n) + 2, n) + 1]';
  wt = 0.5 + rand (rows (edges), 1);
  shots = put (rand (nshots, 1));

  ## Cut value of every bit string
  idx = put (uint32 (0:2^n-1)');
  cost = zeros (2^n, 1, "like", shots);
  for e = 1:rows (edges)
    differ = bitxor (bitshift (idx, 1 - edges(e,1)), bitshift (idx, 1 - edges(e,2)));
    cost = cost + wt(e) * double (bitand (differ, 1));
  endfor

  psi = ones (2^n, 1, "like", cost) / sqrt (2^n);
  for l = 1:depth
    gamma = 0.7 * l / depth;  beta = 0.6 * (1 - (l - 0.5) / depth);
    psi = exp (-1i * gamma * cost) .* psi;
    Rx = put ([cos(beta), -1i*sin(beta); -1i*sin(beta), cos(beta)]);
    for q = 1:3:n                     # mixer, up to three qubits fused per gate
      k = min (3, n - q + 1);
      U = Rx;
      for i = 2:k
        U = kron (U, Rx);
      endfor
      t = permute (reshape (psi, 2^(q-1), 2^k, []), [2, 1, 3]);
      t = reshape (U * reshape (t, 2^k, []), 2^k, 2^(q-1), []);
      psi = reshape (permute (t, [2, 1, 3]), [], 1);
    endfor
  endfor

  prob = abs (psi) .^ 2;
  best = max (cost);
  cdf = cumsum (prob);
  [~, outcome] = histc (shots, [0; cdf / cdf(end)]);
  sampled = sort (cost(outcome), "descend");
  cvar = mean (sampled(1:nshots/10));

  M = reshape (psi, 2^min (8, n/2), []);
  rhoA = M * M';
  r = get ([prob' * cost / best; sum(prob(cost > best - 1e-9)); cvar; ...
            numel(unique (outcome)); -log(norm (rhoA, "fro")^2)]);

endfunction
