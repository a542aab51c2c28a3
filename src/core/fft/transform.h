// SPDX-License-Identifier: GPL-3.0-or-later
// A transform along any dimensions, from the layouts that the back end takes.
#ifndef GLA_CORE_FFT_TRANSFORM_H
#define GLA_CORE_FFT_TRANSFORM_H

#include "core/value/value.h"
#include "gla/fft.h"

// `to` and `from` are columns of all the entries, and may be the same. The layout has one length
// if `inner` is above 1, and an `outer` of 1 if it has more than GLA_FFT_MAX_RANK.
gla_status gla_transform(gla_call *call, gla_dense to, gla_dense from, gla_fft_layout layout,
                         gla_fft_direction direction);

#endif
