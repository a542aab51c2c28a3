## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Checks what users read against the installed package: INDEX, help texts,
## demos, the Octave code in README.md and the examples.

1;

function run_apart (code)
  evalc (code);
endfunction

function check_index (public)
  listed = regexp (fileread ("INDEX"), '^ +\S.*$', "match", "lineanchors",
                   "dotexceptnewline");
  differing = setxor (strsplit (strtrim (strjoin (listed))), public);
  if (! isempty (differing))
    error ("INDEX and inst/ disagree about %s", strjoin (differing, ", "));
  endif
endfunction

function check_help (name)
  [text, format] = get_help_text (name);
  [~, failed] = __makeinfo__ (text, "plain text");
  if (! strcmp (format, "texinfo") || failed)
    error ("%s has no valid Texinfo help", name);
  endif
  [passed, tried] = doctest (name, "-quiet");
  if (tried == 0 || passed < tried)
    doctest (name);
    error ("the example in the help of %s is missing or wrong", name);
  endif
endfunction

function run_demos (name)
  [code, starts] = test (name, "grabdemo");
  if (numel (starts) < 2)
    error ("%s has no demo", name);
  endif
  for i = 1:numel (starts) - 1
    run_apart (code(starts(i):starts(i+1) - 1));
  endfor
endfunction

## The blocks of one page run in order, as a reader would type them.
function run_page (file)
  blocks = regexp (fileread (file), '```octave\n(.*?)```', "tokens");
  if (isempty (blocks))
    error ("%s has no Octave example", file);
  endif
  run_apart (strjoin ([blocks{:}], "\n"));
endfunction

pkg load doctest
warning ("off", "gpulinalg:no-gpu");

[~, names] = cellfun (@fileparts, glob ("inst/*.m")', "UniformOutput", false);
public = names(! strncmp (names, "__", 2));
check_index (public);
cellfun (@check_help, public);
cellfun (@run_demos, public);
cellfun (@__parse_file__, glob ({"inst/*.m", "inst/*/*.m"}));
run_page ("README.md");

examples = glob ("examples/*.m");
cellfun (@(file) run_apart (sprintf ("source ('%s')", file)), examples);
printf ("The manual holds for %d functions and %d examples\n", numel (public),
        numel (examples));
