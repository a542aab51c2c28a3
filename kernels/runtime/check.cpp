// SPDX-License-Identifier: GPL-3.0-or-later
#include "runtime/check.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include "runtime/pool.hpp"

namespace gla {

gla_status check(hipError_t error) {
  if (error == hipSuccess)
    return GLA_OK;
  (void)hipGetLastError(); // or the next launch would report it again
  const char *words = hipGetErrorString(error);
  if (error == hipErrorOutOfMemory) {
    reclaim_memory();
    return GLA_FAIL(GLA_OUT_OF_MEMORY, "out of GPU memory: %s", words);
  }
  // A fault that poisons the context makes every later call fail too.
  if (device_index() >= 0 && hipStreamSynchronize(stream()) != hipSuccess)
    return lose_device(words);
  return GLA_FAIL(GLA_DEVICE_ERROR, "%s", words);
}

// Spins at first, for the sake of short waits, and then naps for a small part of the time so far.
gla_status wait_for_stream() {
  using std::chrono::steady_clock;
  constexpr std::chrono::milliseconds spin_time{20};
  GLA_TRY(check_usable());
  gla_count_wait();
  for (const auto start = steady_clock::now();;) {
    const hipError_t error = hipStreamQuery(stream());
    if (error != hipErrorNotReady)
      return check(error);
    (void)hipGetLastError(); // ROCm 5 records "not ready" as an error
    const auto waited = steady_clock::now() - start;
    if (waited > spin_time) {
      GLA_TRY(gla_poll());
      std::this_thread::sleep_for(std::min<steady_clock::duration>(waited / 1024, spin_time));
    }
  }
}

} // namespace gla
