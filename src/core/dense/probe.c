// SPDX-License-Identifier: GPL-3.0-or-later
// The vector with which matrices are tried.
#include "core/dense/dense.h"
#include "gla/condition.h"

gla_status gla_new_probe(gla_call *call, gla_matrix *probe, gla_type type, int64_t rows) {
  GLA_TRY(gla_new_on_host(call, probe, GLA_SINGLE, rows, 1));
  for (int64_t i = 0; i < rows; ++i)
    ((float *)gla_values_view(*probe).data)[i] = gla_probe_entry((uint32_t)i);
  GLA_TRY_ON(call, call->host, gla_convert(call, probe, type));
  return gla_to_backend(call, probe);
}
