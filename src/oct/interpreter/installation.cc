// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/interpreter/installation.hpp"

#include "oct/interpreter/classes.hpp"
#include "oct/interpreter/evaluator.hpp"
#include "oct/type/gpu_array.hpp"
#include "oct/type/operators.hpp"

namespace gla::oct {
namespace {

octave_value_list call_method(octave::interpreter &interpreter, Arguments args, int nargout) {
  return apply(interpreter.get_evaluator().current_function()->name().c_str(), args, nargout);
}

// The common functions for which a Kronecker operator has no structured answer.
constexpr const char *unstructured =
    "abs acos accumarray all and angle any arg asin atan balance cat ceil chol2inv cholinv "
    "circshift colon complex cond cos cosh cummax cummin cumprod cumsum diff dot double eq exp fft "
    "fft2 find fix flip fliplr flipud floor ge gt hess horzcat ichol ifft ifft2 ilu imag isbanded "
    "isdefinite isdiag isfinite isinf isnan istril istriu kron ldivide le log log10 log2 logical "
    "logm lt lu max mean median min mod mpower ne nnz nonzeros not null or orth permute pinv power "
    "prod qr rank rcond rdivide real rem repmat reshape round schur sign sin single sinh sort sqrt "
    "sqrtm std subsasgn subsindex sum sumsq svd svds sylvester tan tanh times tril triu var "
    "vertcat xor";

octave_value_list refuse_unstructured(const char *name, Arguments, int) {
  error_with_id("gpulinalg:not-structured",
                "%s: a Kronecker operator has no structure for this; use full (K) or sparse (K)",
                name);
}

} // namespace

void install_gpu_array() {
  octave::interpreter &interpreter = *octave::interpreter::the_interpreter();
  octave::type_info &types = interpreter.get_type_info();
  // Octave aborts if an operator is installed twice.
  if (types.lookup_type(GpuArray::static_type_name()).is_defined())
    error("gpulinalg: another copy of the package has been loaded; restart Octave to use this one");
  install_class("gpuArray", finish_table(), call_method);
  interpreter.mlock(); // Octave keeps pointers into this file from here on
  GpuArray::register_type(types);
  install_operators(types);
  // With an object in them, brackets call these for each row, and so for the 1, 2 of [1, 2; G].
  make_method_of_built_in_classes("horzcat");
  make_method_of_built_in_classes("vertcat");
  for (const std::string &name : names_in(unstructured))
    install_compiled_method("gpukronop", name, refuse_unstructured);
  // A method in Octave code would take longer than a small product, whose timing it ends.
  install_compiled_method("__gpu_device__", "wait", apply);
}

} // namespace gla::oct
