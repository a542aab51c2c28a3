// SPDX-License-Identifier: GPL-3.0-or-later
// What the class gpukronop, which is Octave code, needs from the core.
#include "oct/methods/arguments.hpp"

#include <cfloat>
#include <map>
#include <optional>
#include <tuple>

#include <octave/Cell.h>
#include <octave/parse.h>

#include "oct/methods/kron_terms.hpp"
#include "oct/type/backends.hpp"
#include "oct/type/gpu_array.hpp"
#include "oct/type/host_values.hpp"

namespace gla::oct {
namespace {

// From the scales, a cell with a cell of factors for each, the operator's host cache, X, and
// whether X is on the left. The cache is in a cell, so that it does not count as a device operand.
Answer apply_terms(Call &call, Arguments args, int) {
  const bool transposed = args(4).is_true();
  const KronTerms terms(call, args(0), args(1), args(2).cell_value().checkelem(0), transposed);
  const gla_matrix x = gla_transposed_if(transposed, call.operand(args(3), "X"));
  gla_matrix y;
  call.check(gla_apply_kron_terms(call.core(), &y, terms.data(), terms.count(), x));
  return ovl(call.result(gla_transposed_if(transposed, y)));
}

const Functions apply_function = {{"gpukronop", apply_terms}};

// The fields of K if it has no chain, it and the matrix X are on the device, and X's rows fit K's
// dimension `dim`.
std::optional<octave_map> fields_if_ready(const octave_value &k, const octave_value &x, int dim) {
  if (!is_gpu_array(x) || x.ndims() != 2)
    return {};
  const octave_map fields = k.map_value();
  if (!fields.contents("on_device")(0).is_true() || fields.contents("format")(0).int_value() != 1 ||
      fields.contents("dims")(0).array_value()(dim) != static_cast<double>(x.rows()))
    return {};
  return fields;
}

octave_value_list product_done(const octave_value &scales, const octave_value &factors,
                               const octave_value &x) {
  return ovl(apply("gpukronop", ovl(scales, factors, Cell(1, 1), x, false))(0), true);
}

// The fast path of K * X, for full operands that are on the device. Also returns whether it
// applied.
const Commands times_command("kron_times", [](const char *, Arguments args, int) {
  const auto k = fields_if_ready(args(0), args(1), 1);
  const bool is_full = storage_name(args(1)) == "full";
  return k && is_full ? product_done(k->contents("scales")(0), k->contents("factors")(0), args(1))
                      : ovl(Matrix(), false);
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
// factor_sizes, it is compiled because an interpreted loop over the factors takes as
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

const Commands storage_command("factor_storage", [](const char *, Arguments args, int) {
  return ovl(storage_name(args(0)));
});

// A chain has the rows of its first link and the columns of its last.
double factor_size(const octave_value &factor, int dim) {
  if (!factor.iscell())
    return factor.isinteger() ? factor.double_value() : static_cast<double>(factor.dims()(dim));
  const Cell links = factor.cell_value();
  const Cell terms = links.checkelem(1, dim * (links.columns() - 1)).cell_value();
  const Cell product = terms.checkelem(0).cell_value();
  double size = 1;
  for (octave_idx_type k = 0; k < product.numel(); ++k)
    size *= factor_size(product(k), dim);
  return size;
}

// The rows, above the columns, of each factor in a cell.
const Commands sizes_command("factor_sizes", [](const char *, Arguments args, int) {
  const Cell factors = args(0).cell_value();
  Matrix sizes(2, factors.numel());
  for (octave_idx_type k = 0; k < factors.numel(); ++k)
    for (int dim = 0; dim < 2; ++dim)
      sizes(dim, k) = factor_size(factors(k), dim);
  return ovl(sizes);
});

// The Frobenius norm of each factor, in double. One download brings those of gpuArrays.
RowVector factor_norms(const octave_value_list &factors) {
  const auto call = [](const char *name, const octave_value_list &values) {
    return (is_gpu_array(values(0)) ? apply(name, values) : octave::feval(name, values, 1))(0);
  };
  RowVector norms(factors.length());
  octave_value_list on_device;
  std::vector<octave_idx_type> places;
  for (octave_idx_type k = 0; k < factors.length(); ++k) {
    const octave_value &a = factors(k);
    const std::string storage = storage_name(a); // Octave's norm makes these two kinds full
    const octave_value norm =
        a.isinteger() || storage == "permutation"
            ? std::sqrt(factor_size(a, 0))
            : call("norm", ovl(storage == "diagonal" ? call("diag", ovl(a)) : a, "fro"));
    if (is_gpu_array(norm)) {
      on_device.append(norm.is_single_type() ? call("double", ovl(norm)) : norm);
      places.push_back(k);
    } else {
      norms(k) = norm.double_value();
    }
  }
  if (!places.empty()) {
    const NDArray values =
        as_gpu_array(call("horzcat", on_device)).gathered("gpukronop").array_value();
    for (std::size_t i = 0; i < places.size(); ++i)
      norms(places[i]) = values(i);
  }
  return norms;
}

const Commands norms_command("factor_norms", [](const char *, Arguments args, int) {
  return ovl(factor_norms(args(0).cell_value()));
});

// From the moduli of each term's multipliers in a column, a cell of terms, and whether they are
// single: the terms in which norms over and under 1 cancel, and come near the ends of the range.
const Commands unbalanced_command("unbalanced_terms", [](const char *, Arguments args, int) {
  const Matrix multipliers = args(0).matrix_value();
  const Cell products = args(1).cell_value();
  const double range = args(2).is_true() ? FLT_MAX_EXP : DBL_MAX_EXP;
  boolNDArray unbalanced(dim_vector(1, products.numel()), false);
  for (octave_idx_type t = 0; t < products.numel(); ++t) {
    const Cell product = products(t).cell_value();
    octave_value_list parts;
    for (octave_idx_type k = 0; k < product.numel(); ++k)
      if (!product(k).isinteger())
        parts.append(product(k));
    for (octave_idx_type k = 0; k < multipliers.rows(); ++k)
      if (multipliers(k, t) != 1)
        parts.append(octave_value(multipliers(k, t)));
    const auto is_chain = [](const octave_value &factor) { return factor.iscell(); };
    if (parts.length() < 2 ||
        std::any_of(product.data(), product.data() + product.numel(), is_chain))
      continue;
    const RowVector norms = factor_norms(parts);
    double up = 0, down = 0;
    for (octave_idx_type k = 0; k < norms.numel(); ++k)
      if (norms(k) > 0)
        (norms(k) > 1 ? up : down) += std::abs(std::log2(norms(k)));
    const double cancelled = std::min(up, down);
    unbalanced(t) = cancelled > range / 4 || (cancelled > 1 && std::max(up, down) > range * 3 / 4);
  }
  return ovl(unbalanced);
});

// A column for each term in a cell that has the same data in the same modes as an earlier one: its
// number, and that of the first such term. No entry is read.
const Commands like_command("like_terms", [](const char *name, Arguments args, int) {
  // The rows before a factor, its data, and a gpuArray's view: rows, transposed, conjugate.
  using Key = std::tuple<double, const void *, int64_t, bool, bool>;
  const Call call(name, host_backend());
  const Cell products = args(0).cell_value();
  std::map<std::vector<Key>, octave_idx_type> firsts;
  Matrix like(2, products.numel());
  octave_idx_type count = 0;
  for (octave_idx_type t = 0; t < products.numel(); ++t) {
    const Cell product = products(t).cell_value();
    std::vector<Key> keys;
    double before = 1;
    for (octave_idx_type k = 0; k < product.numel(); ++k) {
      if (is_gpu_array(product(k)) && as_gpu_array(product(k)).has_data()) {
        const gla_matrix a = as_gpu_array(product(k)).matrix(call);
        keys.emplace_back(before, a.storage, a.rows, a.transposed, a.conjugate);
      } else if (!product(k).isinteger()) {
        keys.emplace_back(before, product(k).internal_rep(), 0, false, false);
      }
      before *= factor_size(product(k), 0);
    }
    if (const auto [first, is_new] = firsts.emplace(keys, t); !is_new) {
      like(0, count) = static_cast<double>(t + 1);
      like(1, count++) = static_cast<double>(first->second + 1);
    }
  }
  return ovl(like.extract_n(0, 0, 2, count));
});

} // namespace
} // namespace gla::oct
