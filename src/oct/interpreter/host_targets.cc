// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/interpreter/host_targets.hpp"

#include <octave/parse.h>

#include "oct/type/backends.hpp"
#include "oct/type/gpu_array.hpp"

namespace gla::oct {
namespace {

// H often comes straight from zeros, as in each step of ode45, and then nothing need move.
octave_value uploaded(const octave_value &array) {
  Call call("assign", working_backend("assign"));
  call.keep_on_device();
  call.keep_complex();
  gla_matrix a = call.exact_operand(array, "H");
  call.check(gla_to_backend_unless_zeros(call.core(), &a));
  return call.result(a, array.dims());
}

// Widening is not shown the right-hand side, so its result only waits for that.
class HostTarget : public octave_base_value {
public:
  explicit HostTarget(const octave_base_value &array) : array_(array) {}

  octave_value subsasgn(const std::string &type, const GpuArray::Subscripts &subscripts,
                        const octave_value &rhs) override {
    if (!rhs.isempty() && !as_gpu_array(rhs).is_one_by_one())
      return uploaded(value_of(array_)).subsasgn(type, subscripts, rhs);
    return const_cast<octave_base_value &>(array_).subsasgn(type, subscripts,
                                                            as_gpu_array(rhs).gathered("assign"));
  }

private:
  const octave_base_value &array_;
};

} // namespace

void install_host_targets(octave::type_info &types) {
  const int gpu = GpuArray::static_type_id();
  const Complex z(0, 1);
  octave_value_list hosts =
      ovl(SparseMatrix(), SparseBoolMatrix(), SparseComplexMatrix(ComplexMatrix(2, 2, z)),
          PermMatrix(2), DiagMatrix(2, 2), FloatDiagMatrix(2, 2), ComplexDiagMatrix(2, 2, z),
          FloatComplexDiagMatrix(2, 2, FloatComplex(z)));
  for (int k = GLA_LOGICAL; k <= GLA_UINT64; ++k) {
    const auto type = static_cast<gla_type>(k);
    const octave_value entry = gla_is_complex(type) ? z : 1;
    for (const octave_value &value : {entry, entry.resize(dim_vector(2, 2), true)})
      hosts.append(octave::feval(gla_class_name(type), ovl(value), 1)(0));
  }
  for (octave_idx_type k = 0; k < hosts.length(); ++k) {
    types.install_pref_assign_conv(hosts(k).type_id(), gpu, gpu);
    types.install_widening_op(hosts(k).type_id(), gpu,
                              [](const octave_base_value &array) -> octave_base_value * {
                                return new HostTarget(array);
                              });
  }
}

} // namespace gla::oct
