// SPDX-License-Identifier: GPL-3.0-or-later
// Sparse triangular solves through the library, with each analysis kept for the next solve.
#include <algorithm>
#include <utility>

#include "sparse/library.hpp"

namespace gla::sparse {
namespace {

struct System {
  hipsparseHandle_t handle;
  const gla_dense &x;
  const gla_csr &t;
  gla_shape shape;
  const gla_dense &b;
};

gla_status create_triangle(SparseMatrix &descriptor, const System &system) {
  GLA_TRY(create(descriptor, system.t));
  auto fill = system.shape == GLA_LOWER ? HIPSPARSE_FILL_MODE_LOWER : HIPSPARSE_FILL_MODE_UPPER;
  auto pivots = HIPSPARSE_DIAG_TYPE_NON_UNIT;
  GLA_TRY(check(library().hipsparseSpMatSetAttribute(descriptor.get(), HIPSPARSE_SPMAT_FILL_MODE,
                                                     &fill, sizeof fill)));
  return check(library().hipsparseSpMatSetAttribute(descriptor.get(), HIPSPARSE_SPMAT_DIAG_TYPE,
                                                    &pivots, sizeof pivots));
}

// The analysis holds for one width, since its buffer has room for the right-hand sides.
gla_status solve_panel(const System &system, Plan &plan, int64_t first, int64_t width) {
  DenseMatrix from, to;
  GLA_TRY(create(from, system.b, first, width));
  GLA_TRY(create(to, system.x, first, width));
  const auto call = [&](auto function, const PreparedPanelSolve &prepared, auto... last) {
    return check(function(system.handle, as_stored, as_stored, one, prepared.matrix.get(),
                          from.get(), to.get(), data_type(system.t.type),
                          HIPSPARSE_SPSM_ALG_DEFAULT, prepared.analysis.get(), last...));
  };

  if (!plan.panel_solve || plan.panel_solve->width != width) {
    plan.panel_solve.reset();
    std::unique_ptr<PreparedPanelSolve> fresh;
    size_t bytes = 0;
    GLA_TRY(make(fresh));
    GLA_TRY(create_triangle(fresh->matrix, system));
    GLA_TRY(check(library().hipsparseSpSM_createDescr(fresh->analysis.address())));
    GLA_TRY(call(library().hipsparseSpSM_bufferSize, *fresh, &bytes));
    GLA_TRY(allocate(fresh->buffer, bytes));
    GLA_TRY(call(library().hipsparseSpSM_analysis, *fresh, fresh->buffer.get()));
    fresh->width = width;
    plan.panel_solve = std::move(fresh);
  }
  const auto solve = [&](auto... arguments) {
    return call_solve(library().hipsparseSpSM_solve, plan.panel_solve->buffer.get(), arguments...);
  };
  return call(solve, *plan.panel_solve);
}

gla_status try_substitution(System system, Plan &plan) {
  constexpr int threads_per_row = 64;
  const gla_dense &b = system.b;
  GLA_TRY(check_grid(system.t.rows, threads_per_row));
  GLA_TRY(open_library(&system.handle));
  GLA_TRY(clear(system.x));

  // The last panel overlaps the one before, so that it too has the analysed width.
  const int64_t width = panel_width(b.rows, b.cols);
  for (int64_t first = 0; first < b.cols; first += width) {
    GLA_TRY(solve_panel(system, plan, std::min(first, b.cols - width), width));
    GLA_TRY(gla_poll());
  }
  return GLA_OK;
}

} // namespace

// The libraries multiply by reciprocals, and rocSPARSE reads a missing one from stale memory.
gla_status substitute_by_library(const gla_dense &x, const gla_csr &t, gla_shape shape,
                                 const gla_dense &b, Plan &plan) {
  return retry_with_room([&] { return try_substitution({nullptr, x, t, shape, b}, plan); });
}

} // namespace gla::sparse
