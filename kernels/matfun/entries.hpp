// SPDX-License-Identifier: GPL-3.0-or-later
// The entries of gla_matfun_ops, which says what each does.
#pragma once

#include "gla/matfun.h"

namespace gla::matfun {

gla_status combine(const gla_dense *sum, const gla_dense *terms, const gla_weights *weights);
gla_status begin_square(const gla_dense *partial, void *next_d, const gla_dense *n, const void *d);
gla_status sylvester_leaf(const gla_dense *a, const gla_dense *b, const gla_dense *c, double least);

} // namespace gla::matfun
