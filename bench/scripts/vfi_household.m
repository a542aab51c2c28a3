## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## A household's savings under fluctuating income: value-function iteration with Howard
## steps on a coarse and then a fine grid of assets, and the stationary distribution.
##
## put/get: @gpuArray/@gather, or @(x) x twice.  Up to 1200 asset levels and 21 incomes.
## r = [mean assets; Gini index; median assets; consumption; value; 1 + last change]

function r = vfi_household (put, get, scale)

  na    = [30, 150, 400, 1200](scale);
  nz    = [2, 3, 5, 7](scale);           # persistent states (times 3 transitory)
  iters = [3, 10, 15, 20](scale);
  ndist = [10, 100, 200, 300](scale);
  beta = 0.95;  sigma = 2;  rate = 0.03;

  Pz = 1;  q = 0.95;                  # Rouwenhorst chain
  for k = 2:nz
    Z = zeros (k-1, 1);
    Pz = q * [Pz, Z; Z', 0] + (1-q) * [Z, Pz; 0, Z'] + (1-q) * [Z', 0; Pz, Z] + q * [0, Z'; Z, Pz];
    Pz = Pz ./ sum (Pz, 2);
  endfor
  P = kron (put (Pz), put (repmat ([0.25, 0.5, 0.25], 3, 1)));
  income = put (kron (exp (linspace (-0.8, 0.8, nz)), [0.8, 1, 1.2]));
  ns = numel (income);

  for m = [round(na / 3), na]
    a = put (40 * linspace (0, 1, m)' .^ 2);
    if (m < na)
      V = ((rate * a + income) .^ (1-sigma) / (1-sigma)) / (1 - beta);
    else
      V = interp1 (aold, V, a, "linear", "extrap");
    endif
    c = (1 + rate) * a' + reshape (income, 1, 1, ns) - a;      # (a', a, s)
    util = c .^ (1-sigma) / (1-sigma);
    util(c <= 0) = -Inf;
    [ia, is] = ndgrid (put (1:m), put (1:ns));
    for it = 1:iters
      EV = beta * V * P';
      [Vnew, pol] = max (util + permute (EV, [1, 3, 2]), [], 1);
      Vnew = squeeze (Vnew);  pol = squeeze (pol);
      gap = max (abs (Vnew(:) - V(:)));
      V = Vnew;
      if (gap < 1e-8)
        break;
      endif
      upol = util(sub2ind (size (util), pol, ia, is));
      next = sub2ind ([m, ns], pol, is);
      for h = 1:(2 * scale)
        EV = beta * V * P';
        V = upol + EV(next);
      endfor
    endfor
    aold = a;
  endfor

  ## Transition on (a, s): the savings policy, then the income shock
  Q = sparse (next(:), (1:na*ns)', 1, na*ns, na*ns);
  T = kron (sparse (P'), speye (na)) * Q;
  mu = ones (na*ns, 1, "like", V) / (na*ns);
  for it = 1:ndist
    mu = T * mu;
  endfor

  pa = accumarray (ia(:), mu);
  F = cumsum (pa);  lorenz = cumsum (pa .* a) / (pa' * a);
  gini = 1 - sum (pa .* (lorenz + [0; lorenz(1:end-1)]));
  cons = (1 + rate) * a + income - a(pol);
  r = get ([pa' * a; gini; a(find (F >= 0.5, 1)); mu' * cons(:); mu' * V(:); 1 + gap]);

endfunction
