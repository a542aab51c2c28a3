// SPDX-License-Identifier: GPL-3.0-or-later
// Discrete Fourier transforms.
#ifndef GLA_CORE_FFT_H
#define GLA_CORE_FFT_H

#include "core/value/value.h"
#include "gla/fft.h"

#endif
