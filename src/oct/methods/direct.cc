// SPDX-License-Identifier: GPL-3.0-or-later
// What the package's Octave code asks of the sparse direct solver, for a sparse gpuArray A. Each
// command returns whether the device has done it, and then the result.
#include "oct/methods/arguments.hpp"

#include "oct/type/backends.hpp"

namespace gla::oct {
namespace {

octave_value_list if_done(Call &call, gla_status status, const gla_matrix &result) {
  return call.is_done(status) ? ovl(true, call.result(result)) : ovl(false, Matrix());
}

// A \ B in double, unless A is singular or nearly so.
const Commands try_divide_command("try_divide", [](const char *, Arguments args, int) {
  Call call("eigs", working_backend("eigs"));
  gla_matrix x;
  return if_done(
      call,
      gla_try_direct_solve(call.core(), &x, call.operand(args(0), "A"), call.operand(args(1), "B")),
      x);
});

// A column whose product is det (A).
const Commands pivots_command("sparse_pivots", [](const char *, Arguments args, int) {
  Call call("gpulogdet", working_backend("gpulogdet"));
  gla_matrix pivots;
  return if_done(call, gla_direct_pivots(call.core(), &pivots, call.operand(args(0), "A")), pivots);
});

} // namespace
} // namespace gla::oct
