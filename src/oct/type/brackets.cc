// SPDX-License-Identifier: GPL-3.0-or-later
// Octave resizes the first element to 0x0 and then to the size of the result, and inserts the
// elements one by one, row by row. Here they are only collected, until the last one arrives.
#include "oct/type/brackets.hpp"

#include <memory>
#include <vector>

#include "oct/type/gpu_array.hpp"
#include "oct/type/table.hpp"

namespace gla::oct {

using BracketRows = std::vector<std::vector<octave_value>>;

class Brackets : public octave_base_value {
public:
  Brackets() = default;
  Brackets(const octave_value &empty, const dim_vector &dims, std::shared_ptr<BracketRows> rows)
      : empty_(empty), dims_(dims), rows_(std::move(rows)) {}

  octave_base_value *clone() const override { return new Brackets(*this); }
  bool is_defined() const override { return true; }
  dim_vector dims() const override { return dims_; }

  octave_value resize(const dim_vector &dims, bool) const override {
    if (dims.any_zero())
      return to_device(gather(empty_).resize(dims), "horzcat");
    return {new Brackets(empty_, dims, rows_)};
  }

  octave_value insert(const octave_value &element, octave_idx_type row, octave_idx_type col) const {
    if (col == 0)
      rows_->emplace_back();
    rows_->back().push_back(element);
    const bool last = row + element.rows() == dims_(0) && col + element.columns() == dims_(1);
    return last ? joined() : value_of(*this);
  }

private:
  static octave_value join(const char *name, const std::vector<octave_value> &parts) {
    octave_value_list args(static_cast<octave_idx_type>(parts.size()));
    for (octave_idx_type i = 0; i < args.length(); ++i)
      args(i) = parts[i];
    return args.length() == 1 ? args(0) : apply(name, args)(0);
  }

  octave_value joined() const {
    std::vector<octave_value> rows;
    for (const auto &row : *rows_)
      rows.push_back(join("horzcat", row));
    octave_value whole = join("vertcat", rows);
    if (whole.is_diag_matrix() || whole.is_perm_matrix() || whole.is_range())
      whole = whole.full_value();
    if (rows.size() == 1 && rows_->front().size() == 1 && whole.iscomplex())
      whole = apply("uplus", ovl(whole))(0); // narrows it, as joining does
    if (empty_.issparse() && !whole.issparse())
      whole = apply("sparse", ovl(whole))(0);
    return fits_gpu_array(whole) ? to_device(whole, "horzcat") : whole;
  }

  octave_value empty_; // of the first element's class, and sparse if any element is
  dim_vector dims_;
  std::shared_ptr<BracketRows> rows_;

  DECLARE_OV_TYPEID_FUNCTIONS_AND_DATA
};

DEFINE_OV_TYPEID_FUNCTIONS_AND_DATA(Brackets, "gpuArray brackets", "gpuArray");

namespace {

octave_value continue_brackets(const octave_base_value &brackets, const octave_base_value &element,
                               const Array<octave_idx_type> &at) {
  return static_cast<const Brackets &>(brackets).insert(value_of(element), at(0), at(1));
}

octave_value host_block(octave_value array, octave_idx_type row, octave_idx_type rows,
                        octave_idx_type cols) {
  octave_value_list indices(array.ndims(), octave_value::magic_colon_t);
  indices(0) = octave::idx_vector(row, row + rows);
  indices(1) = octave::idx_vector(octave_idx_type{0}, cols);
  return array.index_op(indices);
}

// The elements before the first gpuArray are already in a host array of the result's size.
octave_value take_over_brackets(const octave_base_value &filled, const octave_base_value &element,
                                const Array<octave_idx_type> &at) {
  auto rows = std::make_shared<BracketRows>();
  if (at(0) > 0)
    rows->push_back({host_block(value_of(filled), 0, at(0), filled.columns())});
  if (at(1) > 0)
    rows->push_back({host_block(value_of(filled), at(0), element.rows(), at(1))});
  const octave_value brackets(
      new Brackets(host_block(value_of(filled), 0, 0, 0), filled.dims(), rows));
  return continue_brackets(brackets.get_rep(), element, at);
}

} // namespace

octave_value open_brackets(const octave_value &empty) {
  return {new Brackets(empty, dim_vector(), std::make_shared<BracketRows>())};
}

void install_brackets(octave::type_info &types) {
  Brackets::register_type(types);
  for (int other = 0; other < Brackets::static_type_id(); ++other) {
    types.install_cat_op(Brackets::static_type_id(), other, continue_brackets);
    types.install_cat_op(other, GpuArray::static_type_id(), take_over_brackets);
  }
}

} // namespace gla::oct
