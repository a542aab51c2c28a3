// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/entrywise/entry.hpp"

#include <octave/interpreter.h>
#include <octave/parse.h>

#include "oct/entrywise/path.hpp"
#include "oct/interpreter/classes.hpp"
#include "oct/interpreter/evaluator.hpp"
#include "oct/type/gpu_array.hpp"

namespace gla::oct {

// Outside the unnamed namespace, where the unused parts of Octave's macros would draw warnings.
class Entry : public octave_base_value {
public:
  Entry() = default;
  explicit Entry(const octave_value &whole) : whole_(whole) {}

  const octave_value &whole() const { return whole_; }

  // On the host each entry with no imaginary part is real, so those take a path of their own.
  const octave_value &narrowed() const {
    Path &path = Path::current();
    if (!is_narrowed_ && path.stands_for_scalars() && whole_.iscomplex() &&
        path.branch(
            octave::binary_op(octave_value::op_eq, whole_function("imag", ovl(whole_)), 0.0)))
      whole_ = whole_function("real", ovl(whole_));
    is_narrowed_ = true;
    return whole_;
  }

  octave_base_value *clone() const override { return new Entry(*this); }
  dim_vector dims() const override { return {1, 1}; }
  bool is_defined() const override { return true; }
  bool is_constant() const override { return true; }
  bool is_scalar_type() const override { return true; }
  bool isnumeric() const override { return whole_.isnumeric(); }
  bool isfloat() const override { return whole_.isfloat(); }
  bool isinteger() const override { return whole_.isinteger(); }
  bool islogical() const override { return whole_.islogical(); }

  bool is_true() const override {
    const auto negated = [](const octave_value &x) {
      return octave::unary_op(octave_value::op_not, x);
    };
    return Path::current().branch(islogical() ? whole_ : negated(negated(whole_)));
  }

  using octave_base_value::subsref;
  octave_value subsref(const std::string &type, const GpuArray::Subscripts &subscripts) override {
    const bool is_itself = type == "(" && Path::current().stands_for_scalars() &&
                           octave_value(0.0).index_op(subscripts.front()).numel() == 1;
    return is_itself ? value_of(*this) : octave_base_value::subsref(type, subscripts);
  }
  octave_value_list subsref(const std::string &type, const GpuArray::Subscripts &subscripts,
                            int) override {
    return subsref(type, subscripts);
  }

  // `switch` asks for these.
  octave_value all(int) const override { return along_no_dimension("all"); }
  octave_value any(int) const override { return along_no_dimension("any"); }
  octave_value reshape(const dim_vector &dims) const override {
    return dims.numel() == 1 ? value_of(*this) : octave_base_value::reshape(dims);
  }

  octave::idx_vector index_vector(bool) const override {
    error_with_id("gpulinalg:host-array", "an argument is a subscript of a host array");
  }
  bool print_name_tag(std::ostream &, const std::string &) const override {
    error("a value is displayed");
  }

private:
  octave_value along_no_dimension(const char *name) const {
    return islogical() ? value_of(*this)
                       : entry_of(whole_function(name, ovl(whole_, whole_.ndims() + 1.0)));
  }

  mutable octave_value whole_;
  mutable bool is_narrowed_ = false;

  DECLARE_OV_TYPEID_FUNCTIONS_AND_DATA
};

DEFINE_OV_TYPEID_FUNCTIONS_AND_DATA(Entry, "entry of arrayfun", "__gpu_entry__");

namespace {

using Op = octave_value;

// The methods, besides those of gla/functions.h. They are applied to the whole arrays.
constexpr const char *elementwise_methods =
    "angle double gammaln hypot max min xor single int8 int16 int32 int64 uint8 uint16 uint32 "
    "uint64 bitcmp bitget idivide nthroot pow2 sinc sind cosd tand asind acosd atand atan2d acot "
    "reallog realpow realsqrt";
constexpr const char *scalar_methods = "class isa isreal iscomplex merge ifelse";
// These need no method.
constexpr const char *operators_and_constants =
    "plus minus times rdivide ldivide power mtimes mrdivide mldivide mpower uminus uplus not and "
    "or lt le gt ge eq ne pi e i j I J Inf inf NaN nan NA true false realmax realmin flintmax "
    "intmax intmin";
constexpr const char *scalar_functions =
    "nargin nargout narginchk assert error print_usage cast zeros ones numel size ndims length "
    "rows "
    "columns isempty isscalar isvector ismatrix isrow iscolumn isnumeric isfloat isinteger "
    "islogical isbool ischar iscell isstruct isfield strcmp strcmpi any all sum prod";

const Entry &as_entry(const octave_value &value) {
  return static_cast<const Entry &>(value.get_rep());
}

octave_value narrowed(const octave_value &value) {
  return is_entry(value) ? as_entry(value).narrowed() : whole_of(value);
}

// With 1 for the entries that are off the path, which must not make a result complex or an error.
octave_value guarded(const octave_value &whole) {
  const octave_value mask = Path::current().state().mask;
  if (mask.is_undefined() || (!is_gpu_array(whole) && whole.numel() == 1) || whole.islogical())
    return whole;
  return selected(mask, whole,
                  whole_function(whole.isinteger()        ? gla_class_name(type_of(whole))
                                 : whole.is_single_type() ? "single"
                                                          : "double",
                                 ovl(1.0)));
}

template <Op::unary_op op>
octave_value entry_unary_operator(const octave_base_value &a) {
  const octave_value x = whole_of(value_of(a));
  if (op != Op::op_transpose && op != Op::op_hermitian)
    return entry_of(octave::unary_op(op, x));
  if (!Path::current().stands_for_scalars())
    error("a column is transposed");
  return entry_of(op == Op::op_transpose ? x : whole_function("conj", ovl(x)));
}

// `op` is done as the element-wise `as`.
template <Op::binary_op op, Op::binary_op as>
octave_value entry_binary_operator(const octave_base_value &a, const octave_base_value &b) {
  const octave_value left = value_of(a), right = value_of(b);
  const bool only_scales = op == Op::op_mul   ? !is_entry(left) || !is_entry(right)
                           : op == Op::op_div ? !is_entry(right)
                                              : false;
  if (op != as && !only_scales && !Path::current().stands_for_scalars())
    error("columns meet in a matrix operator");
  // The device's own arithmetic treats each real entry as such, and need not wait to find out.
  constexpr bool is_arithmetic =
      as == Op::op_add || as == Op::op_sub || as == Op::op_el_mul || as == Op::op_el_div;
  const auto operand = [](const octave_value &value) {
    return is_arithmetic && is_gpu_array(whole_of(value)) ? whole_of(value) : narrowed(value);
  };
  octave_value x = operand(left);
  const octave_value y = operand(right);
  if (as == Op::op_el_pow &&
      (is_entry(right) || !y.isreal() || y.double_value() != std::rint(y.double_value())))
    x = guarded(x);
  return entry_of(octave::binary_op(as, x, y));
}

template <Op::binary_op op, Op::binary_op as = op>
void install_entry_operator(octave::type_info &types) {
  const int entry = Entry::static_type_id();
  types.install_binary_op(op, entry, entry, entry_binary_operator<op, as>);
  for (int other = 0; other < entry; ++other) {
    types.install_binary_op(op, entry, other, entry_binary_operator<op, as>);
    types.install_binary_op(op, other, entry, entry_binary_operator<op, as>);
  }
}

template <Op::binary_op... ops>
void install_elementwise(octave::type_info &types) {
  (install_entry_operator<ops>(types), ...);
}

template <Op::unary_op... ops>
void install_entry_unary(octave::type_info &types) {
  (types.install_unary_op(ops, Entry::static_type_id(), entry_unary_operator<ops>), ...);
}

bool may_turn_complex(const std::string &name) {
  for (int i = 0; i < GLA_FUNCTION_COUNT; ++i) {
    const auto function = static_cast<gla_function>(i);
    if (gla_has_trait(function, GLA_TURNS_COMPLEX) && gla_function_name(function) != nullptr &&
        name == gla_function_name(function))
      return true;
  }
  return false;
}

octave_value_list call_entry_method(octave::interpreter &, Arguments args, int nargout) {
  const std::string name = running_function();
  if (name == "isreal" || name == "iscomplex")
    return ovl(narrowed(args(0)).isreal() == (name == "isreal"));
  if (name == "class" || name == "isa") {
    const octave_value whole = whole_of(args(0));
    const octave_value model = octave::feval(gla_class_name(type_of(whole)), ovl(0.0), 1)(0);
    return octave::feval(name, arguments_from(args, 1).prepend(model), nargout);
  }
  if (nargout > 1 || ((name == "max" || name == "min") && args.length() != 2))
    error("%s is called in a form that is not element-wise", name.c_str());
  if ((name == "merge" || name == "ifelse") && args.length() == 3)
    return ovl(args(args(0).is_true() ? 1 : 2));
  octave_value_list wholes = args;
  for (int i = 0; i < args.length(); ++i) {
    if (!args(i).is_string())
      wholes(i) = may_turn_complex(name) ? guarded(narrowed(args(i))) : narrowed(args(i));
  }
  return ovl(entry_of(whole_function(name.c_str(), wholes)));
}

std::vector<std::string> elementwise_names() {
  std::vector<std::string> names = names_in(elementwise_methods);
  for (int i = 0; i < GLA_FUNCTION_COUNT; ++i) {
    if (const char *name = gla_function_name(static_cast<gla_function>(i)))
      names.emplace_back(name);
  }
  return names;
}

template <typename Names>
Names with(Names names, const char *more) {
  for (const std::string &name : names_in(more))
    names.insert(names.end(), name);
  return names;
}

} // namespace

void install_entries(octave::type_info &types) {
  Entry::register_type(types);
  install_class("__gpu_entry__", with(elementwise_names(), scalar_methods), call_entry_method);
  install_entry_unary<Op::op_not, Op::op_uplus, Op::op_uminus, Op::op_transpose, Op::op_hermitian>(
      types);
  install_elementwise<Op::op_add, Op::op_sub, Op::op_el_mul, Op::op_el_div, Op::op_el_ldiv,
                      Op::op_el_pow, Op::op_lt, Op::op_le, Op::op_eq, Op::op_ge, Op::op_gt,
                      Op::op_ne, Op::op_el_and, Op::op_el_or>(types);
  install_entry_operator<Op::op_mul, Op::op_el_mul>(types);
  install_entry_operator<Op::op_div, Op::op_el_div>(types);
  install_entry_operator<Op::op_ldiv, Op::op_el_ldiv>(types);
  install_entry_operator<Op::op_pow, Op::op_el_pow>(types);
}

octave_value entry_of(const octave_value &whole) {
  return {new Entry(whole)};
}

bool is_entry(const octave_value &value) {
  return value.type_id() == Entry::static_type_id();
}

octave_value whole_of(const octave_value &value) {
  if (is_entry(value))
    return as_entry(value).whole();
  if (!fits_gpu_array(value) || value.issparse() || value.numel() != 1)
    error("a value is not a numeric scalar");
  return gather(value);
}

octave_value indexed_by_entries(const octave_value &array, const octave_value_list &subscripts) {
  dim_vector dims(1, 1);
  octave_value_list places = subscripts;
  for (int d = 0; d < places.length(); ++d) {
    places(d) = guarded(narrowed(subscripts(d)));
    if (places(d).islogical() || array.issparse() || !Path::current().stands_for_scalars())
      error("a subscript is logical, or the array sparse");
    broadcast_into(dims, places(d).dims());
  }
  octave_value positions = places(0);
  if (places.length() > 1) {
    const dim_vector folded = array.dims().redim(static_cast<int>(places.length()));
    RowVector size(places.length());
    for (int d = 0; d < places.length(); ++d) {
      size(d) = static_cast<double>(folded(d));
      places(d) = expanded(places(d), dims);
    }
    positions = whole_function("sub2ind", places.prepend(size));
  }
  octave_value table = as_whole(array);
  if (is_gpu_array(positions))
    table = to_device(table, "arrayfun");
  return entry_of(
      table.index_op(ovl(is_gpu_array(table) ? positions : gather(positions))).reshape(dims));
}

const std::set<std::string> &functions_of_entries(bool as_scalars) {
  static const std::vector<std::string> methods = elementwise_names();
  static const auto of_columns =
      with(std::set<std::string>(methods.begin(), methods.end()), operators_and_constants);
  static const auto of_scalars = with(with(of_columns, scalar_methods), scalar_functions);
  return as_scalars ? of_scalars : of_columns;
}

} // namespace gla::oct
