// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/type/fallback.hpp"

#include <set>
#include <string>

#include "oct/type/backends.hpp"
#include "oct/type/corrections.hpp"
#include "oct/type/gpu_array.hpp"

namespace gla::oct {
namespace {

int64_t fallbacks = 0;

int64_t bytes_moved() {
  const gla_traffic traffic = gla_traffic_so_far();
  return traffic.uploaded_bytes + traffic.downloaded_bytes;
}

bool has_gpu_array_of(octave_idx_type least_entries, const octave_value_list &values) {
  for (octave_idx_type i = 0; i < values.length(); ++i) {
    if (is_gpu_array(values(i)) && !values(i).isempty() &&
        (least_entries < 2 || !as_gpu_array(values(i)).is_one_by_one()))
      return true;
  }
  return false;
}

// Work on scalars or on empty arrays costs too little to be reported as a fallback.
bool moved_a_matrix(const octave_value_list &args, const octave_value_list &answer) {
  return has_gpu_array_of(2, args) ||
         (has_gpu_array_of(1, args) && !args(0).isempty() && has_gpu_array_of(2, answer));
}

// Some of Octave's sparse operations leave zeros stored.
octave_value put_back_sparse(const char *name, const octave_value &value) {
  Call call(name, working_backend(name));
  call.keep_on_device();
  call.keep_complex();
  gla_matrix a = call.operand(value, "X");
  call.check(gla_drop_zeros(call.core(), &a));
  return call.result(a);
}

} // namespace

bool has_gpu_array(const octave_value_list &values) {
  for (octave_idx_type i = 0; i < values.length(); ++i) {
    if (is_gpu_array(values(i)))
      return true;
  }
  return false;
}

octave_value_list gather_all(const char *name, const octave_value_list &values) {
  octave_value_list gathered = values;
  for (octave_idx_type i = 0; i < values.length(); ++i) {
    if (is_gpu_array(values(i)))
      gathered(i) = as_gpu_array(values(i)).gathered(name);
  }
  return gathered;
}

octave_value_list put_back(const char *name, const octave_value_list &values) {
  octave_value_list put = values;
  for (octave_idx_type i = 0; i < values.length(); ++i) {
    if (values(i).issparse() && !is_gpu_array(values(i)))
      put(i) = put_back_sparse(name, values(i));
    else if (fits_gpu_array(values(i)))
      put(i) = to_device(values(i), name);
  }
  return put;
}

int64_t fallback_count() {
  return fallbacks;
}

std::map<std::string, FallbackCost> &fallback_costs() {
  static std::map<std::string, FallbackCost> costs;
  return costs;
}

Fallback::Fallback(const char *name, const octave_value_list &operands, const char *reason)
    : name_(name), bytes_before_(bytes_moved()) {
  if (working_backend(name) == host_backend())
    return;
  reason_ = reason;
  for (octave_idx_type i = 0; i < operands.length(); ++i) {
    if (fits_gpu_array(operands(i)) &&
        (is_gpu_array(operands(i)) || operands(i).dims() != dim_vector(1, 1)))
      sizes_ += (sizes_.empty() ? " with " : ", ") + operands(i).dims().str();
  }
}

void Fallback::report() const {
  static std::set<std::string> warned;
  constexpr const char *id = "gpulinalg:host-fallback";
  constexpr int disabled = 0;
  constexpr int made_an_error = 2;
  ++fallbacks;
  if (working_backend(name_) == host_backend())
    return;
  FallbackCost &cost = fallback_costs()[name_];
  ++cost.calls;
  cost.bytes += bytes_moved() - bytes_before_;
  cost.seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  cost.reason = reason_;
  const int state = octave::warning_enabled(id);
  if (state == made_an_error || (state != disabled && warned.insert(name_).second))
    warning_with_id(id, "%s: not done on the GPU, because %s; computing on the host%s", name_,
                    reason_.c_str(), sizes_.c_str());
}

octave_value_list apply_on_host(const char *name, const octave_value_list &args, int nargout,
                                const char *reason, Results results) {
  const Fallback fallback(name, args, reason);
  octave_value_list answer = call_octave(name, gather_all(name, args), nargout);
  if (results == Results::on_device && has_gpu_array(args))
    answer = put_back(name, answer);
  // Warning last leaves it to Octave to report bad arguments.
  if (moved_a_matrix(args, answer))
    fallback.report();
  else
    ++fallbacks;
  return answer;
}

} // namespace gla::oct
