// SPDX-License-Identifier: GPL-3.0-or-later
// A whole array that answers as one of its entries, so that a function of scalars works on all of
// them at once. Whatever it does not support raises an error, which ends the attempt.
#pragma once

#include <set>

#include <octave/oct.h>

#include <octave/ov-typeinfo.h>

namespace gla::oct {

void install_entries(octave::type_info &types);

octave_value entry_of(const octave_value &whole);
bool is_entry(const octave_value &value);
// The array behind an entry, or a numeric scalar as it is.
octave_value whole_of(const octave_value &value);

// array(subscripts), where some subscripts are entries.
octave_value indexed_by_entries(const octave_value &array, const octave_value_list &subscripts);

// The functions that have no side effects, and give the right answer or an error for an entry, or
// for one that stands for a column.
const std::set<std::string> &functions_of_entries(bool as_scalars);

} // namespace gla::oct
