// SPDX-License-Identifier: GPL-3.0-or-later
// Discrete Fourier transforms.
#ifndef GLA_FFT_H
#define GLA_FFT_H

#include "gla/backend.h"

typedef struct gla_fft_ops {
  gla_status (*open)(void);
} gla_fft_ops;

#endif
