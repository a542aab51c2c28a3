// SPDX-License-Identifier: GPL-3.0-or-later
// gpuperm and gpuinvperm; indexing of sparse, diagonal and permutation gpuArrays; and products and
// quotients with a permutation matrix.

#include <cmath>
#include <string>

#include <octave/oct-string.h>

#include "oct/dispatch.hpp"

namespace gla::oct {
namespace {

bool is_text_line(const octave_value &value) {
  return value.is_string() && value.ndims() == 2 && value.rows() <= 1;
}

bool keeps_order(const octave_value &subscript) {
  return subscript.is_magic_colon() || (is_text_line(subscript) && subscript.string_value() == ":");
}

gla_matrix permutation_operand(Call &call, const octave_value &vector, const char *name) {
  if (!vector.isnumeric() && !vector.islogical()) // the core explains that a mask will not do
    error_with_id("gpulinalg:invalid-argument", "%s: %s must be real and numeric, not %s",
                  call.name(), name, vector.class_name().c_str());
  return call.operand(vector, name);
}

// The permutation matrices of two subscripts. One that is ":" has none.
class Reordering {
public:
  gla_status parse(Call &call, const gla_matrix &a, const octave_value &p, const octave_value &q) {
    GLA_TRY(parse_one(call, rows_, p, a.rows, "P"));
    if (!q.is_copy_of(p) || a.rows != a.cols)
      return parse_one(call, cols_, q, a.cols, "Q");
    cols_ = rows_;
    return GLA_OK;
  }

  void invert() {
    for (std::optional<gla_matrix> *side : {&rows_, &cols_})
      if (*side)
        *side = gla_transposed(**side);
  }

  octave_value apply_to(Call &call, const gla_matrix &a) const {
    gla_matrix out;
    call.check(
        gla_reorder(call.core(), &out, a, rows_ ? &*rows_ : nullptr, cols_ ? &*cols_ : nullptr));
    return call.result(out);
  }

private:
  static gla_status parse_one(Call &call, std::optional<gla_matrix> &side,
                              const octave_value &subscript, int64_t order, const char *name) {
    if (keeps_order(subscript))
      return GLA_OK;
    return gla_parse_permutation(call.core(), &side.emplace(),
                                 permutation_operand(call, subscript, name), order, name);
  }

  std::optional<gla_matrix> rows_, cols_;
};

// Takes a last argument that is a word, and tells whether there was one.
bool take_inverse_word(const octave_value_list &args, int &count) {
  const octave_value &last = args(count - 1);
  if (count < 4 && (count < 3 || !last.is_string() || keeps_order(last)))
    return false;
  if (!is_text_line(last))
    error_with_id("gpulinalg:invalid-argument",
                  R"(gpuperm: the option must be "inverse", not a %s %s)",
                  last.dims().str().c_str(), last.class_name().c_str());
  if (!octave::string::strcmpi(last.string_value(), "inverse"))
    error_with_id("gpulinalg:invalid-argument",
                  R"(gpuperm: unknown option "%s"; the only one is "inverse")",
                  last.string_value().c_str());
  --count;
  return true;
}

octave_value_list permute_matrix(Call &call, const octave_value_list &args, int) {
  int count = static_cast<int>(args.length());
  if (count < 2 || count > 4)
    error_with_id("Octave:invalid-fun-call", "Invalid call to gpuperm");
  const bool inverse = take_inverse_word(args, count);
  if (!fits_gpu_array(args(0)))
    error_with_id("gpulinalg:invalid-argument",
                  "gpuperm: A must be double, single or logical, not %s",
                  args(0).class_name().c_str());
  const gla_matrix a = call.operand(args(0), "A");
  if (count == 2 && a.rows != a.cols && !keeps_order(args(1)))
    error_with_id("gpulinalg:invalid-permutation",
                  R"(gpuperm: one P cannot permute both sides of a %s A; give Q or ":")",
                  dim_vector(a.rows, a.cols).str().c_str());
  Reordering reordering;
  call.check(reordering.parse(call, a, args(1), args(count - 1)));
  if (inverse)
    reordering.invert();
  return reordering.apply_to(call, a);
}

octave_value_list invert_permutation(Call &call, const octave_value_list &args, int) {
  if (args.length() != 1)
    error_with_id("Octave:invalid-fun-call", "Invalid call to gpuinvperm");
  gla_matrix inverse;
  call.check(gla_invert_vector(call.core(), &inverse, permutation_operand(call, args(0), "P")));
  return call.result(inverse, args(0).dims());
}

// The position, from 0, that a subscript names if it is one whole number up to `extent`.
std::optional<int64_t> single_position(const octave_value &subscript, double extent) {
  if (!subscript.isnumeric() || subscript.numel() != 1 || !subscript.isreal())
    return {};
  const double number = gather(subscript).double_value();
  if (number != std::floor(number) || number < 1 || number > std::fmin(extent, 0x1p53))
    return {};
  return static_cast<int64_t>(number) - 1;
}

Answer read_single_entry(Call &call, const gla_matrix &a, const octave_value_list &args) {
  const auto rows = static_cast<double>(a.rows);
  const auto cols = static_cast<double>(a.cols);
  const bool linear = args.length() == 2;
  const std::optional<int64_t> first = single_position(args(1), linear ? rows * cols : rows);
  const std::optional<int64_t> second = linear ? 0 : single_position(args(2), cols);
  if (!first || !second)
    return {};
  gla_matrix entry;
  call.check(gla_entry(call.core(), &entry, a, *first % a.rows, *first / a.rows + *second));
  return ovl(call.result(entry));
}

bool could_permute(const octave_value &subscript, int64_t order) {
  return keeps_order(subscript) || (subscript.isnumeric() && subscript.ndims() == 2 &&
                                    subscript.numel() == order && subscript.isreal());
}

// Octave keeps a matrix diagonal under some ranges, so those are left to it.
bool may_stay_diagonal(const octave_value &subscript) {
  return keeps_order(subscript) || subscript.numel() <= 1 ||
         (subscript.is_range() && subscript.fast_elem_extract(0).double_value() == 1);
}

Answer index_structured_matrix(Call &call, const octave_value_list &args, int) {
  const octave_value &value = args(0);
  if (args.length() < 2 || args.length() > 3 ||
      !(value.issparse() || value.is_diag_matrix() || value.is_perm_matrix()))
    return {};
  const gla_matrix a = call.operand(value, "A");
  if (Answer entry = read_single_entry(call, a, args))
    return entry;

  // One subscript keeps the orientation of a vector, unless it is ":".
  const bool linear = args.length() == 2;
  const bool is_vector = a.cols == 1 || (a.rows == 1 && !keeps_order(args(1)));
  if (linear && !(is_vector && value.issparse() && !gla_is_empty(a)))
    return {};
  const octave_value colon(octave_value::magic_colon_t);
  const octave_value &p = linear && a.cols != 1 ? colon : args(1);
  const octave_value &q = !linear ? args(2) : a.cols != 1 ? args(1) : colon;
  if (!could_permute(p, a.rows) || !could_permute(q, a.cols))
    return {};
  if (value.is_diag_matrix() && may_stay_diagonal(p) && may_stay_diagonal(q) &&
      !(keeps_order(p) && keeps_order(q)))
    return {};

  Reordering reordering;
  const gla_status status = reordering.parse(call, a, p, q);
  if (status == GLA_INVALID_PERMUTATION)
    return {};
  call.check(status);
  return ovl(reordering.apply_to(call, a));
}

// A 1x1 operand scales instead, and Octave refuses integers.
bool has_permutation_operand(const octave_value_list &args) {
  if (args.length() != 2 || !(args(0).is_perm_matrix() || args(1).is_perm_matrix()))
    return false;
  const auto takes_part = [](const octave_value &operand) {
    return fits_gpu_array(operand) && operand.ndims() == 2 &&
           (operand.rows() != 1 || operand.columns() != 1);
  };
  return takes_part(args(0)) && takes_part(args(1));
}

enum class Inverted { neither, left, right };

// The inverse of a permutation matrix is its transpose.
template <Inverted inverted>
Answer multiply_by_permutation(Call &call, const octave_value_list &args, int) {
  if (!has_permutation_operand(args))
    return {};
  gla_matrix a = call.operand(args(0), "A");
  gla_matrix b = call.operand(args(1), "B");
  if (inverted != Inverted::neither) {
    const bool on_left = inverted == Inverted::left;
    gla_matrix &divisor = on_left ? a : b;
    if (divisor.kind != GLA_KIND_PERMUTATION) { // an ordinary solve, whose answer is full
      gla_matrix &dividend = on_left ? b : a;
      call.check(gla_make_dense(call.core(), &dividend));
      octave_value_list operands = args;
      operands(on_left ? 1 : 0) = call.result(dividend);
      return apply_on_device(call.name(), operands);
    }
    divisor = gla_transposed(divisor);
  }
  if (a.cols != b.rows)
    octave::err_nonconformant("operator *", a.rows, a.cols, b.rows, b.cols);
  gla_matrix product;
  call.check(gla_permutation_product(call.core(), &product, a, b));
  return ovl(call.result(product));
}

const Function gpuperm_function("gpuperm", permute_matrix);
const Function gpuinvperm_function("gpuinvperm", invert_permutation);
const Method structured_index("index", index_structured_matrix);
const Method permutation_mtimes("mtimes", multiply_by_permutation<Inverted::neither>);
const Method permutation_mldivide("mldivide", multiply_by_permutation<Inverted::left>);
const Method permutation_mrdivide("mrdivide", multiply_by_permutation<Inverted::right>);

} // namespace
} // namespace gla::oct
