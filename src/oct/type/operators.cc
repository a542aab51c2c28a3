// SPDX-License-Identifier: GPL-3.0-or-later
// Octave itself turns G' * X into the plain operators.
#include "oct/type/operators.hpp"

#include <utility>

#include "oct/type/backends.hpp"
#include "oct/type/gpu_array.hpp"
#include "oct/type/table.hpp"

namespace gla::oct {
namespace {

using Op = octave_value;

template <Op::unary_op op>
octave_value unary_operator(const octave_base_value &a) {
  static const std::string name = Op::unary_op_fcn_name(op);
  return apply(name.c_str(), ovl(value_of(a)))(0);
}

template <Op::binary_op op>
octave_value binary_operator(const octave_base_value &a, const octave_base_value &b) {
  static const std::string name = Op::binary_op_fcn_name(op);
  return apply(name.c_str(), ovl(value_of(a), value_of(b)))(0);
}

// For A' * G, A' \ G and the like: A' as a gpuArray that stays where A is, even in the host's
// memory, and keeps a triangle that was declared.
template <Op::unary_op op>
octave_value transposed_view(const octave_base_value &representation) {
  const octave_value a = value_of(representation);
  if (!is_floating_or_logical(a) || a.ndims() > 2 || a.is_scalar_type())
    return octave::unary_op(op, a);
  Call call("transpose", host_backend());
  const gla_matrix matrix = gla_transpose(call.operand(a, "A"), op == Op::op_hermitian);
  octave_value view(new GpuArray(matrix, dim_vector(matrix.rows, matrix.cols)));
  if (declared_shape(a) != GLA_FULL)
    view.matrix_type(a.matrix_type().transpose());
  return view;
}

template <Op::unary_op transpose, Op::binary_op op>
octave_value fused_on_left(const octave_base_value &a, const octave_base_value &b) {
  return binary_operator<op>(transposed_view<transpose>(a).get_rep(), b);
}

template <Op::binary_op op, Op::unary_op transpose>
octave_value fused_on_right(const octave_base_value &a, const octave_base_value &b) {
  return binary_operator<op>(a, transposed_view<transpose>(b).get_rep());
}

template <Op::binary_op op>
void step_in_place(octave_base_value &a) {
  static_cast<GpuArray &>(a).become(binary_operator<op>(a, octave_value(1.0).get_rep()));
}

// Octave would not tell the result of G += X that it is being stored.
template <Op::assign_op op, Op::binary_op binary>
void install_assignment(octave::type_info &types, int right) {
  types.install_assign_op(
      op, GpuArray::static_type_id(), right,
      [](octave_base_value &a, const octave_value_list &, const octave_base_value &b) {
        static_cast<GpuArray &>(a).become(binary_operator<binary>(a, b));
        return octave_value();
      });
}

void install_assignments(octave::type_info &types, int right) {
  install_assignment<Op::op_add_eq, Op::op_add>(types, right);
  install_assignment<Op::op_sub_eq, Op::op_sub>(types, right);
  install_assignment<Op::op_mul_eq, Op::op_mul>(types, right);
  install_assignment<Op::op_div_eq, Op::op_div>(types, right);
  install_assignment<Op::op_el_mul_eq, Op::op_el_mul>(types, right);
  install_assignment<Op::op_el_div_eq, Op::op_el_div>(types, right);
  install_assignment<Op::op_el_pow_eq, Op::op_el_pow>(types, right);
  install_assignment<Op::op_el_and_eq, Op::op_el_and>(types, right);
  install_assignment<Op::op_el_or_eq, Op::op_el_or>(types, right);
}

template <Op::unary_op... ops>
void install_unary(octave::type_info &types) {
  (types.install_unary_op(ops, GpuArray::static_type_id(), unary_operator<ops>), ...);
}

template <Op::binary_op... ops>
void install_binary(octave::type_info &types, int left, int right) {
  (types.install_binary_op(ops, left, right, binary_operator<ops>), ...);
}

void install_pair(octave::type_info &types, int left, int right) {
  install_binary<Op::op_add, Op::op_sub, Op::op_mul, Op::op_div, Op::op_pow, Op::op_ldiv, Op::op_lt,
                 Op::op_le, Op::op_eq, Op::op_ge, Op::op_gt, Op::op_ne, Op::op_el_mul,
                 Op::op_el_div, Op::op_el_pow, Op::op_el_ldiv, Op::op_el_and, Op::op_el_or>(
      types, left, right);
  types.install_binary_op(Op::op_trans_ldiv, left, right,
                          fused_on_left<Op::op_transpose, Op::op_ldiv>);
  types.install_binary_op(Op::op_herm_ldiv, left, right,
                          fused_on_left<Op::op_hermitian, Op::op_ldiv>);
}

void install_fused(octave::type_info &types, int host, int gpu) {
  constexpr auto plain = Op::op_transpose;
  constexpr auto adjoint = Op::op_hermitian;
  types.install_binary_op(Op::op_trans_mul, host, gpu, fused_on_left<plain, Op::op_mul>);
  types.install_binary_op(Op::op_herm_mul, host, gpu, fused_on_left<adjoint, Op::op_mul>);
  types.install_binary_op(Op::op_mul_trans, gpu, host, fused_on_right<Op::op_mul, plain>);
  types.install_binary_op(Op::op_mul_herm, gpu, host, fused_on_right<Op::op_mul, adjoint>);
}

} // namespace

void install_operators(octave::type_info &types) {
  const int gpu = GpuArray::static_type_id();
  install_unary<Op::op_not, Op::op_uplus, Op::op_uminus, Op::op_transpose, Op::op_hermitian>(types);
  types.install_non_const_unary_op(Op::op_incr, gpu, step_in_place<Op::op_add>);
  types.install_non_const_unary_op(Op::op_decr, gpu, step_in_place<Op::op_sub>);
  install_pair(types, gpu, gpu);
  for (int host = 0; host < gpu; ++host) {
    install_pair(types, gpu, host);
    install_pair(types, host, gpu);
    install_fused(types, host, gpu);
  }
  install_assignments(types, gpu);
  const Complex z(0, 1);
  const FloatComplex w(0, 1);
  const octave_value_list hosts =
      ovl(1.0, 1.0F, z, w, true, Matrix(2, 2, 0), FloatMatrix(2, 2, 0), ComplexMatrix(2, 2, z),
          FloatComplexMatrix(2, 2, w), boolMatrix(2, 2, true));
  for (octave_idx_type k = 0; k < hosts.length(); ++k)
    install_assignments(types, hosts(k).type_id());
}

} // namespace gla::oct
