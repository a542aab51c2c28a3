// SPDX-License-Identifier: GPL-3.0-or-later
#include "platform/host.hpp"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>

namespace gla {

#if defined(GLA_MISSING_CODE_ENDS_PROCESS)
namespace {

#if defined(GLA_PLATFORM_EMULATOR)
const char *const topology = std::getenv("GLA_EMULATOR_TOPOLOGY");
constexpr const char *built_for = "gfx90a";
#else
#define GLA_QUOTED(words) #words
#define GLA_TEXT_OF(macro) GLA_QUOTED(macro)
constexpr const char *topology = "/sys/class/kfd/kfd/topology/nodes";
constexpr const char *built_for = GLA_TEXT_OF(GLA_ARCHITECTURES);
#endif

// The driver writes gfx90a as 90010, and a CPU as 0, for which this is empty.
std::string architecture_in(std::istream &properties) {
  std::string key;
  for (uint64_t value = 0; properties >> key >> value;) {
    if (key == "gfx_target_version" && value != 0) {
      const auto version = static_cast<unsigned>(value);
      char name[32];
      (void)std::snprintf(name, sizeof name, "gfx%u%x%x", version / 10000, version / 100 % 100,
                          version % 100);
      return name;
    }
  }
  return {};
}

// If so, the driver's list of cards is not what the runtime will see.
bool user_chooses_cards() {
  for (const char *variable :
       {"ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "HSA_OVERRIDE_GFX_VERSION"})
    if (std::getenv(variable) != nullptr)
      return true;
  return false;
}

} // namespace

gla_status check_runtime_can_start() {
  if (topology == nullptr || user_chooses_cards())
    return GLA_OK;
  for (int node = 0;; ++node) {
    std::ifstream properties(topology + ("/" + std::to_string(node)) + "/properties");
    if (!properties)
      return GLA_OK;
    const std::string card = architecture_in(properties);
    if (std::strstr(built_for, card.c_str()) == nullptr)
      return GLA_FAIL(GLA_DEVICE_ERROR,
                      "this build has no code for the %s card; install the package again with it "
                      "in GPULINALG_ARCH, or hide it with ROCR_VISIBLE_DEVICES",
                      card.c_str());
  }
}
#else
gla_status check_runtime_can_start() {
  return GLA_OK;
}
#endif

} // namespace gla
