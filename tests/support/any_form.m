## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{X} =} any_form (@var{A})
## @var{A} itself or one of its @code{stored_forms}, at random.
## @end deftypefn

function X = any_form (A)

  forms = [{A}, stored_forms(A)];
  X = forms{randi(numel (forms))};

endfunction
