// SPDX-License-Identifier: GPL-3.0-or-later
// The stand-in for the FFT library, on the FFTW that Octave has loaded.
#include <algorithm>
#include <cstring>
#include <fftw3.h>
#include <hipfft/hipfft.h>
#include <limits>
#include <vector>

#include "stand_in.hpp"

#define RULE(rule) REQUIRE(rule, HIPFFT_INVALID_VALUE)

namespace emulator {

// Where the input or the output lies. The sizes are in the order of C arrays.
struct FftSide {
  std::vector<long long> sizes, embedding;
  long long stride = 1, distance = 0;

  // Calls visit (position in a whole transform, position in memory) for each entry of transform b.
  template <typename Visit>
  void for_each(const std::vector<int> &lengths, long long b, Visit visit) const {
    std::vector<long long> at(sizes.size());
    while (at[0] < sizes[0]) {
      long long in_transform = 0, in_memory = 0;
      for (size_t d = 0; d < at.size(); ++d) {
        in_transform = in_transform * lengths[d] + at[d];
        in_memory = in_memory * embedding[d] + at[d];
      }
      visit(in_transform, b * distance + in_memory * stride);
      for (size_t d = at.size() - 1; ++at[d] == sizes[d] && d > 0; --d)
        at[d] = 0;
    }
  }
};

struct FftPlan : Handle {
  bool allocates = true;
  hipfftType type = HIPFFT_Z2Z;
  std::vector<int> lengths; // empty until the plan is made
  long long points = 1, batch = 0;
  FftSide in, out;
  void *tables = nullptr, *work = nullptr;
  size_t work_bytes = 0;
};

namespace {

FftSide side_of(const std::vector<long long> &sizes, const long long *embedding, long long stride,
                long long distance) {
  if (embedding != nullptr)
    return {sizes, {embedding, embedding + sizes.size()}, stride, distance};
  FftSide packed = {sizes, sizes, 1, 1};
  for (const long long size : sizes)
    packed.distance *= size;
  return packed;
}

bool is_embedded(const FftSide &side) {
  return side.stride > 0 && side.distance > 0 &&
         std::equal(side.sizes.begin(), side.sizes.end(), side.embedding.begin(),
                    std::less_equal<>());
}

// Such a length takes Bluestein's method, whose rounding errors have no symmetry.
bool has_large_factor(int length) {
  for (const int prime : {2, 3, 5, 7})
    while (length % prime == 0)
      length /= prime;
  return length > 1;
}

template <typename Input, typename R>
hipfftResult execute(FftPlan *plan, hipfftType type, Input *in, std::complex<R> *out, int sign) {
  const auto is_aligned = [&](void *p) { return reinterpret_cast<size_t>(p) % sizeof *out == 0; };
  const bool in_place = static_cast<void *>(in) == out;
  RULE(!plan->lengths.empty() && plan->type == type && plan->has_stream);
  RULE(sign == HIPFFT_FORWARD || sign == HIPFFT_BACKWARD);
  RULE(is_aligned(in) && is_aligned(out));
  RULE(!in_place || sizeof *in == sizeof *out); // real data would need padding
  RULE(plan->work_bytes == 0 || plan->work != nullptr);
  static const char code = 0;
  if (!load(&code))
    return HIPFFT_EXEC_FAILED;
  if (libraries_lack_code())
    return HIPFFT_SUCCESS;
  if (plan->work_bytes > 0) // the pool may have taken it back by the next run
    std::memset(replace<void *>(&plan->work, nullptr), 0xff, plan->work_bytes);

  std::vector<std::complex<double>> line(plan->points);
  auto *const entries = reinterpret_cast<fftw_complex *>(line.data());
  fftw_plan host_plan = fftw_plan_dft(static_cast<int>(plan->lengths.size()), plan->lengths.data(),
                                      entries, entries, sign, FFTW_ESTIMATE);
  const bool is_rough = std::any_of(plan->lengths.begin(), plan->lengths.end(), has_large_factor);
  for (long long b = 0; b < plan->batch; ++b) {
    plan->in.for_each(plan->lengths, b, [&](long long k, long long at) {
      line[k] = in[at];
      in[at] = NAN; // rocFFT may overwrite any input
    });
    fftw_execute(host_plan);
    plan->out.for_each(plan->lengths, b, [&](long long k, long long at) {
      const std::complex<double> error(0, std::numeric_limits<R>::epsilon());
      out[at] = static_cast<std::complex<R>>(is_rough ? line[k] + error * line[k] : line[k]);
    });
  }
  fftw_destroy_plan(host_plan);
  return HIPFFT_SUCCESS;
}

} // namespace
} // namespace emulator

using namespace emulator;

hipfftResult hipfftCreate(hipfftHandle *plan) {
  *plan = new FftPlan;
  return HIPFFT_SUCCESS;
}

hipfftResult hipfftDestroy(hipfftHandle plan) {
  if (plan->tables != nullptr)
    (void)hipFree(plan->tables);
  delete plan;
  return HIPFFT_SUCCESS;
}

hipfftResult hipfftSetAutoAllocation(hipfftHandle plan, int allocates) {
  RULE(plan->lengths.empty());
  plan->allocates = allocates != 0;
  return HIPFFT_SUCCESS;
}

hipfftResult hipfftMakePlanMany64(hipfftHandle plan, int rank, long long *n, long long *inembed,
                                  long long istride, long long idist, long long *onembed,
                                  long long ostride, long long odist, hipfftType type,
                                  long long batch, size_t *work_bytes) {
  RULE(plan->lengths.empty() && !plan->allocates);
  RULE(1 <= rank && rank <= 3 && batch >= 1 && *std::min_element(n, n + rank) >= 1);
  RULE((inembed == nullptr) == (onembed == nullptr));
  const long long longest = *std::max_element(n, n + rank);
  if (longest > setting("GLA_EMULATOR_LONGEST_FFT", INT32_MAX))
    return HIPFFT_INVALID_SIZE;
  std::vector<long long> sizes(n, n + rank);
  plan->in = side_of(sizes, inembed, istride, idist);
  if (type == HIPFFT_R2C || type == HIPFFT_D2Z)
    sizes.back() = sizes.back() / 2 + 1;
  plan->out = side_of(sizes, onembed, ostride, odist);
  RULE(is_embedded(plan->in) && is_embedded(plan->out));
  if (hipMalloc(&plan->tables, longest * sizeof(hipfftDoubleComplex)) != hipSuccess)
    return HIPFFT_ALLOC_FAILED;

  plan->type = type;
  plan->batch = batch;
  plan->lengths.assign(n, n + rank);
  for (const int length : plan->lengths)
    plan->points *= length;
  constexpr int longest_in_one_kernel = 4;
  *work_bytes = plan->work_bytes = longest > longest_in_one_kernel ? 8 * plan->points * batch : 0;
  return HIPFFT_SUCCESS;
}

hipfftResult hipfftSetStream(hipfftHandle plan, hipStream_t /*stream*/) {
  plan->has_stream = true;
  return HIPFFT_SUCCESS;
}

hipfftResult hipfftSetWorkArea(hipfftHandle plan, void *work) {
  RULE(!plan->lengths.empty() && work != nullptr);
  plan->work = work;
  return HIPFFT_SUCCESS;
}

hipfftResult hipfftExecR2C(hipfftHandle plan, float *in, hipfftComplex *out) {
  return execute(plan, HIPFFT_R2C, in, out, HIPFFT_FORWARD);
}

hipfftResult hipfftExecD2Z(hipfftHandle plan, double *in, hipfftDoubleComplex *out) {
  return execute(plan, HIPFFT_D2Z, in, out, HIPFFT_FORWARD);
}

hipfftResult hipfftExecC2C(hipfftHandle plan, hipfftComplex *in, hipfftComplex *out, int sign) {
  return execute(plan, HIPFFT_C2C, in, out, sign);
}

hipfftResult hipfftExecZ2Z(hipfftHandle plan, hipfftDoubleComplex *in, hipfftDoubleComplex *out,
                           int sign) {
  return execute(plan, HIPFFT_Z2Z, in, out, sign);
}
