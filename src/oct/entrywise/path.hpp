// SPDX-License-Identifier: GPL-3.0-or-later
// One call of a function on whole arrays: which way it goes at each `if`, and which entries go too.
#pragma once

#include <vector>

#include "oct/entrywise/wholes.hpp"

namespace gla::oct {

struct Turn {
  bool outcome;
  int64_t count;        // of the entries that are still on the path
  octave_value mask;    // which those are; undefined for all
  octave_value chooser; // if others go the other way: a mask that tells them apart by its truth
};

class Path {
public:
  // It takes the `given` turns first, and then goes with most of the `total` entries. While it
  // exists it is the current one.
  Path(std::vector<Turn> given, int64_t total, bool may_branch);
  ~Path();
  Path(const Path &) = delete;
  Path &operator=(const Path &) = delete;

  static Path &current();

  // The way to go, for an array of truth values.
  bool branch(const octave_value &condition);
  // The turns that lead to the other side of number k, which has a chooser.
  std::vector<Turn> other_way(size_t k) const;

  const std::vector<Turn> &turns() const { return turns_; }
  Turn state() const { return before(next_); }
  // False for bsxfun, whose function is given columns and not scalars.
  bool stands_for_scalars() const { return may_branch_; }

private:
  Turn before(size_t k) const { return k == 0 ? Turn{true, total_, {}, {}} : turns_[k - 1]; }

  std::vector<Turn> turns_;
  size_t next_ = 0;
  int64_t total_;
  bool may_branch_;
};

} // namespace gla::oct
