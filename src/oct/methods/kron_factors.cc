// SPDX-License-Identifier: GPL-3.0-or-later
// What the class gpukronop asks about its factors. These are compiled because an interpreted loop
// over the factors takes as long as a product.
#include "oct/methods/arguments.hpp"

#include <cfloat>
#include <map>
#include <tuple>

#include <octave/Cell.h>

#include "oct/type/backends.hpp"
#include "oct/type/gpu_array.hpp"
#include "oct/type/host_values.hpp"

namespace gla::oct {
namespace {

// A host matrix is examined on the host, without an upload, and so is a small gpuArray.
template <typename Result>
Result examined(gla_status (*examine)(gla_call *, Result *, gla_matrix),
                const octave_value &factor) {
  Call call("gpukronop", host_backend());
  Result result{};
  gla_matrix a = call.operand(factor, "a factor");
  call.check(gla_prefer_host_copy(call.core(), &a));
  call.core()->backend = a.storage->backend;
  call.check(examine(call.core(), &result, a));
  return result;
}

std::string form_of(const octave_value &factor) {
  return examined(gla_find_form, factor);
}

const Commands form_command("factor_form", [](const char *, Arguments args, int) {
  return ovl(form_of(args(0)));
});

// For a cell: which are general floating-point matrices, and whether any of those is single.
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

// From the moduli of each term's multipliers in a column, a cell of terms, and whether they are
// single: the terms in which norms over and under 1 cancel, and come near the ends of the range.
const Commands unbalanced_command("unbalanced_terms", [](const char *, Arguments args, int) {
  const Matrix multipliers = args(0).matrix_value();
  const Cell products = args(1).cell_value();
  const double range = args(2).is_true() ? FLT_MAX_EXP : DBL_MAX_EXP;
  boolNDArray unbalanced(dim_vector(1, products.numel()), false);
  for (octave_idx_type t = 0; t < products.numel(); ++t) {
    const Cell product = products(t).cell_value();
    const auto acts = [](const octave_value &factor) { return factor.isfloat(); };
    std::vector<double> norms;
    for (octave_idx_type k = 0; k < multipliers.rows(); ++k)
      if (multipliers(k, t) != 1)
        norms.push_back(multipliers(k, t));
    const auto is_chain = [](const octave_value &factor) { return factor.iscell(); };
    const octave_value *const end = product.data() + product.numel();
    if (norms.size() + std::count_if(product.data(), end, acts) < 2 ||
        std::any_of(product.data(), end, is_chain))
      continue;
    for (const octave_value *factor = product.data(); factor < end; ++factor)
      if (acts(*factor))
        norms.push_back(examined(gla_factor_norm, *factor));
    double up = 0, down = 0;
    for (const double norm : norms)
      if (norm > 0)
        (norm > 1 ? up : down) += std::abs(std::log2(norm));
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
