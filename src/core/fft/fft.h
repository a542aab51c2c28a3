// SPDX-License-Identifier: GPL-3.0-or-later
// Octave's discrete Fourier transforms.
#ifndef GLA_CORE_FFT_H
#define GLA_CORE_FFT_H

#include "core/array/array.h"
#include "gla/fft.h"

// Each function first cuts x to the given lengths, or pads it with zeros (fft.c).

enum { GLA_OWN_LENGTH = -1 };

// `dim` counts from 0, or is GLA_FIRST_LONG_DIM.
gla_status gla_fft(gla_call *call, gla_array *out, gla_fft_direction direction, gla_array x,
                   int64_t length, int dim);
// Transforms each page.
gla_status gla_fft2(gla_call *call, gla_array *out, gla_fft_direction direction, gla_array x,
                    int64_t rows, int64_t cols);
gla_status gla_fftn(gla_call *call, gla_array *out, gla_fft_direction direction, gla_array x,
                    gla_dims lengths);

#endif
