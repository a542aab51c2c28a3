## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{calls} =} replay_octave_assertions (@var{share})
## @deftypefnx {} {@var{calls} =} replay_octave_assertions (@var{names})
## Run the @code{%!assert} cases of the installed Octave's numeric functions with
## their arguments on the device, and raise an error if any answer differs from
## the one on the host.  Return the number of calls that were compared.
##
## Only about that @var{share} of the files is read, chosen by @code{rand}.
## Given the @var{names} of functions, only their calls are replayed, and the
## fallback is an error wherever the arguments are full arrays that fit a
## gpuArray, and option words that the manual does not leave to the host.
## @end deftypefn

function calls = replay_octave_assertions (choice)

  files = numeric_files ();
  guard = silence_warnings ();
  only = {};
  if (iscellstr (choice))
    only = choice;
    [~, names] = cellfun (@fileparts, files, "UniformOutput", false);
    files = files(ismember (names, only) | endsWith (files, "-tst"));
    warning ("error", "gpulinalg:host-fallback");
  else
    files = files(rand (size (files)) < choice);
  endif
  call_on_both ();
  for file = files'
    replay (file{1}, only);
  endfor
  [calls, faults] = call_on_both ();
  if (! isempty (faults))
    error ("replay_octave_assertions: %d of %d calls differ\n%s", numel (faults), calls,
           strjoin (faults, "\n"));
  endif

endfunction

function files = numeric_files ()

  folders = {"elfun", "general", "geometry", "linear-algebra", "ode", "optimization", ...
             "polynomial", "set", "signal", "sparse", "specfun", "special-matrix", "statistics"};
  sources = {"balance", "besselj", "bitfcns", "bsxfun", "cellfun", "chol", "conv2", "data", "det", ...
             "dot", "eig", "ellipj", "fft", "fft2", "fftn", "filter", "find", "gcd", "givens", ...
             "hess", "inv", "kron", "lookup", "lu", "mappers", "matrix_type", "max", "mgorth", ...
             "perms", "pinv", "pow2", "psi", "qr", "quad", "quadcc", "rcond", "schur", "sparse", ...
             "sqrtm", "sub2ind", "svd", "sylvester", "tril", "typecast"};
  files = [glob(fullfile (__octave_config_info__ ("fcnfiledir"), folders, "*.m"))
           glob(fullfile (__octave_config_info__ ("octtestsdir"), "libinterp", "*",
                          strcat (sources, ".cc-tst")))];

endfunction

## doc/gpuarray.md explains them.
function names = exceptions ()
  names = {"class", "isa", "typeinfo", "tensorprod"};
endfunction

function replay (file, only)

  blocks = octave_test_blocks (file);
  is_assertion = strncmp (blocks, "%!assert", 8);
  keep = is_assertion | ! cellfun ("isempty", regexp (blocks, '^%!(shared|function|endfunction)'));
  ## Tests may set the shared variables.
  if (any (strncmp (blocks, "%!shared", 8)))
    keep(1:find (is_assertion, 1, "last")) |= strncmp (blocks(1:find (is_assertion, 1, "last")), "%!test", 6);
  endif

  [~, name, extension] = fileparts (file);
  names = {name};
  if (! strcmp (extension, ".m"))
    names = unique (regexp (["", blocks{is_assertion}], '\<[A-Za-z]\w*(?= \()', "match"));
    names = names(cellfun (@(name) exist (name, "builtin") > 0, names));
  endif
  names = setdiff (names, exceptions ());
  if (! isempty (only))
    names = intersect (names, only);
  endif
  if (! any (is_assertion) || isempty (names))
    return;
  endif
  blocks(is_assertion) = regexprep (blocks(is_assertion),
                                    ['(?<![\w.@"''])(', strjoin(names, "|"), ') \((?!\))'],
                                    "call_on_both (@$1, ");
  keep(is_assertion) = ! cellfun ("isempty", strfind (blocks(is_assertion), "call_on_both"));

  copy = [tempname(), ".tst"];
  unwind_protect
    fid = fopen (copy, "w");
    fputs (fid, [blocks{keep}]);
    fclose (fid);
    evalc ("[~, ~] = test (copy, 'quiet', stdout);");
  unwind_protect_cleanup
    unlink (copy);
  end_unwind_protect

endfunction
