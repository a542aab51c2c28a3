// SPDX-License-Identifier: GPL-3.0-or-later
#include "solver/library.hpp"

namespace gla::solver {

#if defined(GLA_HAVE_SOLVER)
namespace {

hipsolverHandle_t current_handle = nullptr;

gla_status too_large() {
  return GLA_FALL_BACK("the problem is too large for the 32-bit sizes of %s", library_title);
}

// The last pivot of [4, 2; 2, 5] is 4.
gla_status check_known_result(hipsolverHandle_t fresh) {
  struct Problem {
    double first_entries[3], answer;
    int swaps[2];
  };
  return check_known_answer(Problem{{4, 2, 2}, 5, {}}, 4, [&](Problem *p) {
    Work work;
    GLA_TRY(work.prepare(GLA_DOUBLE, [&](int *length) {
      return library().Dgetrf_size(fresh, 2, 2, p->first_entries, 2, length);
    }));
    return check(
        library().Dgetrf(fresh, 2, 2, p->first_entries, 2, work.space(), p->swaps, work.info()));
  });
}

// The handle of an earlier generation is abandoned, since its device may be out of reach.
gla_status start() {
  OwnedHandle fresh;
  GLA_TRY(create_handle(fresh, stream()));
  GLA_TRY(check_known_result(fresh.get()));
  current_handle = fresh.release();
  return GLA_OK;
}

} // namespace

gla_status open_library(int64_t rows, int64_t cols) {
  return rows > INT32_MAX / cols ? too_large() : library().open(start);
}

hipsolverHandle_t handle() {
  return current_handle;
}

gla_status create_handle(OwnedHandle &fresh, hipStream_t its_stream) {
  GLA_TRY(check(library().create(fresh.address())));
  return check(library().set_stream(fresh.get(), its_stream));
}

// The library checks its own launches, and looking for a kernel may leave a harmless error behind.
gla_status check(hipsolverStatus_t status) {
  const hipError_t error = hipGetLastError();
  if (status == HIPSOLVER_STATUS_SUCCESS)
    return GLA_OK;
  GLA_TRY(gla::check(error));
  if (status != HIPSOLVER_STATUS_ALLOC_FAILED)
    return GLA_FAIL(GLA_DEVICE_ERROR, "%s failed with status %d", library_title,
                    static_cast<int>(status));
  reclaim_memory();
  return GLA_FAIL(GLA_OUT_OF_MEMORY, "out of GPU memory in %s", library_title);
}

gla_status check_query(hipsolverStatus_t status) {
  return status == HIPSOLVER_STATUS_SUCCESS ? GLA_OK : too_large();
}

gla_status Work::allocate(int64_t bytes) {
  if (bytes < 0) // the library's count has wrapped round
    return too_large();
  GLA_TRY(space_.allocate(std::max<int64_t>(bytes, 1)));
  GLA_TRY(info_.allocate_zeros(1));
  GLA_TRY(before_launch());
  return make_room_for_code();
}

gla_status Work::read_failure(bool *failed) const {
  int report = 0;
  GLA_TRY(fetch(&report, info()));
  *failed = report > 0;
  return report >= 0 ? GLA_OK
                     : GLA_FAIL(GLA_DEVICE_ERROR, "%s refused argument %d", library_title, -report);
}

gla_status Work::check_convergence() const {
  bool failed = false;
  GLA_TRY(read_failure(&failed));
  return failed ? GLA_FALL_BACK("%s did not converge", library_title) : GLA_OK;
}
#else
gla_status open_library(int64_t /*rows*/, int64_t /*cols*/) {
  return GLA_FALL_BACK("%s was not found when the package was built", library_title);
}
#endif

} // namespace gla::solver
