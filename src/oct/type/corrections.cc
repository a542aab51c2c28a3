// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/type/corrections.hpp"

#include <unordered_map>

#include <octave/parse.h>

#include "oct/type/words.hpp"

namespace gla::oct {
namespace {

template <int at>
bool lists_dimensions(Arguments args) {
  return args.length() > at && args(at).isnumeric() && args(at).numel() > 1;
}

bool has_entries(Arguments args) {
  return !args(0).isempty();
}

bool is_real_double(Arguments args) {
  return args(0).is_double_type() && args(0).isreal();
}

bool may_trap(Arguments args) {
  const auto is_long = [&](int i) { return args(i).is_int32_type() || args(i).is_int64_type(); };
  return args.length() == 2 && (is_long(0) || is_long(1)) && args(1).isnumeric() &&
         args(1).isreal();
}

bool shifts_far(Arguments args) {
  if (args.length() != 2 || !args(1).isnumeric() || args(1).iscomplex())
    return false;
  const NDArray shifts = args(1).array_value();
  return std::any_of(shifts.data(), shifts.data() + shifts.numel(),
                     [](double k) { return k < -31; });
}

// Whether a call may meet a fault. inst/__gpu_corrected__.m describes each and works round it.
// These tests spare all other calls the cost of interpreting that file.
bool may_meet_fault(const std::string &name, Arguments args) {
  static const std::unordered_map<std::string, bool (*)(Arguments)> tests = {
      {"accumarray", [](Arguments a) { return a.length() > 3 && a(3).is_function_handle(); }},
      {"all", lists_dimensions<1>},
      {"any", lists_dimensions<1>},
      {"bitshift", shifts_far},
      {"cumsum", [](Arguments a) { return a(0).isinteger(); }},
      {"conv2", [](Arguments a) { return a.length() > 2 && !a(2).is_string(); }},
      {"erfcinv", is_real_double},
      {"erfinv", is_real_double},
      {"fft", has_entries},
      {"fft2", has_entries},
      {"fftn", has_entries},
      {"find", [](Arguments a) { return a.length() > 1 && a(0).issparse(); }},
      {"histc", [](Arguments a) { return a.length() > 2 || a(0).ndims() > 2; }},
      {"ifft", has_entries},
      {"ifft2", has_entries},
      {"ifftn", has_entries},
      {"ilu", has_entries},
      {"max", lists_dimensions<2>},
      {"mean", [](Arguments a) { return a(0).iscomplex() && !a(0).issparse(); }},
      {"median", [](Arguments a) { return a(0).isfloat(); }},
      {"min", lists_dimensions<2>},
      {"mod", may_trap},
      {"rem", may_trap},
      {"mrdivide", [](Arguments a) { return a.length() == 2 && a(1).is_diag_matrix(); }},
      {"norm",
       [](Arguments a) {
         return a.length() > 1 && a(1).isreal() && a(1).numel() == 1 && a(1).isnumeric() &&
                a(1).double_value() < 0;
       }},
      {"prod", lists_dimensions<1>},
      {"range", lists_dimensions<1>},
      {"sum", [](Arguments a) { return lists_dimensions<1>(a) || a(0).isinteger(); }},
      {"sumsq", lists_dimensions<1>},
  };
  const auto test = tests.find(name);
  return test != tests.end() && test->second(args);
}

octave_value transposed(const octave_value &a) {
  return octave::unary_op(octave_value::op_transpose, a);
}

} // namespace

octave_value_list call_octave(const std::string &name, Arguments args, int nargout) {
  if (name == "index") {
    octave_value array = args(0);
    return ovl(array.index_op(args.slice(1, args.length() - 1)));
  }
  return may_meet_fault(name, args)
             ? octave::feval("__gpu_corrected__", ovl(name).append(args), nargout)
             : octave::feval(name, args, nargout);
}

void assign_in_octave(octave_value &target, Arguments indices, const octave_value &source) {
  constexpr auto assign = octave_value::op_asn_eq;
  std::list<octave_value_list> subscripts{indices};
  // In a sparse matrix, Octave assigns wrongly through a descending range, but not through a list.
  for (octave_idx_type i = 0; i < indices.length(); ++i) {
    if (target.issparse() && indices(i).is_range() && indices(i).range_value().increment() < 0)
      subscripts.front()(i) = indices(i).array_value();
  }
  // Octave loses the other entries when it deletes from a sparse row, but not from a column.
  if (target.issparse() && source.isnull() && indices.length() == 1 && target.rows() == 1 &&
      target.columns() > 1)
    target = transposed(transposed(target).assign(assign, "(", subscripts, source));
  else
    target.assign(assign, "(", subscripts, source);
}

} // namespace gla::oct
