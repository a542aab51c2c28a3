// SPDX-License-Identifier: GPL-3.0-or-later
// A Kronecker operator's terms, between Octave's cells and the core's structs.
// In the cells, an int64 stands for the identity of that order.
#pragma once

#include <vector>

#include "oct/type/call.hpp"

namespace gla::oct {

class KronTerms {
public:
  // `products` has a cell of factors for each scale. A host factor is moved to the call's back end
  // once, and kept in `host_cache` with all that the core finds out about it.
  KronTerms(Call &call, const octave_value &scales, const octave_value &products,
            const octave_value &host_cache, bool transposed = false);

  const gla_kron_term *data() const { return terms_.data(); }
  int count() const { return static_cast<int>(terms_.size()); }

private:
  std::vector<std::vector<gla_matrix>> factors_;
  std::vector<gla_kron_term> terms_;
};

// The storage of a value from the command new_cache, or if that is gone, one for this call alone.
gla_matrix cache_holder(Call &call, const octave_value &cache);

// The scales, and a cell of factors for each.
octave_value_list cells_of(Call &call, const gla_aligned_terms &aligned);

} // namespace gla::oct
