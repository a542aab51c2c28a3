// SPDX-License-Identifier: GPL-3.0-or-later
// What the class gpukronop, which is Octave code, needs from the core.
#include "oct/methods/arguments.hpp"

#include <optional>

#include <octave/Cell.h>

#include "oct/methods/notes.hpp"
#include "oct/type/backends.hpp"

namespace gla::oct {
namespace {

// An integer stands for the identity of that order.
gla_matrix factor_operand(Call &call, const octave_value &factor) {
  return factor.isinteger() ? gla_identity_factor(factor.int64_value())
                            : call.operand(factor, "a factor");
}

// From the scales, a cell with a cell of factors for each, X, whether X is on the left, and
// optionally whether to take each factor's adjoint.
Answer apply_terms(Call &call, Arguments args, int) {
  const ComplexRowVector scales = args(0).xcomplex_row_vector_value("gpukronop: bad scales");
  const Cell products = args(1).xcell_value("gpukronop: bad factors");
  const gla_type type = gla_float_type(args(0).is_single_type(), args(0).iscomplex());
  const bool transposed = args(3).is_true();
  const bool adjoint = args.length() > 4 && args(4).is_true();
  if (products.isempty() || products.numel() != scales.numel())
    return decline(bad_call);
  std::vector<std::vector<gla_matrix>> factors(products.numel());
  std::vector<gla_kron_term> terms;
  for (octave_idx_type t = 0; t < products.numel(); ++t) {
    const Cell product = products(t).xcell_value("gpukronop: bad factors");
    for (octave_idx_type i = 0; i < product.numel(); ++i) {
      const gla_matrix factor =
          gla_transposed_if(transposed != adjoint, factor_operand(call, product(i)));
      factors[t].push_back(adjoint ? gla_conjugated(factor) : factor);
    }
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

// The fields of K if it and the matrix X are on the device, and X's rows fit K's dimension `dim`.
std::optional<octave_map> fields_if_ready(const octave_value &k, const octave_value &x, int dim) {
  if (!is_gpu_array(x) || x.ndims() != 2)
    return {};
  const octave_map fields = k.map_value();
  if (!fields.contents("on_device")(0).is_true() ||
      fields.contents("dims")(0).array_value()(dim) != static_cast<double>(x.rows()))
    return {};
  return fields;
}

octave_value_list product_done(const octave_value &scales, const octave_value &factors,
                               const octave_value &x) {
  return ovl(apply("gpukronop", ovl(scales, factors, x, false))(0), true);
}

// The fast path of K * X, for operands that are on the device. Also returns whether it applied.
const Commands times_command("kron_times", [](const char *, Arguments args, int) {
  const auto k = fields_if_ready(args(0), args(1), 1);
  return k ? product_done(k->contents("scales")(0), k->contents("factors")(0), args(1))
           : ovl(Matrix(), false);
});

// The fast path of K \ X, once an earlier solve has cached the inverse.
const Commands divide_command("kron_divide", [](const char *, Arguments args, int) {
  const auto k = fields_if_ready(args(0), args(1), 0);
  const octave_value note = k ? kept_note({}, k->contents("notes")(0), "solve") : octave_value();
  const Cell method = note.iscell() ? note.cell_value() : Cell();
  return !method.isempty() && method(0).string_value() == "inverse"
             ? product_done(method(1), method(2), args(1))
             : ovl(Matrix(), false);
});

// The eigenvalues and eigenvectors of each page, or [] if that is declined.
const Commands eigen_command("page_spectra", [](const char *, Arguments args, int) {
  constexpr const char *name = "gpukronop";
  Call call(name, working_backend(name));
  gla_matrix values, vectors;
  if (!call.is_done(
          gla_page_eigen(call.core(), &values, &vectors, call.operand(args(0), "a factor"))))
    return ovl(Matrix(), Matrix());
  return ovl(call.result(values), call.result(vectors, args(0).dims()));
});

// A host matrix is examined on the host, without an upload.
std::string form_of(const octave_value &factor) {
  constexpr const char *name = "gpukronop";
  Call call(name, is_gpu_array(factor) ? working_backend(name) : host_backend());
  const char *form = nullptr;
  call.check(gla_find_form(call.core(), &form, call.operand(factor, "a factor")));
  return form;
}

const Commands form_command("factor_form", [](const char *, Arguments args, int) {
  return ovl(form_of(args(0)));
});

// For a cell: which are general floating-point matrices, and whether any of those is single. Like
// are_alike and factor_sizes, it is compiled because an interpreted loop over the factors takes as
// long as a product.
const Commands general_command("are_general", [](const char *, Arguments args, int) {
  const Cell factors = args(0).cell_value();
  boolNDArray general(factors.dims(), false);
  bool is_single = false;
  for (octave_idx_type k = 0; k < factors.numel(); ++k) {
    general(k) =
        factors(k).isfloat() && factors(k).ndims() == 2 && form_of(factors(k)) == "general";
    is_single |= general(k) && factors(k).is_single_type();
  }
  return ovl(general, is_single);
});

// Whether a cell has several full square gpuArrays of one size and precision.
const Commands alike_command("are_alike", [](const char *, Arguments args, int) {
  const Cell factors = args(0).cell_value();
  const auto is_like_first = [&](const octave_value &a) {
    return is_gpu_array(a) && !a.issparse() && a.rows() == factors(0).rows() &&
           a.columns() == a.rows() && a.is_single_type() == factors(0).is_single_type();
  };
  return ovl(factors.numel() > 1 &&
             std::all_of(factors.data(), factors.data() + factors.numel(), is_like_first));
});

// The rows, above the columns, of each factor in a cell.
const Commands sizes_command("factor_sizes", [](const char *, Arguments args, int) {
  const Cell factors = args(0).cell_value();
  Matrix sizes(2, factors.numel());
  for (octave_idx_type k = 0; k < factors.numel(); ++k)
    for (int dim = 0; dim < 2; ++dim)
      sizes(dim, k) = factors(k).isinteger() ? factors(k).double_value()
                                             : static_cast<double>(factors(k).dims()(dim));
  return ovl(sizes);
});

} // namespace
} // namespace gla::oct
