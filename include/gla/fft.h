// SPDX-License-Identifier: GPL-3.0-or-later
// Discrete Fourier transforms.
//
// The mirror image of position k along a length n is (n - k) mod n. Data is conjugate-symmetric if
// each entry is the conjugate of the one at its mirror image. Real data has such a transform, and
// such data has a real one, but a library keeps both facts only up to rounding.
#ifndef GLA_FFT_H
#define GLA_FFT_H

#include "gla/array.h"

// The most lengths that the libraries transform at once.
enum { GLA_FFT_MAX_RANK = 3 };

typedef enum gla_fft_direction { GLA_FFT_FORWARD, GLA_FFT_INVERSE } gla_fft_direction;

// Contiguous entries, inner x lengths x outer, transformed along each of the lengths, which are at
// least 2. If `inner` is above 1, there is one length and `outer` is 1.
typedef struct gla_fft_layout {
  int64_t inner;
  gla_dims lengths;
  int64_t outer;
} gla_fft_layout;

// What is wrong with calling data real, or conjugate-symmetric, as bits.
typedef enum gla_fft_finding { GLA_FFT_NOT_REAL = 1, GLA_FFT_NOT_SYMMETRIC = 2 } gla_fft_finding;

typedef struct gla_fft_finish {
  const unsigned *findings; // about the data that was transformed
  double divisor;
  bool conjugate;
} gla_fft_finish;

// Each view is a column of all the entries. `findings` is in the back end's memory, so none of
// these waits.
typedef struct gla_fft_ops {
  // Comes before the rest. GLA_UNSUPPORTED if there is no library to use.
  gla_status (*open)(void);
  gla_status (*survey)(unsigned *findings, const gla_dense *data, const gla_fft_layout *layout);
  // Unscaled, for up to GLA_FFT_MAX_RANK lengths. Complex data may be transformed in place, and
  // is otherwise kept. Real data goes only forward, and gives positions 0 to n / 2 of the first
  // length.
  gla_status (*transform)(const gla_dense *to, const gla_dense *from, const gla_fft_layout *layout,
                          gla_fft_direction direction);
  // Divides and conjugates a transform. If the data was real, fills in the mirror images of
  // positions 0 to n / 2; if it was conjugate-symmetric, clears the imaginary parts.
  gla_status (*finish)(const gla_dense *transform, const gla_fft_layout *layout,
                       const gla_fft_finish *finish);
} gla_fft_ops;

#endif
