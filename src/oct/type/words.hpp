// SPDX-License-Identifier: GPL-3.0-or-later
// Lists of arguments, and the words among them.
#pragma once

#include <iterator>
#include <sstream>

#include <octave/oct.h>

#include <octave/oct-string.h>

namespace gla::oct {

using Arguments = const octave_value_list &;

inline bool has_count(Arguments args, int least, int most) {
  return least <= args.length() && args.length() <= most;
}

inline octave_value_list arguments_from(Arguments args, int first) {
  return args.slice(first, args.length() - first);
}

// In any letter case.
inline bool is_word(const octave_value &value, const char *word) {
  return value.is_string() && value.ndims() == 2 && value.rows() == 1 &&
         octave::string::strcmpi(value.string_value(), word);
}

inline bool is_exactly(const octave_value &value, const char *word) {
  return is_word(value, word) && value.string_value() == word;
}

inline bool is_colon(const octave_value &value) {
  return value.is_magic_colon() || is_word(value, ":");
}

// The names in a text, which spaces separate.
inline std::vector<std::string> names_in(const char *text) {
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

} // namespace gla::oct
