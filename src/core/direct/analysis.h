// SPDX-License-Identifier: GPL-3.0-or-later
// Analysing a pattern, or finding its analysis among those that are kept.
#ifndef GLA_CORE_DIRECT_ANALYSIS_H
#define GLA_CORE_DIRECT_ANALYSIS_H

#include "core/direct/tables.h"

// Takes the analysis of a recent matrix with the same stored pattern, if there was one. Declines if
// L alone is larger than the device.
gla_status gla_analyze(gla_call *call, gla_analysis *analysis, gla_matrix a,
                       const gla_structure *structure, gla_ordering ordering);

#endif
