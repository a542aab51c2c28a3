// SPDX-License-Identifier: GPL-3.0-or-later
// The structure of a factor that its operator can use.
#include "core/kronop/kronop.h"

gla_status gla_find_form(gla_call *call, const char **form, gla_matrix a) {
  *form = a.kind == GLA_KIND_PERMUTATION ? "permutation" : "general";
  if (a.kind == GLA_KIND_PERMUTATION || gla_is_empty(a) ||
      (a.kind == GLA_KIND_DENSE && a.rows != a.cols))
    return GLA_OK;
  if (a.kind != GLA_KIND_DIAGONAL)
    GLA_TRY(gla_find_shape(call, &a));
  if (a.kind == GLA_KIND_DIAGONAL || a.shape == GLA_DIAGONAL)
    *form = "diagonal";
  return GLA_OK;
}
