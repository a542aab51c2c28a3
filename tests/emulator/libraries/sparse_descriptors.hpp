// SPDX-License-Identifier: GPL-3.0-or-later
// The matrices and buffers of the stand-in for the sparse library.
#pragma once

#include <algorithm>
#include <hipsparse/hipsparse.h>

#include "common/indices.hpp"
#include "common/scalar.hpp"
#include "stand_in.hpp"

#define RULE(rule) REQUIRE(rule, HIPSPARSE_STATUS_INVALID_VALUE)

namespace emulator {

// Work space in which one stage leaves what the next one needs, so it must be kept untouched.
class Buffer {
public:
  void fill(void *data, size_t bytes) {
    static unsigned char latest_mark = 0;
    latest_mark = latest_mark % 200 + 1;
    data_ = static_cast<unsigned char *>(data);
    bytes_ = bytes;
    mark_ = latest_mark;
    std::fill_n(data_, bytes_, mark_);
  }

  bool is_intact() const {
    return mark_ != 0 && std::all_of(data_, data_ + bytes_, [&](auto x) { return x == mark_; });
  }

  void *data() const { return data_; }

private:
  unsigned char *data_ = nullptr;
  size_t bytes_ = 0;
  unsigned char mark_ = 0;
};

enum class Use { none, vector_product, panel_product, panel_solve };

struct SparseMatrix {
  int64_t rows, cols, nnz;
  void *offsets, *indices, *values;
  gla_index_type index_type;
  hipDataType type;
  hipsparseFillMode_t fill = HIPSPARSE_FILL_MODE_LOWER;
  Use analysed_for = Use::none; // rocSPARSE skips every analysis after the first
  Buffer buffer = {};

  int64_t offset(int64_t row) const { return gla::Indices<int64_t>(offsets, index_type)[row]; }

  template <typename T, typename Visit>
  void for_each_in_row(int64_t row, Visit visit) const {
    for (int64_t k = offset(row); k < offset(row + 1); ++k)
      visit(gla::Indices<int64_t>(indices, index_type)[k], static_cast<const T *>(values)[k]);
  }

  // Counted from 0, with sorted indices that are all in range.
  bool is_valid() const;
};

struct DenseMatrix {
  int64_t rows, cols, stride;
  void *values;
  hipDataType type;

  template <typename T>
  T &at(int64_t row, int64_t col) const {
    return static_cast<T *>(values)[row + col * stride];
  }
};

// The arguments of a product or solve that makes y from a and x.
struct Operands {
  Handle *handle;
  const void *alpha;
  SparseMatrix *a;
  DenseMatrix *x, *y;
  hipDataType type;

  hipsparseStatus_t check() const;
};

template <typename T>
T scalar(const void *on_host) {
  return *static_cast<const T *>(on_host);
}

// Runs body (T{}) as one of the library's kernels. Like rocSPARSE, it reports success when the
// launch fails, and the runtime's last error may have been overwritten by the time it returns.
template <typename Body>
hipsparseStatus_t run_kernel(hipDataType type, int64_t threads, Body body) {
  static const char code = 0;
  if (!load(&code))
    return HIPSPARSE_STATUS_EXECUTION_FAILED;
  if (setting("GLA_EMULATOR_LIBRARY_LAUNCHES_FAIL", 0) != 0)
    fail(hipErrorInvalidConfiguration);
  else if (!libraries_lack_code() && threads <= most_library_threads())
    type == HIP_C_64F ? body(gla::Complex<double>{}) : body(double{});
  return HIPSPARSE_STATUS_SUCCESS;
}

template <typename T>
hipsparseStatus_t destroy(T *object) {
  delete object;
  return HIPSPARSE_STATUS_SUCCESS;
}

template <typename T>
hipsparseStatus_t create(T **object, const T &value = {}) {
  *object = new T(value);
  return HIPSPARSE_STATUS_SUCCESS;
}

} // namespace emulator
