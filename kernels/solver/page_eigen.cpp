// SPDX-License-Identifier: GPL-3.0-or-later
#include "solver/page_eigen.hpp"

#if defined(GLA_HAVE_PAGE_EIGEN)
#include <future>
#include <vector>

#include "gla/pages.h"
#include "runtime/tuning.hpp"

namespace gla::solver {
namespace {

gla_status in_one_batch(const gla_dense *a, void *values) {
  const auto type = name_of(a->type);
  Owned<Functions, Parameters, &Functions::destroy_parameters> parameters;
  GLA_TRY(check(library().create_parameters(parameters.address())));
  const auto call = [&](auto function, auto... rest) {
    return function(handle(), parameters.get(), HIPSOLVER_EIG_MODE_VECTOR,
                    HIPSOLVER_FILL_MODE_LOWER, a->rows, type, a->data, a->rows,
                    name_of(gla_real_type(a->type)), values, type, rest..., a->pages.count);
  };
  size_t bytes = 0;
  size_t host_bytes = 0;
  GLA_TRY(check_query(call(library().syev_batched_size, &bytes, &host_bytes)));
  Work work;
  Scratch<int> reports;
  GLA_TRY(reports.allocate_zeros(a->pages.count));
  GLA_TRY(work.allocate(static_cast<int64_t>(bytes)));
  std::vector<char> host_space(host_bytes);
  std::vector<int> failures(a->pages.count);
  GLA_TRY(check(call(library().syev_batched, work.space(), bytes, host_space.data(), host_bytes,
                     reports.get())));
  GLA_TRY(
      memory_ops.download(failures.data(), reports.get(), a->pages.count * int64_t{sizeof(int)}));
  return std::count(failures.begin(), failures.end(), 0) == a->pages.count
             ? GLA_OK
             : GLA_FALL_BACK("%s did not converge", library_title);
}

// The library synchronises within a call, so each concurrent call needs a thread and a stream.
struct Lane {
  // The stream and handle of an earlier generation are abandoned, since their device may be out of
  // reach.
  gla_status open() {
    if (generation != device_generation()) {
      GLA_TRY(gla::check(hipStreamCreate(&stream)));
      handle = nullptr;
      generation = device_generation();
    }
    if (handle == nullptr) {
      OwnedHandle fresh;
      GLA_TRY(make_room_for_code());
      GLA_TRY(create_handle(fresh, stream));
      handle = fresh.release();
    }
    return GLA_OK;
  }

  hipStream_t stream;
  hipsolverHandle_t handle;
  uint64_t generation;
};

constexpr int lane_count = 4;
Lane lanes[lane_count];

gla_status in_lanes(const gla_dense &a, char *values, int64_t first, int64_t count) {
  const int order = static_cast<int>(a.rows);
  const int64_t value_bytes = order * gla_type_size(gla_real_type(a.type));
  const auto call = [&](auto function, int lane, auto... rest) {
    return function(lanes[lane].handle, HIPSOLVER_EIG_MODE_VECTOR, HIPSOLVER_FILL_MODE_LOWER, order,
                    Numbers{gla_page(a, first + lane).data}, order,
                    Numbers{values + (first + lane) * value_bytes}, rest...);
  };
  return library().with_syevd(a.type, [&](auto syevd, auto query) {
    Work work[lane_count];
    for (int lane = 0; lane < count; ++lane) {
      GLA_TRY(lanes[lane].open());
      GLA_TRY(work[lane].prepare(a.type, [&](int *length) { return call(query, lane, length); }));
    }
    GLA_TRY(wait_for_stream());
    const auto run = [&](int lane) {
      if (hipSetDevice(device_index()) != hipSuccess)
        return CUSOLVER_STATUS_EXECUTION_FAILED;
      const hipsolverStatus_t status =
          call(syevd, lane, work[lane].space(), work[lane].length(), work[lane].info());
      return hipStreamSynchronize(lanes[lane].stream) == hipSuccess
                 ? status
                 : CUSOLVER_STATUS_EXECUTION_FAILED;
    };
    std::future<hipsolverStatus_t> outcomes[lane_count]; // destroyed, so joined, before `work`
    for (int lane = 0; lane < count; ++lane)
      outcomes[lane] = std::async(run, lane);
    for (int lane = 0; lane < count; ++lane) {
      GLA_TRY(check(outcomes[lane].get()));
      GLA_TRY(work[lane].check_convergence());
    }
    return GLA_OK;
  });
}

} // namespace

gla_status page_eigen(const gla_dense *a, void *values) {
  if (a->rows <= tuning().pages.largest_batched_eigen_order)
    return in_one_batch(a, values);
  for (int64_t first = 0; first < a->pages.count; first += lane_count)
    GLA_TRY(in_lanes(*a, static_cast<char *>(values), first,
                     std::min<int64_t>(lane_count, a->pages.count - first)));
  return GLA_OK;
}

} // namespace gla::solver
#endif
