## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## Checks what users read against the installed package: INDEX, help texts,
## demos, the Octave code and the links in README.md and doc/, and the table of what stays on the device.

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
    error ("no valid Texinfo help");
  endif
  [passed, tried] = doctest (name, "-quiet");
  if (tried == 0 || passed < tried)
    doctest (name);
    error ("the example in the help is missing or wrong");
  endif
endfunction

function run_demos (name)
  [code, starts] = test (name, "grabdemo");
  if (numel (starts) < 2)
    error ("no demo");
  endif
  for i = 1:numel (starts) - 1
    run_apart (code(starts(i):starts(i+1) - 1));
  endfor
endfunction

## The blocks run in order, as a reader would type them.
function run_page (page)
  blocks = regexp (fileread (page), '```octave\n(.*?)```', "tokens");
  states = warning ();
  restore = onCleanup (@() warning (states));
  run_apart (strjoin ([{""}, blocks{:}], "\n"));
endfunction

function check_links (page)
  for link = regexp (fileread (page), '\]\((?!http)([^)]+)\)', "tokens")
    [name, anchor] = strtok (["./", link{1}{1}], "#");
    target = merge (strcmp (name, "./"), page, fullfile (fileparts (page), name));
    if (! exist (target, "file"))
      error ("%s does not exist", target);
    elseif (! isempty (anchor))
      headings = regexp (lower (fileread (target)), '(?<=# )[^\n]+', "match");
      if (! any (strcmp (anchor(2:end), strrep (regexprep (headings, '[^\w -]', ""), " ", "-"))))
        error ("%s has no heading for %s", target, anchor);
      endif
    endif
  endfor
endfunction

## The table must list each method that runs on the device, and none that falls back.
## It may also list function files of Octave's, which call only such methods.
function check_device_table (page)
  table = regexp (fileread (page), '## What stays on the device\n\n(.*?)\n\n', "tokens", "once"){1};
  code = regexp (table, '`(.*?)`', "tokens");
  listed = regexp (strjoin ([code{:}]), '\<[a-z]\w+', "match");
  names = methods ("gpuArray")';
  on_host = cellfun (@(name) any (strfind (get_help_text (["@gpuArray/", name]), "computed on the host")),
                     names);
  creation = ostrsplit ("Inf NaN colon eye false inf nan ones rand randi randn speye true zeros", " ");
  language = ostrsplit (["MException class error fprintf horzcat isa isindex ismethod isobject ", ...
                         "methods printf sprintf vertcat warning"], " ");
  wrong = [intersect(listed, names(on_host)), ...
           setdiff(names(! on_host & ! strncmp (names, "__", 2)), [listed, creation, language])];
  if (! isempty (wrong))
    error ("the table and the methods disagree about %s", strjoin (wrong, ", "));
  endif
endfunction

function faults = count_faults (check, subjects)
  faults = 0;
  for subject = subjects
    try
      check (subject{1});
    catch failure
      printf ("%s: %s\n", strjoin (cellstr (subject{1})), failure.message);
      faults++;
    end_try_catch
  endfor
endfunction

pkg load doctest
warning ("off", "gpulinalg:no-gpu");

[~, names] = cellfun (@fileparts, glob ({"inst/*.m", "inst/pages/*.m"})', "UniformOutput", false);
public = names(! strncmp (names, "__", 2));
pages = glob ({"README.md", "doc/*.md"})';  # tests/cluster runs the code that needs servers
faults = count_faults (@check_index, {public}) ...
         + count_faults (@check_help, public) ...
         + count_faults (@run_demos, public) ...
         + count_faults (@check_links, pages) ...
         + count_faults (@run_page, setdiff (pages, "doc/parallel.md")) ...
         + count_faults (@check_device_table, {"doc/gpuarray.md"});
printf ("%d faults in the manual of %d functions\n", faults, numel (public));
exit (faults > 0);
