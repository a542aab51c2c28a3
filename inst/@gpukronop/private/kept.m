## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{note} =} kept (@var{K}, @var{A}, @var{topic}, @var{make})
## The cell @code{@var{make} (@var{A})} for a factor of @var{K}, made only once.
## It must not hold @var{A} itself, or a transpose of it.
## @end deftypefn

function note = kept (K, A, topic, make)

  note = __gpulinalg__ ("kept", K.host_cache, {A}, topic, @(A) {make(A{1})}){1};

endfunction
