## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn {} {[@dots{}] =} gathered_outputs (@var{f}, @var{A}, @dots{})
## The outputs of @code{@var{f} (gpuArray (@var{A}), @dots{})}, gathered, once
## they are seen to be gpuArrays of the class, kind and size that Octave gives.
## Their values are left to the caller.
## @end deftypefn

function varargout = gathered_outputs (f, A, varargin)

  [expected{1:nargout}] = f (A, varargin{:});
  [varargout{1:nargout}] = f (gpuArray (A), varargin{:});
  assert (all (cellfun (@isgpuarray, varargout)));
  [varargout{:}] = gather (varargout{:});
  form = @(x) sprintf ("%s %s; ", mat2str (size (x)), strrep (typeinfo (x), "complex ", ""));
  forms = @(values) [cellfun(form, values, "UniformOutput", false){:}];
  assert (forms (varargout), forms (expected));
  assert (! isreal (A) || ! all (cellfun (@isreal, varargin)) || all (cellfun (@isreal, varargout)));

endfunction
