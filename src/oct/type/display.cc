// SPDX-License-Identifier: GPL-3.0-or-later
// A small gpuArray is shown as Octave shows its value. A large one is described, not downloaded.
#include <ostream>

#include "oct/type/gpu_array.hpp"

namespace gla::oct {

std::string GpuArray::summary() const {
  std::string text = "gpuArray (" + dims_.str() + " ";
  if (iscomplex())
    text += "complex ";
  text += underlying_type();
  if (issparse())
    text += ", sparse, nnz = " + std::to_string(nzmax());
  else if (is_diag_matrix())
    text += ", diagonal";
  else if (is_perm_matrix())
    text += ", permutation";
  return text + (has_data() ? ")" : ", data gone)");
}

bool GpuArray::is_displayed_whole() const {
  constexpr int64_t most_entries = 400;
  constexpr int64_t most_sparse_entries = 100;
  constexpr int64_t most_sparse_columns = 100000; // each has an offset to download
  if (!has_data())
    return false;
  if (issparse())
    return nzmax() <= most_sparse_entries && matrix_.cols <= most_sparse_columns;
  return matrix_.rows <= most_entries / gla_max(matrix_.cols, 1);
}

bool GpuArray::print_as_scalar() const {
  return is_scalar_type() || isempty() || !is_displayed_whole();
}

bool GpuArray::print_name_tag(std::ostream &os, const std::string &name) const {
  indent(os);
  os << name << " = ";
  if (print_as_scalar())
    return false;
  os << summary();
  newline(os);
  newline(os);
  return true;
}

void GpuArray::print(std::ostream &os, bool as_read_syntax) {
  print_raw(os, as_read_syntax);
  newline(os);
}

void GpuArray::print_raw(std::ostream &os, bool as_read_syntax) const {
  if (is_displayed_whole())
    gathered("display").print_raw(os, as_read_syntax);
  else
    os << summary();
}

} // namespace gla::oct
