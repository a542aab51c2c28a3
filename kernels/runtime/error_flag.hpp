// SPDX-License-Identifier: GPL-3.0-or-later
// A flag by which a kernel tells the host of something rare, such as a subscript out of range.
#pragma once

#include "platform/device.hpp"
#include "runtime/check.hpp"

namespace gla {

// A word of pinned host memory, which saves a clear and a copy. Each call of `arm` takes a new
// number for `raise` to write, so that a kernel which Ctrl-C left running misleads no later call.
// One flag is armed at a time.
class ErrorFlag {
public:
  gla_status arm() {
    static ErrorFlag latest; // kept for the life of the process
    if (latest.word_ == nullptr) {
      void *pinned = nullptr;
      GLA_TRY(check(hipHostMalloc(&pinned, sizeof *word_, coherent_pinned_memory)));
      latest.word_ = static_cast<uint64_t *>(pinned);
      *latest.word_ = 0;
    }
    ++latest.number_;
    *this = latest;
    return GLA_OK;
  }

  GLA_DEVICE bool is_armed() const { return word_ != nullptr; }
  GLA_DEVICE void raise() const { *word_ = number_; }

  gla_status wait(bool *raised) const {
    GLA_TRY(wait_for_stream());
    *raised = *word_ == number_;
    return GLA_OK;
  }

private:
  uint64_t *word_ = nullptr;
  uint64_t number_ = 0;
};

} // namespace gla
