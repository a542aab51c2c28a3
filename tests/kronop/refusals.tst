## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## What a Kronecker operator refuses, and how.

%!function assert_refused (f)
%!  try
%!    f ();
%!    error ("no error");
%!  catch failure
%!  end_try_catch
%!  assert (strcmp (failure.identifier, "gpulinalg:not-structured"), "%s: %s", func2str (f),
%!          failure.message);
%!  assert (regexp (failure.message, 'full \(K\)|only with \(\)'));
%!endfunction

%!test
%! K = gpukronop (magic (3), magic (2));
%! S = K + gpukronop (magic (2), magic (3));
%! C = diag (1:6) * K;
%! for f = {@() K + 1, @() K + ones (6), @() K .* K, @() 1 ./ K, @() K .^ 2, @() K ^ 0.5, @() 2 ^ K, ...
%!          @() horzcat (K, K), @() vertcat (gpuArray (1), K), @() [K, K], @() [K; K], @() [K, K; K, K], ...
%!          @() [ones(6, 1), K], @() K == K, @() ! K, @() K{1}, @() K(:), @() vec (K), @() K.scales, ...
%!          @() subsasgn (K, substruct ("()", {1}), 0), @() K * S, @() K \ K, @() norm (K, 3), ...
%!          @() gpuArray (ones (6)) .* K, @() inv (S), @() chol (S), @() norm (S), @() svd (S), ...
%!          @() rank (S), @() pinv (S), @() cond (S), @() sqrtm (S), @() S ^ -1, @() eig (S), ...
%!          @() expm (K), @() eig (K, K), @() inv (C), @() chol (C), @() svd (C), @() norm (C), ...
%!          @() expm (C), @() sqrtm (C), @() C \ ones (6, 1), @() det (C), @() eig (C), ...
%!          @() S \ ones (6, 1), @() det (S)}
%!   assert_refused (f{1});
%! endfor

%!test # every function of gpuArrays is the class's own, takes any object, or is refused
%! K = gpukronop (magic (3), magic (2));
%! own = strrep ({dir(fullfile (fileparts (which ("gpukronsum")), "@gpukronop", "*.m")).name}, ".m", "");
%! for_any_object = {"MException", "class", "error", "isa", "ismethod", "isobject", "methods", "warning"};
%! for name = setdiff (methods ("gpuArray"), [own, for_any_object])(:)'
%!   assert_refused (str2func (["@() " name{1} " (gpukronop (magic (2), 2))"]));
%! endfor

%!test # a product as large as the matrix
%! K = gpukronop (repmat ({magic(4)}, 1, 9){:});
%! S = spdiags (ones (4^9, 1), 1, 4^9, 4^9);
%! assert_refused (@() K * S);
%! assert_refused (@() eye (4^9)(end:-1:1,:) * K);
%! assert ((K * gpukronop (S))(1,2), 16^9);

%!error id=gpulinalg:not-structured K = gpukronop (magic (3), 2); pair = [K, K];

%!test # an error in brackets never waits in a cell
%! K = gpukronop (magic (3), 2);
%! twice = @(K) [K; K];
%! fail ('cellfun (@(K) [K, K], {K}, "UniformOutput", false);', "horzcat");
%! fail ('arrayfun (@(~) twice (K), 1, "UniformOutput", false);', "vertcat");
