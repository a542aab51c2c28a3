## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## -*- texinfo -*-
## @deftypefn  {} {@var{compared} =} replay_octave_assertions (@var{share})
## @deftypefnx {} {@var{compared} =} replay_octave_assertions (@var{names})
## Run the @code{%!assert} cases of the installed Octave's numeric functions with
## their arguments on the device.  Raise an error if an answer differs from the
## host's, or if a case does not run and pass in a file that plain Octave passes.
##
## @var{compared} has the function's name for each call that was compared.  A call
## is not compared if it has no numeric or logical argument.
##
## Only about that @var{share} of the files is read, chosen by @code{rand}.
## Given the @var{names} of functions, only their calls are replayed, and the
## fallback is an error wherever the arguments are full arrays that fit a
## gpuArray, and option words that the manual does not leave to the host.
## @end deftypefn

function compared = replay_octave_assertions (choice)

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
  [compared, faults] = call_on_both ();
  if (isempty (compared))
    error ("replay_octave_assertions: no call was compared");
  elseif (! isempty (faults))
    error ("replay_octave_assertions: %d of %d calls differ\n%s", numel (faults), numel (compared),
           strjoin (faults, "\n"));
  endif

endfunction

function files = numeric_files ()

  folders = {"elfun", "general", "geometry", "linear-algebra", "ode", "optimization", ...
             "polynomial", "set", "signal", "sparse", "specfun", "special-matrix", "statistics"};
  sources = {"besselj", "bitfcns", "bsxfun", "cellfun", "chol", "conv2", "data", "det", "dot", ...
             "eig", "ellipj", "fft", "fft2", "fftn", "filter", "find", "gcd", "givens", "hess", ...
             "inv", "kron", "lookup", "lu", "mappers", "matrix_type", "max", "mgorth", "perms", ...
             "pinv", "pow2", "psi", "qr", "quad", "quadcc", "rcond", "schur", "sparse", "sqrtm", ...
             "sub2ind", "svd", "sylvester", "tril", "typecast"};
  scripts = fullfile (__octave_config_info__ ("fcnfiledir"), folders, "*.m");
  compiled = fullfile (__octave_config_info__ ("octtestsdir"), "libinterp", "*",
                       strcat (sources, ".cc-tst"));
  files = cellfun (@glob, [scripts, compiled], "UniformOutput", false);

  ## Octave 7 has no tests of fftn, and has perms and pow2 as function files.
  optional = {"fftn", "perms", "pow2"};
  missing = setdiff ([folders, sources](cellfun ("isempty", files)), optional);
  if (! isempty (missing))
    error ("replay_octave_assertions: Octave's tests of %s are missing", strjoin (missing, ", "));
  endif
  files = vertcat (files{:});

endfunction

## The functions that are left out.  class, isa and typeinfo tell a gpuArray from a host array, toc
## reads the clock, tensorprod takes only a literal [], and integer sums saturate once.
function names = exceptions ()
  names = {"class", "isa", "typeinfo", "tensorprod", "toc"};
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
  originals = blocks;
  blocks(is_assertion) = regexprep (blocks(is_assertion),
                                    ['(?<![\w.@"''])(', strjoin(names, "|"), ') \((?!\))'],
                                    "call_on_both (@$1, ");
  keep(is_assertion) = ! cellfun ("isempty", strfind (blocks(is_assertion), "call_on_both"));

  if (! any (keep & is_assertion))
    return;
  endif
  try
    run_test_blocks (blocks(keep), file);
  catch failure
    ## With some BLAS libraries, Octave fails tests of its own.
    if (passes (originals(keep), file))
      rethrow (failure);
    endif
  end_try_catch

endfunction

function tf = passes (blocks, file)

  try
    run_test_blocks (blocks, file);
    tf = true;
  catch
    tf = false;
  end_try_catch

endfunction
