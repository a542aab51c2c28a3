// SPDX-License-Identifier: GPL-3.0-or-later
// The solver library's handle, and what every call of it needs.
#pragma once

#include "gla/solver.h"
#include "vendor/solver.hpp"

namespace gla::solver {

// The entry `open` of gla_solver_ops. GLA_UNSUPPORTED comes with a reason for the fallback.
gla_status open_library(int64_t rows, int64_t cols);

#if defined(GLA_HAVE_SOLVER)
hipsolverHandle_t handle();
using OwnedHandle = Owned<Functions, hipsolverHandle_t, &Functions::destroy>;
gla_status create_handle(OwnedHandle &fresh, hipStream_t its_stream);

gla_status check(hipsolverStatus_t status);
// Checks a query of the work space, which fails if its size passes 32 bits.
gla_status check_query(hipsolverStatus_t status);

// An array as whichever type the library asks for. Its complex types differ between releases.
struct Numbers {
  const void *data;

  template <typename T>
  operator T *() const {
    return static_cast<T *>(const_cast<void *>(data));
  }
};

// The memory of one call: its work space, and the word in which it reports.
class Work {
public:
  // query (int *length) asks the library for the length that it needs.
  template <typename Query>
  gla_status prepare(gla_type type, Query query) {
    GLA_TRY(check_query(query(&length_)));
    return allocate(length_ * work_unit(type));
  }
  gla_status allocate(int64_t bytes);

  Numbers space() const { return {space_.get()}; }
  int length() const { return length_; }
  int *info() const { return info_.get(); }

  // Waits for the call, and says whether it met a zero pivot or did not converge.
  gla_status read_failure(bool *failed) const;
  gla_status check_convergence() const;

private:
  Scratch<char> space_;
  Scratch<int> info_;
  int length_ = 0;
};
#endif

} // namespace gla::solver
