// SPDX-License-Identifier: GPL-3.0-or-later
// When a pending gpuArray is computed: as soon as its data is needed, or it is stored.
//
// Octave calls maybe_economize on a value that is assigned to a variable, a field, a cell's element
// or a parameter, and once on what a built-in function returns. It does not on a value that goes
// into {...} or struct (...). Such a value would hold its operands for ever, so it is computed once
// a few other arrays have been stored. If Octave changes any of this, only time and memory change.
#include <vector>

#include <octave/interpreter.h>

#include "oct/type/backends.hpp"
#include "oct/type/gpu_array.hpp"

namespace gla::oct {
namespace {

struct Waiting {
  const GpuArray *array;
  uint64_t since;
};

uint64_t stores = 0;

// The oldest first. Never destroyed, because variables outlive static objects.
std::vector<Waiting> &waiting() {
  static auto &list = *new std::vector<Waiting>;
  return list;
}

void stop_waiting(const GpuArray *array) {
  const auto found = std::find_if(waiting().rbegin(), waiting().rend(),
                                  [&](const Waiting &each) { return each.array == array; });
  if (found != waiting().rend())
    waiting().erase(std::next(found).base());
}

} // namespace

GpuArray::GpuArray(const gla_term &term, const dim_vector &dims, const char *maker)
    : GpuArray(term.array.matrix, dims) {
  pending_ = term.pending;
  maker_ = maker;
  waiting().push_back({this, stores});
}

GpuArray::GpuArray(const GpuArray &other)
    : GpuArray(other.pending_ ? other.computed() : other.matrix_, other.dims_) {
  declared_ = other.declared_;
}

GpuArray::~GpuArray() {
  drop_pending();
  gla_release(matrix_.storage);
}

void GpuArray::drop_pending() const {
  if (pending_ == nullptr)
    return;
  stop_waiting(this);
  gla_release_expression(std::exchange(pending_, nullptr));
}

gla_status GpuArray::compute(Call &call) const {
  gla_term term = gla_term_of(pending_);
  GLA_TRY(gla_compute(call.core(), &term));
  matrix_ = term.array.matrix;
  gla_retain(matrix_.storage);
  drop_pending();
  return GLA_OK;
}

// One whose operands are gone stays pending, and has no data.
const gla_matrix &GpuArray::computed() const {
  if (pending_ != nullptr && has_data()) {
    Call call(maker_, working_backend(maker_));
    call.keep_on_device();
    call.check(compute(call));
  }
  return matrix_;
}

gla_term GpuArray::term(const Call &call) const {
  if (pending_ != nullptr && has_data() && gla_term_of(pending_).pending != nullptr)
    return gla_term_of(pending_);
  return {{matrix(call), {}}, nullptr};
}

// A failure here is no fault of the running statement, and comes again when the value is used.
void GpuArray::compute_forgotten() {
  constexpr uint64_t most_stores = 4;
  constexpr size_t most_waiting = 32;
  while (!waiting().empty() &&
         (stores - waiting().front().since > most_stores || waiting().size() > most_waiting)) {
    const GpuArray &oldest = *waiting().front().array;
    waiting().erase(waiting().begin());
    if (!oldest.has_data())
      continue;
    Call call(oldest.maker_, working_backend(oldest.maker_));
    if (oldest.compute(call) == GLA_INTERRUPTED)
      rethrow_interrupt();
  }
}

void GpuArray::compute_all() {
  while (!waiting().empty()) {
    const GpuArray &oldest = *waiting().front().array;
    waiting().erase(waiting().begin());
    oldest.computed();
  }
}

void GpuArray::maybe_economize() {
  if (std::exchange(is_being_returned_, false))
    return;
  ++stores;
  computed();
  compute_forgotten();
}

octave_value_list as_returned(octave_value_list values) {
  for (octave_idx_type i = 0; i < values.length(); ++i)
    if (is_gpu_array(values(i)) && as_gpu_array(values(i)).is_pending())
      as_gpu_array(values(i)).is_being_returned_ = true;
  return values;
}

} // namespace gla::oct
