// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/methods/kron_terms.hpp"

#include <map>

#include <octave/Cell.h>

#include "oct/type/backends.hpp"
#include "oct/type/gpu_array.hpp"
#include "oct/type/table.hpp"

namespace gla::oct {
namespace {

struct Resident {
  octave_value host; // held, so that it neither changes nor leaves its address to another
  octave_value copy;
};

using Residents = std::map<const void *, Resident>;

int64_t count_bytes(const void *residents) {
  int64_t bytes = 0;
  for (const auto &[address, resident] : *static_cast<const Residents *>(residents))
    bytes += as_gpu_array(resident.copy).bytes_freed_with_it();
  return bytes;
}

Residents &residents_in(Call &call, const octave_value &host_cache) {
  gla_plan *entry = nullptr;
  call.check(
      gla_use_cached(call.core(), &entry, cache_holder(call, host_cache), GLA_CACHED_RESIDENTS));
  if (entry->data == nullptr)
    *entry = {new Residents, [](void *data) { delete static_cast<Residents *>(data); },
              count_bytes};
  return *static_cast<Residents *>(entry->data);
}

gla_matrix resident_copy(Call &call, Residents &residents, const octave_value &factor) {
  const auto found = residents.find(factor.internal_rep());
  if (found != residents.end() && as_gpu_array(found->second.copy).has_data()) {
    const gla_matrix copy = as_gpu_array(found->second.copy).matrix(call);
    if (copy.storage->backend == call.core()->backend)
      return copy;
  }
  gla_matrix copy = call.operand(factor, "a factor");
  call.check(gla_to_backend(call.core(), &copy));
  residents[factor.internal_rep()] = {factor, new GpuArray(copy, factor.dims())};
  return copy;
}

gla_matrix new_holder(Call &call) {
  gla_matrix holder;
  call.check(gla_new_on_host(call.core(), &holder, GLA_DOUBLE, 0, 0));
  return holder;
}

// An empty gpuArray in the host's memory, which serves only for its entries in the core's cache.
const Commands cache_command("new_cache", [](const char *name, Arguments, int) {
  Call call(name, host_backend());
  return ovl(octave_value(new GpuArray(new_holder(call), dim_vector(0, 0))));
});

} // namespace

gla_matrix cache_holder(Call &call, const octave_value &cache) {
  return is_gpu_array(cache) && as_gpu_array(cache).has_data() ? as_gpu_array(cache).matrix(call)
                                                               : new_holder(call);
}

KronTerms::KronTerms(Call &call, const octave_value &scales, const octave_value &products,
                     const octave_value &host_cache, bool transposed) {
  const ComplexRowVector weights = scales.xcomplex_row_vector_value("gpukronop: bad scales");
  const Cell cells = products.xcell_value("gpukronop: bad factors");
  if (cells.isempty() || cells.numel() != weights.numel())
    error("gpukronop: the scales do not match the terms");
  const gla_type type = gla_float_type(scales.is_single_type(), scales.iscomplex());
  Residents *residents = nullptr;
  const auto matrix_of = [&](const octave_value &factor) {
    if (factor.isinteger())
      return gla_identity_factor(factor.int64_value());
    if (is_gpu_array(factor))
      return call.operand(factor, "a factor");
    if (residents == nullptr)
      residents = &residents_in(call, host_cache);
    return resident_copy(call, *residents, factor);
  };
  factors_.resize(cells.numel());
  for (octave_idx_type t = 0; t < cells.numel(); ++t) {
    const Cell product = cells(t).xcell_value("gpukronop: bad factors");
    for (octave_idx_type k = 0; k < product.numel(); ++k)
      factors_[t].push_back(gla_transposed_if(transposed, matrix_of(product(k))));
    terms_.push_back({weights(t).real(), weights(t).imag(), type, factors_[t].data(),
                      static_cast<int>(product.numel())});
  }
}

octave_value_list cells_of(Call &call, const gla_aligned_terms &aligned) {
  ComplexRowVector scales(aligned.count);
  Cell products(1, aligned.count);
  for (int t = 0; t < aligned.count; ++t) {
    const gla_aligned_term &term = aligned.terms[t];
    Cell product(1, aligned.modes);
    for (int k = 0; k < aligned.modes; ++k)
      product(k) = gla_is_identity(term.factors[k])
                       ? octave_value(octave_int64(term.factors[k].rows))
                       : call.result(term.factors[k]);
    scales(t) = {term.re, term.im};
    products(t) = product;
  }
  return ovl(scales, products);
}

} // namespace gla::oct
