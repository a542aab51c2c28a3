## Copyright (C) 2026 The gpulinalg developers
## SPDX-License-Identifier: GPL-3.0-or-later

## The manual's own code, with this machine in the place of its two servers.

warning ("off", "gpulinalg:no-gpu");
page = fileread (fullfile (fileparts (mfilename ("fullpath")), "..", "..", "doc", "parallel.md"));
recipe = regexp (page, '## Several machines.*?```octave\n(.*?)```', "tokens", "once"){1};
eval (strrep (recipe, '"node1", "node2"', '"localhost"'));
assert (isgpuarray (X{1}));
assert (gather (K * [X{:}]), gather ([B{:}]), 1e-9);

fail ('pconnect ({"localhost"}, struct ("use_tls", false))');
disp ("The recipe works, and a client without authentication is refused.");
