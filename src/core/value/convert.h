// SPDX-License-Identifier: GPL-3.0-or-later
// Changing the type, kind or layout of a matrix. Each moves it to the call's back end, and only
// relabels it if it already has the form. The original storage is never changed.
#ifndef GLA_CORE_VALUE_CONVERT_H
#define GLA_CORE_VALUE_CONVERT_H

#include "core/value/matrix.h"

// The back end's copy between views, which here may be empty.
gla_status gla_copy(gla_call *call, gla_dense to, gla_dense from);
// A new, plain matrix with the entries of a view.
gla_status gla_copy_of(gla_call *call, gla_matrix *out, gla_dense view);
// Keeps the kind. For a sparse matrix the caller sees to it that no value becomes zero.
gla_status gla_convert(gla_call *call, gla_matrix *a, gla_type type);
gla_status gla_make_dense(gla_call *call, gla_matrix *a);
// Applies the conjugate flag, and for a dense matrix the transposed flag too.
gla_status gla_make_plain(gla_call *call, gla_matrix *a);
// Dense only; shares the values of a plain matrix.
gla_status gla_reshape(gla_call *call, gla_matrix *a, int64_t rows, int64_t cols);
gla_status gla_new_zeros(gla_call *call, gla_matrix *out, gla_type type, int64_t rows,
                         int64_t cols);

#endif
