// SPDX-License-Identifier: GPL-3.0-or-later
// Starting the FFT library, and running one of its plans.
#include "fft/entries.hpp"
#include "fft/plans.hpp"

namespace gla::fft {

#if defined(GLA_HAVE_FFT)
namespace {

hipfftResult execute(hipfftHandle plan, void *to, void *from, gla_type input,
                     gla_fft_direction direction) {
  const Functions &in = library();
  const int sign = direction == GLA_FFT_FORWARD ? HIPFFT_FORWARD : HIPFFT_BACKWARD;
  const auto singles = [](void *data) { return static_cast<hipfftComplex *>(data); };
  const auto doubles = [](void *data) { return static_cast<hipfftDoubleComplex *>(data); };
  switch (input) {
    case GLA_SINGLE: return in.hipfftExecR2C(plan, static_cast<float *>(from), singles(to));
    case GLA_DOUBLE: return in.hipfftExecD2Z(plan, static_cast<double *>(from), doubles(to));
    case GLA_COMPLEX_SINGLE: return in.hipfftExecC2C(plan, singles(from), singles(to), sign);
    default: return in.hipfftExecZ2Z(plan, doubles(from), doubles(to), sign);
  }
}

gla_status run(void *to, void *from, gla_type input, const gla_fft_layout &layout,
               gla_fft_direction direction) {
  Plan plan;
  GLA_TRY(find_plan(&plan, input, layout));
  Scratch<char> work;
  if (plan.work_bytes > 0) {
    GLA_TRY(work.allocate(plan.work_bytes));
    GLA_TRY(check(library().hipfftSetWorkArea(plan.handle, work.get())));
  }
  GLA_TRY(before_launch());
  return check(execute(plan.handle, to, from, input, direction));
}

gla_status check_known_result() {
  struct KnownProblem {
    double answer, rest[3];
  };
  return check_known_answer(KnownProblem{1, {0, 2, 0}}, 3, [](KnownProblem *p) {
    return run(p, p, GLA_COMPLEX_DOUBLE, {1, {1, {2}}, 1}, GLA_FFT_FORWARD);
  });
}

} // namespace

gla_status open_library() {
  return library().open(check_known_result);
}

gla_status transform(const gla_dense *to, const gla_dense *from, const gla_fft_layout *layout,
                     gla_fft_direction direction) {
  if (!library_overwrites_input || to->data == from->data)
    return run(to->data, from->data, from->type, *layout, direction);
  const int64_t bytes = from->rows * gla_type_size(from->type);
  Scratch<char> spare;
  if (!gla_is_complex(from->type))
    GLA_TRY(spare.allocate(bytes));
  void *const copy = gla_is_complex(from->type) ? to->data : spare.get();
  GLA_TRY(gla::check(hipMemcpyAsync(copy, from->data, bytes, hipMemcpyDeviceToDevice, stream())));
  return run(to->data, copy, from->type, *layout, direction);
}
#else
gla_status open_library() {
  return GLA_FALL_BACK("%s was not found when the package was built", library_title);
}

gla_status transform(const gla_dense * /*to*/, const gla_dense * /*from*/,
                     const gla_fft_layout * /*layout*/, gla_fft_direction /*direction*/) {
  return open_library();
}
#endif

} // namespace gla::fft
