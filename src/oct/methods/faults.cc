// SPDX-License-Identifier: GPL-3.0-or-later
// The commands by which tests make the back ends fail and watch what they do.
#include "gla/faults.h"

#include <map>

#include "gla/reclaim.h"
#include "oct/methods/arguments.hpp"
#include "oct/type/fallback.hpp"

namespace gla::oct {
namespace {

const Commands plan_fault_command("plan_fault", [](const char *, Arguments args, int) {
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

const Commands fault_pending_command("fault_pending", [](const char *, Arguments, int) {
  return ovl(gla_fault_pending());
});

const Commands fallback_count_command("fallback_count", [](const char *, Arguments, int) {
  return ovl(static_cast<double>(fallback_count()));
});

const Commands reclaim_command("empty_caches", [](const char *, Arguments, int) {
  gla_reclaim();
  return octave_value_list();
});

const Commands live_bytes_command("live_bytes", [](const char *, Arguments, int) {
  return ovl(static_cast<double>(gla_live_bytes()));
});

const Commands peak_bytes_command("peak_bytes", [](const char *, Arguments, int) {
  return ovl(static_cast<double>(gla_peak_bytes()));
});

} // namespace
} // namespace gla::oct
