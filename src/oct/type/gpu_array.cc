// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/type/gpu_array.hpp"

#include <cstring>
#include <utility>

#include <octave/parse.h>

#include "oct/interpreter/evaluator.hpp"
#include "oct/type/backends.hpp"
#include "oct/type/corrections.hpp"
#include "oct/type/fallback.hpp"

namespace gla::oct {
namespace {

constexpr const char *array_is_on_host = "that array is not a gpuArray; convert it with gpuArray";

void require_parentheses(char type) {
  if (type != '(')
    error("gpuArray cannot be indexed with %c", type);
}

// An empty array of the same class, or for a scalar a zero.
octave_value host_prototype(const GpuArray &array) {
  const dim_vector dims = array.is_scalar_type() ? dim_vector(1, 1) : dim_vector();
  if (array.islogical())
    return array.issparse() ? octave_value(SparseBoolMatrix()) : boolNDArray(dims, false);
  if (array.is_single_type())
    return FloatNDArray(dims, 0);
  if (array.isinteger())
    return octave::feval(array.underlying_type(), ovl(NDArray(dims, 0)), 1)(0);
  return array.issparse() ? octave_value(SparseMatrix()) : NDArray(dims, 0);
}

} // namespace

DEFINE_OV_TYPEID_FUNCTIONS_AND_DATA(GpuArray, "gpuArray", "gpuArray");

GpuArray::GpuArray(const gla_matrix &matrix, const dim_vector &dims)
    : matrix_(matrix), dims_(dims) {
  dims_.chop_trailing_singletons();
  if (matrix_.storage)
    gla_retain(matrix_.storage);
}

octave_value held_on_host(const octave_value &value) {
  Call call("gpuArray", host_backend());
  call.keep_on_device();
  return call.result(call.exact_operand(value, "X"), value.dims());
}

octave_value GpuArray::self() const {
  return value_of(*this);
}

void GpuArray::become(const octave_value &gpu_array) {
  GpuArray other(as_gpu_array(gpu_array));
  drop_pending();
  std::swap(matrix_, other.matrix_);
  dims_ = other.dims_;
  declared_ = other.declared_;
  host_cache_ = {};
}

bool GpuArray::has_data() const {
  return pending_ ? gla_is_expression_alive(pending_)
                  : matrix_.storage && gla_check_alive(matrix_) == GLA_OK;
}

gla_matrix GpuArray::matrix(const Call &call) const {
  if (computed().storage)
    call.check(gla_check_alive(matrix_));
  else // a pending value's has_data has described the failure
    call.check(pending_ ? GLA_DEVICE_ERROR
                        : GLA_FAIL(GLA_DEVICE_ERROR,
                                   "the data of this gpuArray was gone when it was saved"));
  return matrix_;
}

octave_value GpuArray::gathered(const char *name) const {
  Call call(name, working_backend(name));
  call.keep_on_device();
  const gla_matrix stored = matrix(call);
  octave_value value = host_cache_.is_defined() ? host_cache_ : call.host_result(stored, dims_);
  // Every fallback on the CPU comes through here, even one that reads a single entry.
  if (stored.storage->backend == host_backend() &&
      (stored.transposed || stored.conjugate || stored.narrowable))
    host_cache_ = value;
  if (!declared_.is_unknown())
    value.matrix_type(declared_);
  return value;
}

octave_value GpuArray::gathered_with_warning(const char *name, const char *reason) const {
  if (is_one_by_one() || isempty())
    return gathered(name);
  const Fallback fallback(name, ovl(self()), reason);
  octave_value value = gathered(name);
  fallback.report();
  return value;
}

octave_value GpuArray::gathered_with_warning() const {
  const std::string name = running_function();
  if (name == "save")
    return gathered("save");
  constexpr const char *bypassed = "the call bypassed its gpuArray method, as builtin does";
  return gathered_with_warning(name.c_str(),
                               has_handler(name.c_str()) ? bypassed : no_device_version);
}

octave_base_value *GpuArray::empty_clone() const {
  const octave_value empty = host_prototype(*this).resize(dim_vector(0, 0));
  return as_gpu_array(to_device(empty, "gpuArray")).clone();
}

std::size_t GpuArray::byte_size() const {
  if (!matrix_.storage)
    return pending_ ? numel() * gla_type_size(matrix_.type) : 0;
  int64_t bytes = 0;
  const gla_storage &storage = *matrix_.storage;
  if (matrix_.kind == GLA_KIND_DENSE) // without its spare capacity
    return storage.count * gla_type_size(matrix_.type);
  for (const gla_buffer *buffer : {storage.values, storage.offsets, storage.indices})
    bytes += buffer && !isempty() ? buffer->bytes : 0;
  return bytes;
}

bool GpuArray::iscomplex() const {
  if (pending_ && (gla_is_complex(matrix_.type) || !gla_has_final_type(pending_)))
    computed();
  if (!gla_is_complex(matrix_.type))
    return false;
  if (!matrix_.narrowable || !has_data())
    return true;
  Call call("iscomplex", matrix_.storage->backend);
  call.keep_on_device();
  gla_matrix a = matrix_;
  unsigned findings = 0;
  call.check(gla_survey(call.core(), &findings, &a));
  return (findings & GLA_IMAGINARY) != 0;
}

octave_value GpuArray::subsref(const std::string &type, const Subscripts &subscripts) {
  // gpuArray.zeros (n) comes here with the empty array that gpuArray () returns.
  const std::string name = type[0] == '.' ? "gpuArray." + subscripts.front()(0).string_value() : "";
  if (!name.empty() && isempty() && has_row(name.c_str())) {
    const bool has_arguments = type.size() > 1 && type[1] == '(';
    // For the `end` in gpuArray.ones (1, end), Octave asks for gpuArray.ones and takes its size.
    if (!has_arguments && is_resolving_end(*this))
      error_with_id("gpulinalg:invalid-argument",
                    "%s: 'end' cannot be used among these arguments; use numel or size",
                    name.c_str());
    octave_value_list args = has_arguments ? *std::next(subscripts.begin()) : octave_value_list();
    return apply(name.c_str(), args)(0).next_subsref(type, subscripts, has_arguments ? 2 : 1);
  }
  require_parentheses(type[0]);
  return do_index_op(subscripts.front(), false).next_subsref(type, subscripts);
}

octave_value GpuArray::do_index_op(const octave_value_list &indices, bool resize_ok) {
  if (indices.empty())
    return self();
  if (resize_ok)
    return to_device(gathered_with_warning("index", "it may resize the array")
                         .index_op(gather_all("index", indices), true),
                     "index");
  return apply("index", ovl(self()).append(indices))(0);
}

octave_value GpuArray::subsasgn(const std::string &type, const Subscripts &subscripts,
                                const octave_value &rhs) {
  if (type != "(" && isempty()) // as with [], this makes a struct or a cell
    return octave_value::empty_conv(type, rhs).subsasgn(type, subscripts, rhs);
  require_parentheses(type[0]);
  if (type.length() > 1)
    error("in indexed assignment of gpuArray, last rhs index must be ()");
  const octave_value_list &indices = subscripts.front();
  const Answer answer = indices.empty() ? decline(bad_call)
                        : rhs.isnull()  ? apply_on_device("delete", ovl(self()).append(indices))
                        : fits_gpu_array(rhs)
                            ? apply_on_device("assign", ovl(self(), rhs).append(indices))
                            : decline(other_class);
  return answer ? (*answer)(0) : assign_on_host(indices, rhs, answer.reason());
}

octave_value GpuArray::assign_on_host(const octave_value_list &indices, const octave_value &rhs,
                                      const char *reason) {
  constexpr const char *name = "assign";
  const Fallback fallback(name, ovl(self(), rhs), reason);
  const bool was_empty = isempty();
  const octave_value_list subscripts = gather_all(name, indices);
  const octave_value source = gather_all(name, ovl(rhs))(0);
  octave_value target = gathered(name);
  // On the CPU, `target` shares this array's memory. Releasing it allows Octave to write in place.
  const bool released = matrix_.storage->backend == host_backend();
  host_cache_ = {};
  if (released)
    gla_release(std::exchange(matrix_.storage, nullptr));
  try {
    assign_in_octave(target, subscripts, source);
    octave_value result = put_back(name, ovl(target))(0);
    if (target.dims() != dim_vector(1, 1) && !(was_empty && target.isempty()))
      fallback.report();
    return result;
  } catch (...) {
    if (released)
      become(to_device(target, name));
    throw;
  }
}

octave_value GpuArray::reshape(const dim_vector &dims) const {
  RowVector sizes(dims.ndims());
  for (int i = 0; i < dims.ndims(); ++i)
    sizes(i) = static_cast<double>(dims(i));
  return apply("reshape", ovl(self(), sizes))(0);
}

// Unlike dim_vector::squeeze, the function makes a column of an array with one long dimension.
octave_value GpuArray::squeeze() const {
  const dim_vector dims = dims_.squeeze();
  return ndims() == 2 ? self() : reshape(dims.isvector() ? dim_vector(numel(), 1) : dims);
}

// To write HDF5, Octave makes diagonal and permutation matrices full. A gpuArray can keep its kind.
octave_value GpuArray::full_value() const {
  return running_function() == "save" ? self() : apply("full", ovl(self()))(0);
}

octave_value GpuArray::resize(const dim_vector &dims, bool fill) const {
  return to_device(gathered_with_warning().resize(dims, fill), "resize");
}

// For the element-wise functions that have no row, and calls that bypass a method.
octave_value GpuArray::map(unary_mapper_t mapper) const {
  const char *name = mapper == umap_signum ? "sign" : get_umap_name(mapper);
  const Answer answer = apply_on_device(name, ovl(self()));
  if (answer)
    return (*answer)(0);
  const Fallback fallback(name, ovl(self()), answer.reason());
  octave_value result = put_back(name, ovl(gathered(name).map(mapper)))(0);
  if (!is_one_by_one() && !isempty())
    fallback.report();
  return result;
}

// The dimension counts from 0, and is negative for the first whose size is not 1.
octave_value GpuArray::reduced(const char *name, int dimension) const {
  return apply(name, dimension < 0 ? ovl(self()) : ovl(self(), dimension + 1))(0);
}

bool GpuArray::is_true() const {
  constexpr int64_t cheaper_to_download = 4096;
  if (matrix_.kind != GLA_KIND_DENSE || numel() <= cheaper_to_download)
    return gathered("if").is_true();
  const octave_value truths = apply("logical", ovl(self()))(0);
  return truths.reshape(dim_vector(numel(), 1)).all().is_true();
}

// cellfun collects its scalars through these two, into a gpuArray or into a host array.

bool GpuArray::fast_elem_insert(octave_idx_type n, const octave_value &element) {
  if (element.numel() != 1 || !fits_gpu_array(element) ||
      std::strcmp(gla_class_name(type_of(element)), underlying_type()) != 0)
    return false;
  become(subsasgn("(", {ovl(static_cast<double>(n + 1))}, element));
  return true;
}

bool GpuArray::fast_elem_insert_self(void *where, builtin_type_t type) const {
  return is_one_by_one() && gathered("cellfun").get_rep().fast_elem_insert_self(where, type);
}

octave::idx_vector GpuArray::index_vector(bool require_integers) const {
  return gathered_with_warning("indexing a host array", array_is_on_host)
      .index_vector(require_integers);
}

// This is how H(i) = G works for a host array that no gpuArray can hold, such as text. Naming a
// type of the right class keeps Octave from converting the left side as well.
octave_base_value::type_conv_info GpuArray::numeric_conversion_function() const {
  const auto to_host = [](const octave_base_value &array) {
    return static_cast<const GpuArray &>(array)
        .gathered_with_warning("assignment to a host array", array_is_on_host)
        .get_rep()
        .clone();
  };
  return {to_host, host_prototype(*this).type_id()};
}

} // namespace gla::oct
