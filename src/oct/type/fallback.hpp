// SPDX-License-Identifier: GPL-3.0-or-later
// The one way for work to move to the host: gather, call Octave's own code, warn, put back.
#pragma once

#include <chrono>
#include <map>

#include "oct/type/table.hpp"

namespace gla::oct {

bool has_gpu_array(const octave_value_list &values);

// In each of these `name` is the function that messages blame.

octave_value_list gather_all(const char *name, const octave_value_list &values);

// Uploads the values that a gpuArray can hold, and passes the others through.
octave_value_list put_back(const char *name, const octave_value_list &values);

// How often Octave has answered in the place of a back end, the CPU's included.
int64_t fallback_count();

// What the fallbacks of one name have cost so far. The reason is the latest one's.
struct FallbackCost {
  int64_t calls = 0, bytes = 0;
  double seconds = 0;
  std::string reason;
};
std::map<std::string, FallbackCost> &fallback_costs();

// One piece of work on the host, from before its operands move until its results are back.
class Fallback {
public:
  Fallback(const char *name, const octave_value_list &operands, const char *reason);

  // Adds its cost, and warns once for each name, or every time if the warning is an error. Does
  // neither on the CPU back end.
  void report() const;

private:
  const char *name_;
  std::string reason_, sizes_;
  int64_t bytes_before_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// Octave's own function `name`, or its indexing if that is "index".
octave_value_list apply_on_host(const char *name, const octave_value_list &args, int nargout,
                                const char *reason, Results results = Results::on_device);

} // namespace gla::oct
