// SPDX-License-Identifier: GPL-3.0-or-later
// What the class gpukronop, which is Octave code, needs from the core.
#include "oct/methods/kronop.hpp"

#include <octave/Cell.h>
#include <octave/ov-builtin.h>

#include "oct/methods/arguments.hpp"
#include "oct/type/backends.hpp"

namespace gla::oct {
namespace {

// An integer stands for the identity of that order.
gla_matrix factor_operand(Call &call, const octave_value &factor) {
  if (!factor.isinteger())
    return call.operand(factor, "a factor");
  gla_matrix identity{};
  identity.kind = GLA_KIND_DIAGONAL;
  identity.type = GLA_DOUBLE;
  identity.rows = identity.cols = factor.int64_value();
  return identity;
}

// From the scales, a cell with a cell of factors for each, X, and whether X is on the left.
Answer apply_terms(Call &call, Arguments args, int) {
  const ComplexRowVector scales = args(0).xcomplex_row_vector_value("gpukronop: bad scales");
  const Cell products = args(1).xcell_value("gpukronop: bad factors");
  const gla_type type = gla_float_type(args(0).is_single_type(), args(0).iscomplex());
  const bool transposed = args(3).is_true();
  if (products.isempty() || products.numel() != scales.numel())
    return {};
  std::vector<std::vector<gla_matrix>> factors(products.numel());
  std::vector<gla_kron_term> terms;
  for (octave_idx_type t = 0; t < products.numel(); ++t) {
    const Cell product = products(t).xcell_value("gpukronop: bad factors");
    for (octave_idx_type i = 0; i < product.numel(); ++i)
      factors[t].push_back(gla_transposed_if(transposed, factor_operand(call, product(i))));
    terms.push_back({scales(t).real(), scales(t).imag(), type, factors[t].data(),
                     static_cast<int>(product.numel())});
  }
  const gla_matrix x = gla_transposed_if(transposed, call.operand(args(2), "X"));
  gla_matrix y;
  call.check(
      gla_apply_kron_terms(call.core(), &y, terms.data(), static_cast<int>(terms.size()), x));
  return ovl(call.result(gla_transposed_if(transposed, y)));
}

const Functions apply_function = {{"gpukronop", apply_terms}};

// A host matrix is looked at where it is.
const Commands form_command("factor_form", [](const char *, Arguments args, int) {
  constexpr const char *name = "gpukronop";
  Call call(name, is_gpu_array(args(0)) ? working_backend(name) : host_backend());
  const char *form = nullptr;
  call.check(gla_find_form(call.core(), &form, call.operand(args(0), "a factor")));
  return ovl(form);
});

constexpr const char *unstructured =
    "abs acos accumarray all and angle any arg asin atan balance cat ceil chol2inv cholinv "
    "circshift colon complex cond cos cosh cummax cummin cumprod cumsum diff dot double eq exp fft "
    "fft2 find fix flip fliplr flipud floor ge gt hess horzcat ichol ifft ifft2 ilu imag isbanded "
    "isdefinite isdiag isfinite isinf isnan istril istriu kron ldivide le log log10 log2 logical "
    "logm lt lu max mean median min mod mpower ne nnz nonzeros not null or orth permute pinv power "
    "prod qr rank rcond rdivide real rem repmat reshape round schur sign sin single sinh sort sqrt "
    "sqrtm std subsasgn subsindex sum sumsq svd svds sylvester tan tanh times tril triu var "
    "vertcat xor";

class Refusal : public octave_builtin {
public:
  explicit Refusal(const std::string &name) : octave_builtin(fcn{}, name, "", ""), name_(name) {}

  octave_value_list execute(octave::tree_evaluator & /*evaluator*/, int /*nargout*/,
                            const octave_value_list & /*args*/) override {
    error_with_id("gpulinalg:not-structured",
                  "%s: a Kronecker operator has no structure for this; use full (K) or sparse (K)",
                  name_.c_str());
  }

private:
  std::string name_;
};

} // namespace

// Octave makes a method only of what is the built-in function of that name, so each takes that
// place for a moment. Its lock keeps it in the table of methods.
void install_kronop_refusals(octave::interpreter &interpreter) {
  octave::symbol_table &symbols = interpreter.get_symbol_table();
  for (const std::string &name : names_in(unstructured)) {
    const octave_value original = symbols.find_built_in_function(name);
    const octave_value refusal(new Refusal(name));
    refusal.function_value()->lock();
    symbols.install_built_in_function(name, refusal);
    symbols.install_built_in_dispatch(name, "gpukronop");
    symbols.find_method(name, "gpukronop");
    symbols.install_built_in_function(name, original);
  }
}

} // namespace gla::oct
