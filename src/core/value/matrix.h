// SPDX-License-Identifier: GPL-3.0-or-later
// Matrix values, and the call that owns them while an operation runs.
//
// A gla_matrix is a plain label on counted storage: copy it, relabel it and drop it freely. All
// storage made during a call belongs to that call and is released by gla_call_end, so no operation
// has a clean-up path. Whoever keeps a result for longer calls gla_retain first.
//
// Operations take the call, then their results, then their operands by value. They accept operands
// in any back end's memory, check them before moving anything, and leave results in the call's.
#ifndef GLA_CORE_VALUE_MATRIX_H
#define GLA_CORE_VALUE_MATRIX_H

#include "gla/backend.h"
#include "gla/dense.h"
#include "gla/reorder.h"
#include "gla/sparse.h"

typedef enum gla_kind {
  GLA_KIND_DENSE,       // column-major values; an N-d array is folded to rows x rest
  GLA_KIND_SPARSE,      // CSR offsets, indices and values
  GLA_KIND_DIAGONAL,    // min (rows, cols) values
  GLA_KIND_PERMUTATION, // indices: row i has its 1 in column indices[i]; the type is double
} gla_kind;

// One counted array. Matrices may share it, as a reshaped matrix does its values.
typedef struct gla_buffer {
  void *data;
  int64_t bytes, alignment;
  int64_t references;
  const gla_backend *backend;
  uint64_t generation;
  uint64_t serial; // changes with the contents, and only buffers of equal contents share one
  void *lender;    // if not null, the memory is borrowed and read-only
  void (*give_back)(void *lender);
} gla_buffer;

// The entries of a buffer that a dense matrix was copied from: (i, j) is number
// first + i * row_stride + j * col_stride.
typedef struct gla_origin {
  uint64_t serial; // the buffer's, or 0 if unknown
  int64_t first, row_stride, col_stride;
} gla_origin;

// What passes over the stored matrix have found out. All zero means that nothing is known.
typedef struct gla_facts {
  bool surveyed;
  unsigned findings; // gla_finding bits
  bool diagonal_measured;
  gla_diagonal_range diagonal;
  // Estimated condition numbers of a dense matrix's stored triangles: [upper][unit][in single].
  double triangle_conditions[2][2][2];
  double norms[2]; // the 1-norms of the matrix and of its transpose
  bool located;
  gla_shape stored_shape;         // the tightest that holds a sparse pattern, if `located`
  bool symmetry_known, hermitian; // of a sparse matrix
  gla_origin origin;
  uint64_t plain_serials[2][2]; // of the plain copies of its views, by `transposed` and `conjugate`
} gla_facts;

typedef struct gla_storage {
  int64_t references;
  const gla_backend *backend;
  int64_t count; // of values, or of a permutation's indices
  gla_index_type index_type;
  gla_buffer *values, *offsets, *indices; // null where the kind has none
  gla_facts facts;
  struct gla_cached *cached;         // the first of its entries in the cache (cache.h)
  struct gla_storage *older, *newer; // all storage is in one list, for gla_reset
} gla_storage;

typedef struct gla_matrix {
  gla_storage *storage;
  gla_kind kind;
  gla_type type;
  int64_t rows, cols; // as the user sees them, like the shape
  gla_shape shape;    // everything outside it is known to be zero
  bool transposed;    // the storage holds the transpose, as it does for Octave's CSC arrays
  bool conjugate;
  // Octave makes a complex result real if its imaginary part is all zero. Finding that out means
  // waiting for the device, so it is put off: a narrowable matrix is stored as complex, and counts
  // as real if gla_narrow would find it so. New matrices and results are narrowable, except that of
  // complex (). Values from Octave are not.
  bool narrowable;
} gla_matrix;

typedef enum gla_warning { GLA_NO_WARNING, GLA_SINGULAR, GLA_NEARLY_SINGULAR } gla_warning;

// Where versions of Octave differ, what the running one does. All are false in Octave 7.
typedef struct gla_dialect {
  bool pair_ties_by_angle;    // max (1, 1i) is 1i, and max (complex (NaN, 1), 2i) is 2i
  bool minus_pi_is_least;     // max ([5, complex(-5, -0)]) is 5
  bool scalar_fills_diagonal; // eye (2) * Inf is full, with NaN
  bool scalar_fills_sparse;   // so are the missing entries of sparse ([1, 0]) * Inf
  bool diagonal_broadcasts;   // in eye (2) + [1, 2], and so does a sparse matrix
  bool qr_takes_econ;         // qr (A, "econ")
  bool lone_qr_is_triangle;   // R = qr (A) has zeros below its diagonal, not reflectors
  bool full_operand_wins;     // [1, 2] ./ sparse ([1, 2]) is full, and so with |
  bool sparse_ties_by_angle;  // max (sparse ([1, 1i])) is 1i
} gla_dialect;

// A step that the core leaves to Octave in the middle of its own work. `name` is
// a function that inst/__host_step__.m can call. The outputs are in the host's memory.
typedef struct gla_host_step {
  const char *name;
  gla_matrix *outputs;
  int output_count;
  const gla_matrix *inputs;
  int input_count;
  bool is_fallback; // to be reported, with the latest reason
} gla_host_step;

// The glue's Call fills one in. `backend` and `host` are equal on the CPU.
typedef struct gla_call {
  const gla_backend *backend; // where the work runs
  const gla_backend *host;    // whose memory the caller can read
  gla_dialect dialect;
  bool wants_host_result; // so the last step may download it along the way
  // False if the user has turned both warnings of singularity off, which spares their estimates.
  bool (*warns_of_singularity)(void);
  // Is given `caller`.
  gla_status (*run_on_host)(void *caller, const gla_host_step *step);
  void *caller;
  gla_warning warning;
  double rcond; // goes with GLA_NEARLY_SINGULAR
  struct gla_held *held;
} gla_call;

// GLA_TRY, with `place` as the call's back end meanwhile.
#define GLA_TRY_ON(call, place, expression)                                                        \
  do {                                                                                             \
    const gla_backend *const gla_working = (call)->backend;                                        \
    (call)->backend = (place);                                                                     \
    const gla_status gla_outcome = (expression);                                                   \
    (call)->backend = gla_working;                                                                 \
    GLA_TRY(gla_outcome);                                                                          \
  } while (0)

// Labels, which move no data

gla_matrix gla_transposed(gla_matrix a);
gla_matrix gla_transposed_if(bool transposed, gla_matrix a);
gla_matrix gla_conjugated(gla_matrix a);
static inline gla_matrix gla_adjoint(gla_matrix a) {
  return gla_conjugated(gla_transposed(a));
}
bool gla_is_empty(gla_matrix a);
bool gla_is_scalar(gla_matrix a);
bool gla_is_sparse(gla_matrix a);
// A dense matrix as the user sees it.
gla_dense gla_dense_view(gla_matrix a);
// The values of a dense, sparse or diagonal matrix in stored order, as a column.
gla_dense gla_values_view(gla_matrix a);
// The stored CSR arrays of a sparse matrix: those of its transpose if a.transposed. A permutation
// has null offsets and values.
gla_csr gla_csr_view(gla_matrix a);
// The stored indices of a permutation matrix.
gla_positions gla_positions_view(gla_matrix p);

// Of a dense matrix as the user sees it: what it was cut from, or else its own buffer.
gla_origin gla_origin_of(gla_matrix a);
// Whether b is known to be a.' or a', without a look at any entry.
bool gla_is_transpose_of(gla_matrix b, gla_matrix a);

#endif
