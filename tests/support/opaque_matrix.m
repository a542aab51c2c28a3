## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {@var{K} =} opaque_matrix (@var{A})
## An object that stands for @var{A}, and has only the methods that the Krylov
## methods may ask of an operator.
## @end deftypefn

classdef opaque_matrix

  properties (Access = private)
    A
  endproperties

  methods

    function K = opaque_matrix (A)
      K.A = A;
    endfunction

    function y = mtimes (K, x)
      y = K.A * x;
    endfunction

    function y = mldivide (K, x)
      y = K.A \ x;
    endfunction

    function sizes = size (K)
      sizes = size (K.A);
    endfunction

    function n = rows (K)
      n = rows (K.A);
    endfunction

    function tf = issquare (K)
      tf = issquare (K.A);
    endfunction

    function tf = ishermitian (K)
      tf = ishermitian (gather (K.A));
    endfunction

    function tf = isreal (K)
      tf = isreal (K.A);
    endfunction

    function tf = isgpuarray (K)
      tf = isgpuarray (K.A);
    endfunction

  endmethods

endclassdef
