// SPDX-License-Identifier: GPL-3.0-or-later
// The forms of pairs: those that take no work, and keeping the others with their first factor.
#ifndef GLA_CORE_KRONSOLVE_KEPT_FORMS_H
#define GLA_CORE_KRONSOLVE_KEPT_FORMS_H

#include "core/kronsolve/pair_form.h"

// An order that does not depend on the terms, so that modes with the same factors share a form.
bool gla_comes_first(gla_matrix a, gla_matrix b);

// Finds the forms, or takes those that are kept with the factors. A diagonal form may
// have any growth, even an infinite one. A triangular one has none.
gla_status gla_find_pair_forms(gla_call *call, gla_pair *const *pairs, int count, bool triangular);

#endif
