// SPDX-License-Identifier: GPL-3.0-or-later
#include "oct/type/host_values.hpp"

#include <algorithm>
#include <any>

#include <octave/ov-complex.h>
#include <octave/ov-cx-mat.h>
#include <octave/ov-cx-sparse.h>
#include <octave/ov-flt-complex.h>
#include <octave/ov-flt-cx-mat.h>

#include "gla/faults.h"

namespace gla::oct {
namespace {

static_assert(sizeof(octave_idx_type) == sizeof(int64_t), "Octave must have 64-bit indices");

// Every lender is a std::any holding an Array or a Sparse. Its reference to the memory makes Octave
// copy before it writes.
void end_loan(void *lender) {
  delete static_cast<std::any *>(lender);
}

template <typename T>
gla_loan loan_of(const Array<T> &array) {
  return {array.data(), nullptr, nullptr, array.numel(), new std::any(array), end_loan};
}

template <typename T>
gla_loan loan_of(const Sparse<T> &original) {
  // If a fifth of the capacity is unused, Octave may reallocate the arrays even while shared.
  Sparse<T> owner = original;
  if (gla_max(original.nnz(), 1) < original.nzmax() - original.nzmax() / 5)
    owner.maybe_compress(true);
  const Sparse<T> &s = owner;
  return {s.data(), s.cidx(), s.ridx(), s.nnz(), new std::any(s), end_loan};
}

gla_loan permutation_loan(const PermMatrix &p) {
  gla_loan loan = loan_of(p.col_perm_vec());
  std::swap(loan.values, loan.indices);
  return loan;
}

gla_loan values_loan(const octave_value &value, gla_type type) {
  switch (type) {
    case GLA_LOGICAL: return loan_of<bool>(value.bool_array_value());
    case GLA_SINGLE: return loan_of<float>(value.float_array_value());
    case GLA_DOUBLE: return loan_of<double>(value.array_value());
    case GLA_COMPLEX_SINGLE: return loan_of<FloatComplex>(value.float_complex_array_value());
    case GLA_COMPLEX_DOUBLE: return loan_of<Complex>(value.complex_array_value());
#define GLA_CASE(enumerator, name)                                                                 \
  case enumerator: return loan_of<octave_##name>(value.name##_array_value());
      GLA_INTEGER_CLASSES(GLA_CASE)
#undef GLA_CASE
  }
  __builtin_unreachable();
}

gla_loan diagonal_loan(const octave_value &value, gla_type type) {
  switch (type) {
    case GLA_SINGLE: return loan_of<float>(value.float_diag_matrix_value().extract_diag());
    case GLA_DOUBLE: return loan_of<double>(value.diag_matrix_value().extract_diag());
    case GLA_COMPLEX_SINGLE:
      return loan_of<FloatComplex>(value.float_complex_diag_matrix_value().extract_diag());
    default: return loan_of<Complex>(value.complex_diag_matrix_value().extract_diag());
  }
}

gla_loan sparse_loan(const octave_value &value, gla_type type) {
  switch (type) {
    case GLA_LOGICAL: return loan_of<bool>(value.sparse_bool_matrix_value());
    case GLA_DOUBLE: return loan_of<double>(value.sparse_matrix_value());
    default: return loan_of<Complex>(value.sparse_complex_matrix_value());
  }
}

template <typename Owner>
const Owner *lender_of(const gla_buffer *buffer) {
  return std::any_cast<Owner>(static_cast<const std::any *>(buffer->lender));
}

// Octave frees an array by its length, so that must be the length allocated.
template <typename T>
bool can_hand_over(const gla_buffer *buffer, int64_t count) {
  return !buffer->lender && buffer->bytes == count * static_cast<int64_t>(sizeof(T));
}

template <typename Owner>
void lend_back(gla_buffer *buffer, const Owner &owner) {
  buffer->lender = new std::any(owner);
  buffer->give_back = end_loan;
  gla_count_live_bytes(-buffer->bytes);
}

template <typename T>
Array<T> adopt_array(gla_buffer *buffer, const dim_vector &dims) {
  T *data = static_cast<T *>(buffer->data);
  const auto *lender = lender_of<Array<T>>(buffer);
  if (lender && lender->data() == data && lender->numel() == dims.numel())
    return lender->reshape(dims);
  if (!can_hand_over<T>(buffer, dims.numel())) {
    Array<T> copy(dims);
    std::copy_n(data, dims.numel(), copy.fortran_vec());
    return copy;
  }
  const Array<T> owner(data, dims);
  lend_back(buffer, owner);
  return owner;
}

template <typename T>
Sparse<T> adopt_sparse(const gla_matrix &a) {
  const gla_storage &s = *a.storage;
  auto *values = static_cast<T *>(s.values->data);
  auto *rows = static_cast<octave_idx_type *>(s.indices->data);
  auto *starts = static_cast<octave_idx_type *>(s.offsets->data);
  const dim_vector dims(a.rows, a.cols);
  const auto *lender = lender_of<Sparse<T>>(s.values);
  if (lender && lender->ridx() == rows && lender->cidx() == starts && lender->dims() == dims)
    return *lender;

  if (!can_hand_over<T>(s.values, s.count) || !can_hand_over<int64_t>(s.indices, s.count) ||
      !can_hand_over<int64_t>(s.offsets, a.cols + 1)) {
    Sparse<T> copy(dims, s.count);
    std::copy_n(values, s.count, copy.xdata());
    std::copy_n(rows, s.count, copy.xridx());
    std::copy_n(starts, a.cols + 1, copy.xcidx());
    return copy;
  }
  const Sparse<T> owner(dims, s.count, values, rows, starts);
  for (gla_buffer *buffer : {s.values, s.indices, s.offsets})
    lend_back(buffer, owner);
  return owner;
}

// octave_value's constructors narrow complex values; wrapping the representation does not.
template <typename Representation, typename Data>
octave_value complex_value_of(const Data &data, bool narrowable) {
  return narrowable ? octave_value(data) : octave_value(new Representation(data));
}

template <typename Scalar, typename Matrix, typename Data>
octave_value complex_array_value_of(const Data &data, bool narrowable) {
  return data.numel() == 1 ? complex_value_of<Scalar>(data(0), narrowable)
                           : complex_value_of<Matrix>(data, narrowable);
}

octave_value dense_value(const gla_matrix &a, const dim_vector &dims) {
  gla_buffer *values = a.storage->values;
  switch (a.type) {
    case GLA_LOGICAL: return boolNDArray(adopt_array<bool>(values, dims));
    case GLA_SINGLE: return FloatNDArray(adopt_array<float>(values, dims));
    case GLA_DOUBLE: return NDArray(adopt_array<double>(values, dims));
    case GLA_COMPLEX_SINGLE:
      return complex_array_value_of<octave_float_complex, octave_float_complex_matrix>(
          FloatComplexNDArray(adopt_array<FloatComplex>(values, dims)), a.narrowable);
#define GLA_CASE(enumerator, name)                                                                 \
  case enumerator: return name##NDArray(adopt_array<octave_##name>(values, dims));
      GLA_INTEGER_CLASSES(GLA_CASE)
#undef GLA_CASE
    default:
      return complex_array_value_of<octave_complex, octave_complex_matrix>(
          ComplexNDArray(adopt_array<Complex>(values, dims)), a.narrowable);
  }
}

template <typename T>
DiagArray2<T> adopt_diagonal(const gla_matrix &a) {
  return {adopt_array<T>(a.storage->values, dim_vector(a.storage->count, 1)), a.rows, a.cols};
}

octave_value diagonal_value(const gla_matrix &a) {
  switch (a.type) {
    case GLA_SINGLE: return adopt_diagonal<float>(a);
    case GLA_DOUBLE: return adopt_diagonal<double>(a);
    case GLA_COMPLEX_SINGLE: return adopt_diagonal<FloatComplex>(a);
    default: return adopt_diagonal<Complex>(a);
  }
}

octave_value sparse_value(const gla_matrix &a) {
  switch (a.type) {
    case GLA_LOGICAL: return SparseBoolMatrix(adopt_sparse<bool>(a));
    case GLA_DOUBLE: return SparseMatrix(MSparse<double>(adopt_sparse<double>(a)));
    default:
      return complex_value_of<octave_sparse_complex_matrix>(
          SparseComplexMatrix(MSparse<Complex>(adopt_sparse<Complex>(a))), a.narrowable);
  }
}

octave_value permutation_value(const gla_matrix &a) {
  const bool by_columns = a.transposed;
  return PermMatrix(adopt_array<octave_idx_type>(a.storage->indices, dim_vector(a.rows, 1)),
                    by_columns, false);
}

} // namespace

gla_type type_of(const octave_value &value) {
#define GLA_TEST(enumerator, name)                                                                 \
  if (value.is_##name##_type())                                                                    \
    return enumerator;
  if (value.isinteger()) {
    GLA_INTEGER_CLASSES(GLA_TEST)
  }
#undef GLA_TEST
  return value.islogical() ? GLA_LOGICAL
                           : gla_float_type(value.is_single_type(), value.iscomplex());
}

gla_matrix borrow(Call &call, const octave_value &value) {
  const dim_vector dims = value.dims().redim(2);
  gla_matrix a{};
  a.rows = dims(0);
  a.cols = dims(1);
  a.type = type_of(value);
  gla_loan loan;
  if (value.issparse()) {
    a.kind = GLA_KIND_SPARSE;
    a.transposed = true;
    loan = sparse_loan(value, a.type);
  } else if (value.is_perm_matrix()) {
    a.kind = GLA_KIND_PERMUTATION;
    a.transposed = true;
    loan = permutation_loan(value.perm_matrix_value());
  } else if (value.is_diag_matrix()) {
    a.kind = GLA_KIND_DIAGONAL;
    a.shape = GLA_DIAGONAL;
    loan = diagonal_loan(value, a.type);
  } else {
    a.kind = GLA_KIND_DENSE;
    loan = values_loan(value, a.type);
  }
  call.check(gla_borrow(call.core(), &a, loan));
  return a;
}

octave_value adopt(const gla_matrix &a, const dim_vector &dims) {
  switch (a.kind) {
    case GLA_KIND_DENSE: return dense_value(a, dims);
    case GLA_KIND_SPARSE: return sparse_value(a);
    case GLA_KIND_DIAGONAL: return diagonal_value(a);
    default: return permutation_value(a);
  }
}

std::string storage_name(const octave_value &matrix) {
  if (matrix.is_diag_matrix())
    return "diagonal";
  if (matrix.is_perm_matrix())
    return "permutation";
  return matrix.issparse() ? "sparse" : "full";
}

} // namespace gla::oct
