// SPDX-License-Identifier: GPL-3.0-or-later
// For tests: failures on demand, and a count of the memory that back ends have handed out.
#ifndef GLA_FAULTS_H
#define GLA_FAULTS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum gla_fault {
  GLA_FAULT_NONE,
  GLA_FAULT_ALLOCATION,
  GLA_FAULT_COPY,   // a transfer to or from a GPU
  GLA_FAULT_LAUNCH, // of a kernel
  GLA_FAULT_FATAL,  // a launch that loses the GPU for the rest of the process
} gla_fault;

// Makes the nth event of that kind from now fail, counting from 1, in place of any earlier plan.
void gla_plan_fault(gla_fault kind, int64_t nth);
bool gla_fault_pending(void);
// Counts one event, and says whether it is the one to fail.
bool gla_fault_due(gla_fault kind);

// Back ends add what they allocate and subtract what they release, as does whoever takes a block
// out of their hands.
void gla_count_live_bytes(int64_t change);
int64_t gla_live_bytes(void);
// The most that was live at once since the previous call.
int64_t gla_peak_bytes(void);

#ifdef __cplusplus
}
#endif
#endif
