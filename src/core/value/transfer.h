// SPDX-License-Identifier: GPL-3.0-or-later
// Copying a matrix, as it is stored, to another memory. Each does nothing if it is there already.
#ifndef GLA_CORE_VALUE_TRANSFER_H
#define GLA_CORE_VALUE_TRANSFER_H

#include "core/value/matrix.h"

gla_status gla_to_backend(gla_call *call, gla_matrix *a);
// Uploads a matrix from the host, but clears new memory instead if it is dense and all zeros.
gla_status gla_to_backend_unless_zeros(gla_call *call, gla_matrix *a);
// Moves only that part of a dense matrix. The rest of the copy is undefined.
gla_status gla_part_to_backend(gla_call *call, gla_matrix *a, gla_shape part);
gla_status gla_download(gla_call *call, gla_matrix *a);

// Transfers to and from a device so far, by which a script can show that it stays there.
typedef struct gla_traffic {
  int64_t uploads, uploaded_bytes, downloads, downloaded_bytes;
} gla_traffic;
gla_traffic gla_traffic_so_far(void);

// Queues the kernels that fill `count` columns from `left`. It may not transfer anything.
typedef gla_status (*gla_panel_maker)(gla_call *call, const void *job, int64_t left, int64_t count);
// Has the dense `a` filled. If it is large and wanted on the host, it is also moved there, each
// panel of columns while the next is made.
gla_status gla_make_by_panels(gla_call *call, gla_matrix *a, gla_panel_maker make, const void *job);

#endif
