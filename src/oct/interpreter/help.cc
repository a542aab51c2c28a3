// SPDX-License-Identifier: GPL-3.0-or-later
// Help for the methods, which have no files. Assumes that `help` asks get_help_text.
// Test: octave/sweep.tst.
#include "oct/interpreter/intercepts.hpp"

namespace gla::oct {
namespace {

Intercepts::Reply help_text(const std::string &, Arguments args, int) {
  const std::string folder = "@gpuArray/";
  const bool has_topic = args.length() == 1 && args(0).is_string() && args(0).rows() == 1;
  const std::string topic = has_topic ? args(0).string_value() : "";
  const std::string text = topic.rfind(folder, 0) == 0 ? method_help(&topic[folder.size()]) : "";
  return text.empty() ? std::nullopt : Intercepts::Reply(ovl(text, "plain text"));
}

const Intercepts help_for_methods("get_help_text", help_text);

} // namespace
} // namespace gla::oct
