// SPDX-License-Identifier: GPL-3.0-or-later
// The whole core, for the glue.
#ifndef GLA_CORE_H
#define GLA_CORE_H

#ifdef __cplusplus
extern "C" {
#endif

#include "core/direct/direct.h"
#include "core/fft/fft.h"
#include "core/fusion/fusion.h"
#include "core/kron/kron.h"
#include "core/kronop/kronop.h"
#include "core/kronsolve/kronsolve.h"
#include "core/matfun/matfun.h"
#include "core/operators/functions.h"
#include "core/operators/operators.h"
#include "core/pages/pages.h"
#include "core/reorder/reorder.h"
#include "core/solver/solver.h"

#ifdef __cplusplus
}
#endif
#endif
