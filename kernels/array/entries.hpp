// SPDX-License-Identifier: GPL-3.0-or-later
// The entries of gla_array_ops, which says what each does.
#pragma once

#include "gla/array.h"

namespace gla::array {

gla_status evaluate(gla_strided *out, gla_program *program, bool *has_failed);
gla_status reduce(const gla_lines *lines);
gla_status reduce_program(const gla_lines *lines, gla_program *program, int dim, bool *has_failed);
gla_status scan(const gla_lines *lines);
gla_status sort(const gla_sorting *sorting);
gla_status search(const gla_search *search);
gla_status accumulate(const gla_accumulation *accumulation);
gla_status permute(void *out, const gla_dims *dims, const gla_strided *x);
gla_status convolve(const gla_convolution *convolution);
gla_status filter(const gla_filtering *filtering);
gla_status interpolate(const gla_interpolation *interpolation, bool *ascends);
gla_status gather(const gla_selection *selection);
gla_status scatter(const gla_selection *selection);
gla_status drop_repeats(double *list, int64_t count, int64_t largest);
gla_status find(double *positions, const bool *mask, int64_t count);
gla_status ramp(double *entries, const gla_ramp *ramp);

} // namespace gla::array
