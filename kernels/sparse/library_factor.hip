// SPDX-License-Identifier: GPL-3.0-or-later
// Incomplete Cholesky and LU factors with no fill, through the library.
#include "runtime/error_flag.hpp"
#include "sparse/entries.hpp"
#include "sparse/library.hpp"
#include "sparse/pattern.hpp"
#include "vendor/factor.hpp"

namespace gla::sparse {
namespace {

// The libraries' own reports will not do: rocSPARSE takes the root of a negative pivot's modulus,
// and a pivot that is 0 in Octave's order of arithmetic may be a rounding error in theirs.
template <typename T>
__global__ void check_factor_pivots_kernel(Pattern a, const T *given, const T *factors,
                                           gla_factoring factoring, ErrorFlag doubtful) {
  constexpr double rounding = 0x1p-44;
  for (int64_t row = thread_in_grid(); row < a.rows; row += threads_in_grid()) {
    const int64_t diagonal = a.find(row, row).entry;
    double pivot = modulus(factors[diagonal]);
    if (factoring == GLA_INCOMPLETE_CHOLESKY) {
      pivot = real_part(given[diagonal]);
      for (int64_t k = a.offsets[row]; k < diagonal; ++k)
        pivot -= real_part(factors[k] * factors[k]);
    }
    if (!(pivot > rounding * modulus(given[diagonal])))
      doubtful.raise();
  }
}

gla_status check_factor_pivots(const void *factors, const gla_csr &a, gla_factoring factoring) {
  ErrorFlag flag;
  GLA_TRY(flag.arm());
  const auto start = [&](auto kernel) {
    return launch(kernel, item_grid(a.rows), a, a.values, factors, factoring, flag);
  };
  GLA_TRY(gla_is_complex(a.type) ? start(check_factor_pivots_kernel<Complex<double>>)
                                 : start(check_factor_pivots_kernel<double>));
  bool doubtful = false;
  GLA_TRY(flag.wait(&doubtful));
  return doubtful ? GLA_FALL_BACK("a pivot is not clearly usable") : GLA_OK;
}

template <auto destroy>
using Object = Owned<FactorFunctions, void *, destroy>;

gla_status run_stages(hipsparseHandle_t handle, void *values, const gla_csr &a,
                      gla_factoring factoring, int policy) {
  const FactorFunctions &functions = factor_library();
  const bool is_lu = factoring == GLA_INCOMPLETE_LU;
  const FactorFunctions::Stages &stages = !is_lu                   ? functions.real_cholesky
                                          : gla_is_complex(a.type) ? functions.complex_lu
                                                                   : functions.real_lu;
  Scratch<char> buffer;
  Object<&FactorFunctions::destroy_descriptor> descriptor;
  Object<&FactorFunctions::destroy_cholesky_info> cholesky_info;
  Object<&FactorFunctions::destroy_lu_info> lu_info;
  GLA_TRY(check(functions.create_descriptor(descriptor.address())));
  GLA_TRY(check(is_lu ? functions.create_lu_info(lu_info.address())
                      : functions.create_cholesky_info(cholesky_info.address())));
  const auto call = [&](auto stage, auto... last) {
    return check(stage(handle, static_cast<int>(a.rows), static_cast<int>(a.nnz), descriptor.get(),
                       values, a.offsets, a.indices, is_lu ? lu_info.get() : cholesky_info.get(),
                       last...));
  };

  int bytes = 0;
  GLA_TRY(gla::check(hipMemcpyAsync(values, a.values, a.nnz * gla_type_size(a.type),
                                    hipMemcpyDeviceToDevice, stream())));
  GLA_TRY(call(stages.measure, &bytes));
  GLA_TRY(buffer.allocate(int64_t{bytes} + 1));
  GLA_TRY(call(stages.analyse, policy, buffer.get()));
  GLA_TRY(call(stages.factor, policy, buffer.get()));
  return check_factor_pivots(values, a, factoring);
}

// The libraries count the bytes of their work space in an int.
gla_status check_size(const gla_csr &a) {
  constexpr int64_t bytes_per_entry = 16, bytes_per_row = 48;
  return a.nnz * bytes_per_entry + a.rows * bytes_per_row < INT32_MAX
             ? GLA_OK
             : GLA_FALL_BACK("the matrix is too large for %s's factorisation", library_title);
}

} // namespace

gla_status factor(void *values, const gla_csr *a, gla_factoring factoring, bool is_ordered) {
  constexpr int threads_per_row = 64;
  GLA_TRY(check_size(*a));
  GLA_TRY(check_grid(a->rows, threads_per_row));
  GLA_TRY(check_pivots(a));
  return retry_with_room([&] {
    hipsparseHandle_t handle = nullptr;
    GLA_TRY(open_library(&handle));
    GLA_TRY(factor_library().open([] { return GLA_OK; }));
    GLA_TRY(make_room_for_code());
    return run_stages(handle, values, *a, factoring, is_ordered ? row_by_row : by_levels);
  });
}

} // namespace gla::sparse
