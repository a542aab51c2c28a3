// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/entrywise/path.hpp"

namespace gla::oct {
namespace {

Path *current_path = nullptr;

Turn taking(bool outcome, const Turn &from, const octave_value &chooser, int64_t count) {
  if (outcome)
    return {true, count, chooser, chooser};
  return {false, count,
          from.mask.is_defined() ? octave::binary_op(octave_value::op_gt, from.mask, chooser)
                                 : octave::unary_op(octave_value::op_not, chooser),
          chooser};
}

} // namespace

Path::Path(std::vector<Turn> given, int64_t total, bool may_branch)
    : turns_(std::move(given)), total_(total), may_branch_(may_branch) {
  current_path = this;
}

Path::~Path() {
  current_path = nullptr;
}

Path &Path::current() {
  if (current_path == nullptr)
    error("arrayfun: an argument of its function is used after the call");
  return *current_path;
}

bool Path::branch(const octave_value &condition) {
  if (!may_branch_)
    error("a column is taken as a condition");
  if (next_ < turns_.size())
    return turns_[next_++].outcome;
  const Turn from = state();
  const octave_value chooser =
      from.mask.is_defined() ? octave::binary_op(octave_value::op_el_and, from.mask, condition)
                             : condition;
  const int64_t count =
      gather(whole_function("nnz", ovl(chooser))).idx_type_value() * (total_ / chooser.numel());
  const bool outcome = 2 * count >= from.count;
  turns_.push_back(count == 0 || count == from.count
                       ? Turn{outcome, from.count, from.mask, {}}
                       : taking(outcome, from, chooser, outcome ? count : from.count - count));
  ++next_;
  return outcome;
}

std::vector<Turn> Path::other_way(size_t k) const {
  std::vector<Turn> turns(turns_.begin(), turns_.begin() + static_cast<std::ptrdiff_t>(k));
  const Turn from = before(k), &taken = turns_[k];
  turns.push_back(taking(!taken.outcome, from, taken.chooser, from.count - taken.count));
  return turns;
}

} // namespace gla::oct
