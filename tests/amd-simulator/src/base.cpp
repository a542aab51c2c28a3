// SPDX-License-Identifier: GPL-3.0-or-later
#include "base.hpp"

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cxxabi.h>

namespace sim {
namespace {

const char *variable(const char *name, const char *fallback) {
  const char *value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : fallback;
}

} // namespace

// Like all state here, made on first use and never destroyed: HIP is called before main and in
// exit.
const Settings &settings() {
  static const Settings &instance = *new Settings{
      variable("AMDSIM_ARCH", "gfx90a"),
      size_t(std::atol(variable("AMDSIM_MEGABYTES", "4096"))) << 20,
      std::atoi(variable("AMDSIM_COMPUTE_UNITS", "104")),
      std::atoi(variable("AMDSIM_TRACE", "0")) != 0,
      variable("AMDSIM_BROKEN_MFMA", ""),
  };
  return instance;
}

void stop(const char *format, ...) {
  std::fflush(stdout);
  va_list arguments;
  va_start(arguments, format);
  std::fputs("\namd-simulator: ", stderr);
  std::vfprintf(stderr, format, arguments);
  std::fputs("\n", stderr);
  va_end(arguments);
  std::_Exit(70);
}

std::string demangled(const std::string &name) {
  char *text = abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr);
  std::string result = text != nullptr ? text : name;
  std::free(text);
  return result;
}

} // namespace sim
