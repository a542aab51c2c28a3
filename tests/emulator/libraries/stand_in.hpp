// SPDX-License-Identifier: GPL-3.0-or-later
// What the stand-ins for the vendors' libraries share.
#pragma once

#include <cstdio>
#include <hip/hip_runtime.h>

// Refuses a call that breaks one of a library's rules, and says which.
#define REQUIRE(rule, status)                                                                      \
  do {                                                                                             \
    if (!(rule)) {                                                                                 \
      (void)std::fprintf(stderr, "%s:%d: broken rule: %s\n", __FILE__, __LINE__, #rule);           \
      return status;                                                                               \
    }                                                                                              \
  } while (0)

namespace emulator {

struct Handle {
  bool has_stream = false;
};

// Without code for the card, a library's launches do nothing, and report no error.
inline bool libraries_lack_code() { return setting("GLA_EMULATOR_LIBRARIES_LACK_CODE", 0) != 0; }

} // namespace emulator
