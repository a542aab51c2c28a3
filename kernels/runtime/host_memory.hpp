// SPDX-License-Identifier: GPL-3.0-or-later
// How much memory the host has, for devices that share it. Both are 0 if Linux does not say.
#pragma once

#include <cstdint>
#include <fstream>
#include <limits>
#include <string>

namespace gla {

inline int64_t bytes_in_meminfo(const std::string &wanted) {
  std::ifstream lines("/proc/meminfo");
  std::string key;
  for (int64_t kilobytes = 0; lines >> key >> kilobytes;) {
    if (key == wanted)
      return kilobytes * 1024;
    lines.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  }
  return 0;
}

inline int64_t total_host_bytes() {
  return bytes_in_meminfo("MemTotal:");
}

// What could be allocated without swapping.
inline int64_t available_host_bytes() {
  return bytes_in_meminfo("MemAvailable:");
}

} // namespace gla
