// SPDX-License-Identifier: GPL-3.0-or-later
// The commands by which tests make the back ends fail and watch what they do.
#include "gla/faults.h"

#include <map>

#include "oct/type/fallback.hpp"

namespace gla::oct {
namespace {

const Command plan_fault_command("plan_fault", [](const octave_value_list &args) {
  static const std::map<std::string, gla_fault> kinds = {{"none", GLA_FAULT_NONE},
                                                         {"allocation", GLA_FAULT_ALLOCATION},
                                                         {"copy", GLA_FAULT_COPY},
                                                         {"launch", GLA_FAULT_LAUNCH},
                                                         {"fatal", GLA_FAULT_FATAL}};
  const auto kind = args.length() == 2 ? kinds.find(args(0).string_value()) : kinds.end();
  if (kind == kinds.end())
    error("plan_fault: give a kind of fault and a count");
  gla_plan_fault(kind->second, args(1).int64_value());
  return octave_value_list();
});

const Command fault_pending_command("fault_pending", [](const octave_value_list &) {
  return ovl(gla_fault_pending());
});

const Command fallback_count_command("fallback_count", [](const octave_value_list &) {
  return ovl(static_cast<double>(fallback_count()));
});

const Command live_bytes_command("live_bytes", [](const octave_value_list &) {
  return ovl(static_cast<double>(gla_live_bytes()));
});

const Command peak_bytes_command("peak_bytes", [](const octave_value_list &) {
  return ovl(static_cast<double>(gla_peak_bytes()));
});

} // namespace
} // namespace gla::oct
