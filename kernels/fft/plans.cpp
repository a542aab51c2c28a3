// SPDX-License-Identifier: GPL-3.0-or-later
#include "fft/plans.hpp"

#include <array>
#include <list>

#if defined(GLA_HAVE_FFT)
namespace gla::fft {
namespace {

constexpr size_t most_plans = 32;

// A transform as the library takes it, with the lengths in the order of C arrays.
struct Problem {
  Problem(gla_type input_type, const gla_fft_layout &layout)
      : input(input_type), rank(layout.lengths.rank), stride(layout.inner),
        batch(layout.inner * layout.outer) {
    std::reverse_copy(layout.lengths.size, layout.lengths.size + rank, lengths.begin());
  }

  bool operator==(const Problem &other) const {
    return input == other.input && lengths == other.lengths && stride == other.stride &&
           batch == other.batch;
  }

  gla_type input;
  int rank;
  std::array<long long, GLA_FFT_MAX_RANK> lengths = {};
  long long stride, batch;
};

struct CachedPlan {
  Problem problem;
  Plan plan;
};

struct Cache {
  std::list<CachedPlan> plans; // the one used last comes first
  uint64_t generation = 0;
};

// Never destroyed, because the runtime may be gone at exit.
Cache &cache() {
  static Cache &instance = *new Cache;
  return instance;
}

// A plan holds tables outside the pool, and does not tell their size. Bluestein's method needs the
// most: two of up to four times the length.
int64_t table_bytes(const Problem &problem) {
  int64_t entries = 0;
  for (const long long length : problem.lengths)
    entries += 8 * length;
  return entries * 2 * gla_part_size(problem.input);
}

gla_status keep_only(size_t count, int64_t bytes) {
  std::list<CachedPlan> &plans = cache().plans;
  size_t kept = 0;
  for (auto at = plans.begin(); at != plans.end() && kept < count; ++at, ++kept) {
    bytes -= table_bytes(at->problem);
    if (bytes < 0 && kept > 0) // a long transform and its inverse must both stay
      break;
  }
  if (plans.size() > kept)
    GLA_TRY(wait_for_stream()); // they may still be running
  for (; plans.size() > kept; plans.pop_back())
    (void)library().hipfftDestroy(plans.back().plan.handle);
  return GLA_OK;
}

hipfftType transform_type(gla_type input) {
  if (gla_is_single(input))
    return gla_is_complex(input) ? HIPFFT_C2C : HIPFFT_R2C;
  return gla_is_complex(input) ? HIPFFT_Z2Z : HIPFFT_D2Z;
}

// The half that real data gives is embedded in the whole result, so that it need not be moved.
gla_status describe(Plan *plan, Problem problem) {
  long long *const lengths = problem.lengths.data();
  long long *const embedding =
      gla_is_complex(problem.input) && problem.stride == 1 ? nullptr : lengths;
  long long distance = 1;
  for (int d = 0; d < problem.rank && problem.stride == 1; ++d)
    distance *= lengths[d];
  size_t work_bytes = 0;
  GLA_TRY(check(library().hipfftSetAutoAllocation(plan->handle, 0)));
  GLA_TRY(check(library().hipfftMakePlanMany64(
      plan->handle, problem.rank, lengths, embedding, problem.stride, distance, embedding,
      problem.stride, distance, transform_type(problem.input), problem.batch, &work_bytes)));
  plan->work_bytes = static_cast<int64_t>(work_bytes);
  return check(library().hipfftSetStream(plan->handle, stream()));
}

gla_status make_plan(Plan *plan, const Problem &problem) {
  GLA_TRY(make_room_for_code());
  GLA_TRY(check(library().hipfftCreate(&plan->handle)));
  const gla_status status = describe(plan, problem);
  if (status != GLA_OK)
    (void)library().hipfftDestroy(plan->handle);
  return status;
}

// Out of memory has several status codes, so after any failure memory is freed and the plan is
// tried again.
gla_status make_plan_with_room(Plan *plan, const Problem &problem) {
  if (make_plan(plan, problem) == GLA_OK)
    return GLA_OK;
  GLA_TRY(check_usable());
  GLA_TRY(keep_only(0, 0));
  reclaim_memory();
  const gla_status status = make_plan(plan, problem);
  if (status != GLA_DEVICE_ERROR)
    return status;
  GLA_TRY(check_usable());
  return GLA_FALL_BACK("there is no plan for this size (%s)", gla_failure_text());
}

} // namespace

// Planning may leave a harmless error behind, as it tries what the card allows.
gla_status check(hipfftResult result) {
  const hipError_t error = hipGetLastError();
  if (result == HIPFFT_SUCCESS)
    return GLA_OK;
  GLA_TRY(gla::check(error));
  return result == HIPFFT_ALLOC_FAILED
             ? GLA_FAIL(GLA_OUT_OF_MEMORY, "out of GPU memory: no room for %s's tables",
                        library_title)
             : GLA_FAIL(GLA_DEVICE_ERROR, "%s failed with code %d", library_title,
                        static_cast<int>(result));
}

gla_status find_plan(Plan *plan, gla_type input, const gla_fft_layout &layout) {
  std::list<CachedPlan> &plans = cache().plans;
  // The plans of an earlier generation are abandoned, since their device may be out of reach.
  if (std::exchange(cache().generation, device_generation()) != device_generation())
    plans.clear();
  const Problem problem(input, layout);
  const auto found = std::find_if(plans.begin(), plans.end(),
                                  [&](const CachedPlan &kept) { return kept.problem == problem; });
  if (found != plans.end()) {
    plans.splice(plans.begin(), plans, found);
    *plan = found->plan;
    return GLA_OK;
  }
  GLA_TRY(keep_only(most_plans - 1, total_bytes() / 16 - table_bytes(problem)));
  GLA_TRY(make_plan_with_room(plan, problem));
  plans.push_front({problem, *plan});
  return GLA_OK;
}

} // namespace gla::fft
#endif
