// SPDX-License-Identifier: GPL-3.0-or-later
// What every estimate of a condition number shares, on the host and in kernels.
#ifndef GLA_CONDITION_H
#define GLA_CONDITION_H

#include <float.h>

#include "gla/views.h"

GLA_EVERYWHERE double gla_epsilon(gla_type type) {
  return gla_is_single(type) ? FLT_EPSILON : DBL_EPSILON;
}

GLA_EVERYWHERE double gla_realmin(gla_type type) {
  return gla_is_single(type) ? FLT_MIN : DBL_MIN;
}

// Octave warns of a matrix if 1 + rcond is 1, or NaN.
GLA_EVERYWHERE bool gla_is_nearly_singular(double rcond, gla_type type) {
  return !(rcond > gla_epsilon(type) / 2);
}

// Entry i of the probe, a fixed vector with moduli from 1 to 2 and no structure. A \ probe is at
// least about as large as any column of inv (A). The chance that it is k times smaller is 1 / k.
GLA_EVERYWHERE float gla_probe_entry(uint32_t i) {
  uint32_t bits = (i + 1) * 0x9e3779b9U;
  bits = (bits ^ bits >> 15) * 0x85ebca6bU;
  bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
  const float modulus = 1 + (float)(bits >> 8 & 0x7fffff) * 0x1p-23F;
  return bits >> 31 ? -modulus : modulus;
}

#endif
