// SPDX-License-Identifier: GPL-3.0-or-later
// gpuArray, a native Octave value that owns a core matrix.
#pragma once

#include <iosfwd>
#include <utility>

#include "oct/type/host_values.hpp"

namespace gla::oct {

class GpuArray : public octave_base_value {
public:
  // Without data: Octave's prototype, which `load` fills.
  GpuArray() = default;
  GpuArray(const gla_matrix &matrix, const dim_vector &dims);
  // Takes over a reference to a pending term. `maker` is blamed for its errors, and must be static.
  GpuArray(const gla_term &term, const dim_vector &dims, const char *maker);
  GpuArray(const GpuArray &other);
  GpuArray &operator=(const GpuArray &) = delete;
  ~GpuArray() override;

  // False once the device that held the data has been reset, left or lost.
  bool has_data() const;
  // Raises gpulinalg:device if there is no data.
  gla_matrix matrix(const Call &call) const;
  // Like matrix, but leaves a pending value so. Only a pending term has its dimensions set.
  gla_term term(const Call &call) const;
  bool is_pending() const { return pending_ != nullptr; }
  octave_value gathered(const char *name) const;
  bool is_one_by_one() const { return gla_is_scalar(matrix_); }
  int64_t bytes_freed_with_it() const {
    return matrix_.storage && has_data() ? gla_bytes_freed_by_release(matrix_.storage) : 0;
  }
  const char *underlying_type() const { return gla_class_name(matrix_.type); }
  // Takes the value of another gpuArray.
  void become(const octave_value &gpu_array);

  octave_base_value *clone() const override { return new GpuArray(*this); }
  octave_base_value *empty_clone() const override;

  // Pending values (pending.cc)

  void maybe_economize() override;
  static void compute_forgotten();
  static void compute_all();
  // Marks the outputs of a built-in function, which Octave is about to treat as if it stored them.
  friend octave_value_list as_returned(octave_value_list values);

  // Size and type. Only the question "real or complex?" may look at the data.

  dim_vector dims() const override { return dims_; }
  octave_idx_type numel() const override { return dims_.safe_numel(); }
  std::size_t byte_size() const override;
  bool is_defined() const override { return true; }
  bool is_constant() const override { return true; }
  // True, since Octave hands ranges and brackets only to the methods of objects.
  bool isobject() const override;
  builtin_type_t builtin_type() const override;
  bool isnumeric() const override { return !islogical(); }
  bool isfloat() const override { return gla_is_floating(matrix_.type); }
  bool isinteger() const override { return gla_is_integer(matrix_.type); }
  bool islogical() const override { return matrix_.type == GLA_LOGICAL; }
  bool is_single_type() const override { return gla_is_single(matrix_.type); }
  bool is_double_type() const override { return isfloat() && !is_single_type(); }
  bool iscomplex() const override;
  bool isreal() const override { return !iscomplex(); }
  bool issparse() const override { return matrix_.kind == GLA_KIND_SPARSE; }
  bool is_diag_matrix() const override { return matrix_.kind == GLA_KIND_DIAGONAL; }
  bool is_perm_matrix() const override { return matrix_.kind == GLA_KIND_PERMUTATION; }
  bool is_scalar_type() const override { return is_one_by_one() && !issparse(); }
  bool is_matrix_type() const override { return !is_scalar_type(); }
  bool is_real_scalar() const override { return is_scalar_type() && isreal(); }
  bool is_real_matrix() const override { return is_matrix_type() && isreal(); }
  bool is_complex_scalar() const override { return is_scalar_type() && iscomplex(); }
  bool is_complex_matrix() const override { return is_matrix_type() && iscomplex(); }
  bool is_bool_scalar() const override { return is_scalar_type() && islogical(); }
  bool is_bool_matrix() const override { return is_matrix_type() && islogical(); }

  // The language's own uses of a value (gpu_array.cc)

  using Subscripts = std::list<octave_value_list>;
  using octave_base_value::subsref;
  octave_value subsref(const std::string &type, const Subscripts &subscripts) override;
  octave_value_list subsref(const std::string &type, const Subscripts &subscripts, int) override {
    return subsref(type, subscripts);
  }
  octave_value do_index_op(const octave_value_list &indices, bool resize_ok) override;
  octave_value subsasgn(const std::string &type, const Subscripts &subscripts,
                        const octave_value &rhs) override;
  octave_value reshape(const dim_vector &dims) const override;
  octave_value full_value() const override;
  octave_value squeeze() const override;
  octave_value resize(const dim_vector &dims, bool fill) const override;
  octave_value map(unary_mapper_t mapper) const override;
  octave_value all(int dimension) const override { return reduced("all", dimension); }
  octave_value any(int dimension) const override { return reduced("any", dimension); }
  bool is_true() const override;
  bool fast_elem_insert(octave_idx_type n, const octave_value &element) override;
  bool fast_elem_insert_self(void *where, builtin_type_t type) const override;
  octave::idx_vector index_vector(bool require_integers) const override;
  type_conv_info numeric_conversion_function() const override;

  // Compiled functions that have no gpuArray method read the value through these, on the host.

#define GLA_READ_ON_HOST(Type, reader)                                                             \
  Type reader(bool flag) const override {                                                          \
    return gathered_with_warning().reader(flag);                                                   \
  }
  GLA_READ_ON_HOST(bool, bool_value)
  GLA_READ_ON_HOST(double, double_value)
  GLA_READ_ON_HOST(float, float_value)
  GLA_READ_ON_HOST(Complex, complex_value)
  GLA_READ_ON_HOST(FloatComplex, float_complex_value)
  GLA_READ_ON_HOST(boolMatrix, bool_matrix_value)
  GLA_READ_ON_HOST(Matrix, matrix_value)
  GLA_READ_ON_HOST(FloatMatrix, float_matrix_value)
  GLA_READ_ON_HOST(ComplexMatrix, complex_matrix_value)
  GLA_READ_ON_HOST(FloatComplexMatrix, float_complex_matrix_value)
  GLA_READ_ON_HOST(boolNDArray, bool_array_value)
  GLA_READ_ON_HOST(charNDArray, char_array_value)
  GLA_READ_ON_HOST(NDArray, array_value)
  GLA_READ_ON_HOST(FloatNDArray, float_array_value)
  GLA_READ_ON_HOST(ComplexNDArray, complex_array_value)
  GLA_READ_ON_HOST(FloatComplexNDArray, float_complex_array_value)
  GLA_READ_ON_HOST(SparseBoolMatrix, sparse_bool_matrix_value)
  GLA_READ_ON_HOST(SparseMatrix, sparse_matrix_value)
  GLA_READ_ON_HOST(SparseComplexMatrix, sparse_complex_matrix_value)
  GLA_READ_ON_HOST(DiagMatrix, diag_matrix_value)
  GLA_READ_ON_HOST(FloatDiagMatrix, float_diag_matrix_value)
  GLA_READ_ON_HOST(ComplexDiagMatrix, complex_diag_matrix_value)
  GLA_READ_ON_HOST(FloatComplexDiagMatrix, float_complex_diag_matrix_value)
#undef GLA_READ_ON_HOST
#define GLA_INTEGER_READERS(enumerator, name)                                                      \
  bool is_##name##_type() const override {                                                         \
    return matrix_.type == (enumerator);                                                           \
  }                                                                                                \
  octave_##name name##_scalar_value() const override {                                             \
    return gathered_with_warning().name##_scalar_value();                                          \
  }                                                                                                \
  name##NDArray name##_array_value() const override {                                              \
    return gathered_with_warning().name##_array_value();                                           \
  }
  GLA_INTEGER_CLASSES(GLA_INTEGER_READERS)
#undef GLA_INTEGER_READERS
  PermMatrix perm_matrix_value() const override {
    return gathered_with_warning().perm_matrix_value();
  }
  octave_idx_type nnz() const override {
    return gathered_with_warning().nnz();
  }
  octave_idx_type nzmax() const override {
    return pending_ ? numel() : matrix_.storage ? matrix_.storage->count : 0;
  }
  octave_value convert_to_str_internal(bool pad, bool force, char type) const override {
    return gathered_with_warning().convert_to_str_internal(pad, force, type);
  }
  MatrixType matrix_type() const override {
    return declared_;
  }
  MatrixType matrix_type(const MatrixType &type) const override {
    return std::exchange(declared_, type);
  }

  // Display (display.cc)

  bool print_as_scalar() const override;
  bool print_name_tag(std::ostream &os, const std::string &name) const override;
  void print(std::ostream &os, bool as_read_syntax) override;
  void print_raw(std::ostream &os, bool as_read_syntax) const override;
  void short_disp(std::ostream &os) const override {
    os << summary();
  }

  // Files (save_load.cc)

  // The host value. If it cannot be had, this warns and returns an undefined one.
  octave_value value_to_save() const;
  bool save_ascii(std::ostream &os) override;
  bool load_ascii(std::istream &is) override;
  bool save_binary(std::ostream &os, bool as_floats) override;
  bool load_binary(std::istream &is, bool swap, octave::mach_info::float_format format) override;
  bool save_hdf5(octave_hdf5_id location, const char *name, bool as_floats) override;
  bool load_hdf5(octave_hdf5_id location, const char *name) override;

private:
  octave_value self() const;
  octave_value reduced(const char *name, int dimension) const;
  octave_value assign_on_host(const octave_value_list &indices, const octave_value &rhs,
                              const char *reason);
  // Without a name, the fallback warning blames the function that is running.
  octave_value gathered_with_warning() const;
  octave_value gathered_with_warning(const char *name, const char *reason) const;
  std::string summary() const;
  bool is_displayed_whole() const;
  void take_loaded(const octave_value &value);

  const gla_matrix &computed() const;
  gla_status compute(Call &call) const;
  void drop_pending() const;

  mutable gla_matrix matrix_{}; // without storage while the value is pending
  mutable gla_expression *pending_ = nullptr;
  const char *maker_ = "gpuArray";
  mutable bool is_being_returned_ = false;
  dim_vector dims_;
  mutable MatrixType declared_;     // what matrix_type declared, here or before the upload
  mutable octave_value host_cache_; // on the CPU, the gathered value if that needed a copy

  DECLARE_OV_TYPEID_FUNCTIONS_AND_DATA
};

octave_value_list as_returned(octave_value_list values);

// A gpuArray that shares a host value's memory, and is uploaded for each use.
octave_value held_on_host(const octave_value &value);

inline const GpuArray &as_gpu_array(const octave_value &value) {
  return static_cast<const GpuArray &>(value.get_rep());
}

// The value whose representation Octave has passed to an operator.
inline octave_value value_of(const octave_base_value &representation) {
  return {const_cast<octave_base_value *>(&representation), true};
}

} // namespace gla::oct
