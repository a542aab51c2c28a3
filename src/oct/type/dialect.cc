// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/type/dialect.hpp"

#include <octave/interpreter.h>
#include <octave/version.h>

namespace gla::oct {

gla_dialect running_dialect() {
  static const gla_dialect dialect = [] {
    octave::interpreter &interpreter = *octave::interpreter::the_interpreter();
    const auto largest = [&](const octave_value_list &args) {
      return interpreter
          .feval(interpreter.get_symbol_table().find_built_in_function("max"), args, 1)(0)
          .complex_value();
    };
    const auto times_inf = [](const octave_value &a) {
      return octave::binary_op(octave_value::op_mul, a, octave_value(HUGE_VAL));
    };
    const octave_value identity = DiagMatrix(2, 2, 1.0);
    ComplexRowVector tied(3, Complex(0, 1));
    tied(0) = 5;
    tied(1) = Complex(-5, -0.0);

    ComplexRowVector turning(2, Complex(0, 1));
    turning(0) = 1;

    gla_dialect found{};
    found.pair_ties_by_angle = largest(ovl(1.0, Complex(0, 1))) != 1.0;
    found.minus_pi_is_least = largest(ovl(tied)) == 5.0;
    found.scalar_fills_diagonal = !times_inf(identity).is_diag_matrix();
    found.scalar_fills_sparse = times_inf(identity.sparse_matrix_value()).nnz() > 2;
    found.sparse_ties_by_angle = largest(ovl(SparseComplexMatrix(ComplexMatrix(turning)))) != 1.0;
    found.full_operand_wins = !octave::binary_op(octave_value::op_el_div, Matrix(2, 2, 1.0),
                                                 identity.sparse_matrix_value())
                                   .issparse();
    try {
      found.diagonal_broadcasts =
          octave::binary_op(octave_value::op_add, identity, octave_value(Matrix(1, 2, 0.0)))
              .is_defined();
    } catch (const octave::execution_exception &) {
      interpreter.recover_from_exception();
    }
    const octave_value qr = interpreter.get_symbol_table().find_built_in_function("qr");
    const octave_value column = Matrix(2, 1, 1.0);
    found.lone_qr_is_triangle = interpreter.feval(qr, ovl(column), 1)(0).matrix_value()(1) == 0;
    found.qr_takes_econ = OCTAVE_MAJOR_VERSION >= 8; // a refused probe would change lasterr
    return found;
  }();
  return dialect;
}

} // namespace gla::oct
