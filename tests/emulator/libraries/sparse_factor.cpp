// SPDX-License-Identifier: GPL-3.0-or-later
// Stand-ins for csric02 and csrilu02.
#include <map>

#include "sparse_descriptors.hpp"

namespace emulator {
namespace {

enum class Method { cholesky, lu };

struct Descriptor {};

// An analysis is valid for one method and one pattern.
struct Info {
  Method method;
  const void *analysed = nullptr;
  Buffer buffer = {};
};

struct Problem {
  Method method;
  Handle *handle;
  SparseMatrix a;
  const Descriptor *descriptor;
  Info *info;

  size_t buffer_bytes() const { return 4 * (a.rows + a.nnz); }

  // The diagonal must be whole, since the real kernels wait on rows that then never finish.
  hipsparseStatus_t check() const {
    RULE(handle->has_stream && descriptor != nullptr && info != nullptr && info->method == method);
    RULE(a.rows > 0 && a.is_valid());
    const auto *indices = static_cast<const int *>(a.indices);
    for (int row = 0; row < a.rows; ++row)
      RULE(std::binary_search(indices + a.offset(row), indices + a.offset(row + 1), row));
    return HIPSPARSE_STATUS_SUCCESS;
  }
};

// Like rocSPARSE, these multiply by reciprocals, and take the root of a pivot's modulus.
template <typename T>
void eliminate(Method method, const SparseMatrix &a) {
  std::vector<std::map<int64_t, T *>> rows(a.rows);
  for (int64_t i = 0; i < a.rows; ++i) {
    std::map<int64_t, T *> &row = rows[i];
    T *next = static_cast<T *>(a.values) + a.offset(i);
    a.for_each_in_row<T>(i, [&](int64_t j, T) { row[j] = next++; });
    for (auto at = row.begin(); at->first < i; ++at) {
      const auto [k, entry] = *at;
      for (const auto &[j, other] : rows[k])
        if (method == Method::cholesky && j < k && row.count(j) != 0)
          *entry = *entry - *row[j] * *other;
      *entry = *entry * (gla::convert<T>(1.0) / *rows[k][k]);
      for (const auto &[j, other] : rows[k])
        if (method == Method::lu && j > k && row.count(j) != 0)
          *row[j] = *row[j] - *entry * *other;
      if (method == Method::cholesky)
        *row[i] = *row[i] - *entry * *entry;
    }
    if (method == Method::cholesky)
      *row[i] = gla::convert<T>(sqrt(gla::modulus(*row[i])));
  }
}

hipsparseStatus_t measure(const Problem &problem, int *bytes) {
  *bytes = static_cast<int>(problem.buffer_bytes());
  return problem.check();
}

hipsparseStatus_t analyse(const Problem &problem, int policy, void *buffer) {
  RULE(problem.check() == HIPSPARSE_STATUS_SUCCESS && (policy == 0 || policy == 1));
  RULE(buffer != nullptr && reinterpret_cast<uintptr_t>(buffer) % 128 == 0);
  problem.info->analysed = problem.a.indices;
  problem.info->buffer.fill(buffer, problem.buffer_bytes());
  return HIPSPARSE_STATUS_SUCCESS;
}

hipsparseStatus_t factor(const Problem &problem, int policy, void *buffer) {
  const SparseMatrix &a = problem.a;
  RULE(problem.check() == HIPSPARSE_STATUS_SUCCESS && (policy == 0 || policy == 1));
  RULE(problem.info->analysed == a.indices);
  RULE(problem.info->buffer.data() == buffer && problem.info->buffer.is_intact());
  return run_kernel(a.type, 64 * a.rows,
                    [&](auto zero) { eliminate<decltype(zero)>(problem.method, a); });
}

} // namespace
} // namespace emulator

using namespace emulator;

#define PARAMETERS                                                                                 \
  Handle *handle, int order, int nnz, void *descriptor, void *values, void *offsets,               \
      void *indices, void *info
#define PROBLEM(method, type)                                                                      \
  {                                                                                                \
    method, handle, {order, order, nnz, offsets, indices, values, GLA_INDEX32, type},              \
        static_cast<Descriptor *>(descriptor), static_cast<Info *>(info)                           \
  }
#define STAGES(name, method, type)                                                                 \
  hipsparseStatus_t name##_bufferSize(PARAMETERS, int *bytes) {                                    \
    return measure(PROBLEM(method, type), bytes);                                                  \
  }                                                                                                \
  hipsparseStatus_t name##_analysis(PARAMETERS, int policy, void *buffer) {                        \
    return analyse(PROBLEM(method, type), policy, buffer);                                         \
  }                                                                                                \
  hipsparseStatus_t name(PARAMETERS, int policy, void *buffer) {                                   \
    return factor(PROBLEM(method, type), policy, buffer);                                          \
  }

#pragma GCC visibility push(default)
extern "C" {

hipsparseStatus_t hipsparseCreateMatDescr(void **descriptor) {
  *descriptor = new Descriptor;
  return HIPSPARSE_STATUS_SUCCESS;
}

hipsparseStatus_t hipsparseCreateCsric02Info(void **info) {
  *info = new Info{Method::cholesky};
  return HIPSPARSE_STATUS_SUCCESS;
}

hipsparseStatus_t hipsparseCreateCsrilu02Info(void **info) {
  *info = new Info{Method::lu};
  return HIPSPARSE_STATUS_SUCCESS;
}

hipsparseStatus_t hipsparseDestroyMatDescr(void *descriptor) {
  return destroy(static_cast<Descriptor *>(descriptor));
}

hipsparseStatus_t hipsparseDestroyCsric02Info(void *info) {
  return destroy(static_cast<Info *>(info));
}

hipsparseStatus_t hipsparseDestroyCsrilu02Info(void *info) {
  return destroy(static_cast<Info *>(info));
}

STAGES(hipsparseDcsric02, Method::cholesky, HIP_R_64F)
STAGES(hipsparseDcsrilu02, Method::lu, HIP_R_64F)
STAGES(hipsparseZcsrilu02, Method::lu, HIP_C_64F)
}
#pragma GCC visibility pop
