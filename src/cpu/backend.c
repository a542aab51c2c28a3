// SPDX-License-Identifier: GPL-3.0-or-later
// The table of the back end that every install has.
#include "gla/backend.h"

#include "cpu/memory.h"

extern const gla_device_ops gla_cpu_device;
extern const struct gla_dense_ops gla_cpu_dense;
extern const struct gla_pages_ops gla_cpu_pages;
extern const struct gla_kron_ops gla_cpu_kron;
extern const struct gla_kronop_ops gla_cpu_kronop;
extern const struct gla_reorder_ops gla_cpu_reorder;
extern const struct gla_sparse_ops gla_cpu_sparse;
extern const struct gla_solver_ops gla_cpu_solver;

// Decompositions run on the host anyway, and a small factor is always best as a step of a pass.
static const gla_tuning *tuning(void) {
  static const gla_tuning cpu = {.kronop = {.least_product_order = INT64_MAX,
                                            .least_product_entries = INT64_MAX,
                                            .least_inner = 32,
                                            .merged_diagonal_order = 1 << 16}};
  return &cpu;
}

const gla_backend *gla_cpu_backend(gla_host_allocator allocator) {
  static const gla_backend backend = {
      .name = "cpu",
      .narrowest_index = GLA_INDEX64,
      .tuning = tuning,
      .device = &gla_cpu_device,
      .memory = &gla_cpu_memory,
      .dense = &gla_cpu_dense,
      .pages = &gla_cpu_pages,
      .kron = &gla_cpu_kron,
      .kronop = &gla_cpu_kronop,
      .reorder = &gla_cpu_reorder,
      .sparse = &gla_cpu_sparse,
      .solver = &gla_cpu_solver,
  };
  gla_cpu_use_allocator(allocator);
  return &backend;
}
