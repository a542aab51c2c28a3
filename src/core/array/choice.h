// SPDX-License-Identifier: GPL-3.0-or-later
// Subscripts as the back end's selection. A range becomes a stride, and a list or a mask checked
// positions.
#ifndef GLA_CORE_ARRAY_CHOICE_H
#define GLA_CORE_ARRAY_CHOICE_H

#include "core/array/parts.h"

typedef struct gla_choice {
  gla_selection selection;
  gla_dims extent; // of the array as the subscripts see it, and as large as they need it
  bool exceeds;    // whether that is larger than the array
  double *may_repeat[GLA_MAX_RANK];
  gla_dims listed; // the dimensions of the last subscript
} gla_choice;

gla_status gla_choose(gla_call *call, gla_choice *c, const gla_dims *dims,
                      const gla_subscript *subscripts, int count);
// Makes `a` the whole array of the selection. With one subscript it must not be stored transposed.
void gla_point_at(gla_choice *c, gla_array a, const gla_subscript *subscripts);
// The one dimension whose size is not 1, or else -1.
int gla_vector_dim(const gla_dims *dims);

#endif
