// SPDX-License-Identifier: GPL-3.0-or-later
// Matrix values, and the call that owns them while an operation runs.
//
// A gla_matrix is a plain label on counted storage: copy it, relabel it and drop it freely. All
// storage made during a call belongs to that call and is released by gla_call_end, so no operation
// has a clean-up path. Whoever keeps a result for longer calls gla_retain first.
//
// Operations take the call, then their results, then their operands by value. They accept operands
// in any back end's memory, check them before moving anything, and leave results in the call's.
#ifndef GLA_CORE_MATRIX_H
#define GLA_CORE_MATRIX_H

#include "gla/backend.h"
#include "gla/dense.h"
#include "gla/sparse.h"

#ifdef __cplusplus
extern "C" {
#endif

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
  void *lender; // if not null, the memory is borrowed and read-only
  void (*give_back)(void *lender);
} gla_buffer;

// What has been derived from the stored matrix. All zero means that nothing is known.
typedef struct gla_cache {
  bool surveyed;
  unsigned findings; // gla_finding bits
  bool diagonal_measured;
  gla_diagonal_range diagonal;
  struct gla_storage *transpose; // counted: the other orientation of a sparse or permutation matrix
  bool located;
  gla_shape stored_shape; // all that is true of a sparse pattern, once located
  gla_plan plan;          // a sparse library's descriptors and analyses
} gla_cache;

typedef struct gla_storage {
  int64_t references;
  const gla_backend *backend;
  int64_t count; // of values, or of a permutation's indices
  gla_index_type index_type;
  gla_buffer *values, *offsets, *indices; // null where the kind has none
  gla_cache cache;
} gla_storage;

typedef struct gla_matrix {
  gla_storage *storage;
  gla_kind kind;
  gla_type type;
  int64_t rows, cols; // as the user sees them, like the shape
  gla_shape shape;    // zeros known to be really there
  bool transposed;    // the storage holds the transpose, as it does for Octave's CSC arrays
  bool conjugate;
  bool narrowable; // a complex result that counts as real if its imaginary part is all zero
} gla_matrix;

typedef enum gla_warning { GLA_NO_WARNING, GLA_SINGULAR, GLA_NEARLY_SINGULAR } gla_warning;

// Start one as {.backend = ..., .host = ...}. The two are equal on the CPU.
typedef struct gla_call {
  const gla_backend *backend; // where the work runs
  const gla_backend *host;    // whose memory the caller can read
  gla_warning warning;
  double rcond; // goes with GLA_NEARLY_SINGULAR
  struct gla_held *held;
} gla_call;

// Ownership (storage.c)

void gla_call_end(gla_call *call);
void gla_retain(gla_storage *storage);
void gla_release(gla_storage *storage);
// Releases a matrix made in this call before the call ends, to lower the peak.
void gla_discard(gla_call *call, gla_matrix a);
// Fails if the matrix belongs to a device that has since been left or lost.
gla_status gla_check_alive(gla_matrix a);
// Whether `a` has one owner and its values may be overwritten. If so its cache is dropped.
bool gla_begin_write(gla_matrix *a);

// New, uninitialised matrices in the call's back end (storage.c). Sizes are checked for overflow.

gla_status gla_multiply_sizes(int64_t *product, int64_t a, int64_t b);
gla_index_type gla_index_type_for(const gla_call *call, int64_t largest);
gla_status gla_new_dense(gla_call *call, gla_matrix *out, gla_type type, int64_t rows,
                         int64_t cols);
gla_status gla_new_diagonal(gla_call *call, gla_matrix *out, gla_type type, int64_t rows,
                            int64_t cols);
gla_status gla_new_permutation(gla_call *call, gla_matrix *out, int64_t order);
// Compressed by rows. The index type is the narrowest that holds rows, cols and nnz.
gla_status gla_new_sparse(gla_call *call, gla_matrix *out, gla_type type, int64_t rows,
                          int64_t cols, int64_t nnz);
// The kind, size and orientation of `a`, sharing its indices, with new values of the given type.
gla_status gla_new_like(gla_call *call, gla_matrix *out, gla_matrix a, gla_type type);
// Gives `a` storage of its own, with nothing cached, that shares all its arrays.
gla_status gla_share_values(gla_call *call, gla_matrix *a);
// Work space that lasts as long as the call.
gla_status gla_new_scratch(gla_call *call, void **data, int64_t count, int64_t element_size);

// Arrays in host memory, with 64-bit indices, lent for as long as a matrix refers to them.
typedef struct gla_loan {
  const void *values, *offsets, *indices;
  int64_t count;
  void *lender;
  void (*give_back)(void *lender); // called exactly once, also if gla_borrow fails
} gla_loan;

// Gives storage to `a`, whose other fields the caller has set.
gla_status gla_borrow(gla_call *call, gla_matrix *a, gla_loan loan);

// Labels, which move no data (matrix.c)

gla_matrix gla_transposed(gla_matrix a);
gla_matrix gla_transposed_if(bool transposed, gla_matrix a);
gla_matrix gla_conjugated(gla_matrix a);
bool gla_is_empty(gla_matrix a);
bool gla_is_scalar(gla_matrix a);
// A dense matrix as the user sees it.
gla_dense gla_dense_view(gla_matrix a);
// The values of a dense, sparse or diagonal matrix in stored order, as a column.
gla_dense gla_values_view(gla_matrix a);
// The stored CSR arrays of a sparse matrix: those of its transpose if a.transposed. A permutation
// has null offsets and values.
gla_csr gla_csr_view(gla_matrix a);

// Moving between memories (transfer.c). Each does nothing if the matrix is there already.

gla_status gla_to_backend(gla_call *call, gla_matrix *a);
// The same for a dense matrix of which only `part` will be read.
gla_status gla_part_to_backend(gla_call *call, gla_matrix *a, gla_shape part);
// Leaves the matrix as Octave stores it: unconjugated, column-major or CSC, with 64-bit indices.
// A permutation keeps its orientation.
gla_status gla_to_host(gla_call *call, gla_matrix *a);

// Transfers to and from a device so far, by which a script can show that it stays there.
typedef struct gla_traffic {
  int64_t uploads, uploaded_bytes, downloads, downloaded_bytes;
} gla_traffic;
gla_traffic gla_traffic_so_far(void);

// Changing form (convert.c). Each moves the matrix to the call's back end and relabels it if it
// already has the form; the original storage is never changed.

// The back end's copy between views, which here may be empty.
gla_status gla_copy(gla_call *call, gla_dense to, gla_dense from);
// Keeps the kind. For a sparse matrix the caller sees to it that no value becomes zero.
gla_status gla_convert(gla_call *call, gla_matrix *a, gla_type type);
gla_status gla_make_dense(gla_call *call, gla_matrix *a);
// Applies the conjugate flag, and for a dense matrix the transposed flag too.
gla_status gla_make_plain(gla_call *call, gla_matrix *a);
// Dense only; shares the values of a plain matrix.
gla_status gla_reshape(gla_call *call, gla_matrix *a, int64_t rows, int64_t cols);
gla_status gla_new_zeros(gla_call *call, gla_matrix *out, gla_type type, int64_t rows,
                         int64_t cols);

// Cached facts (survey.c)

// The gla_finding bits. For a sparse or diagonal matrix they cover the values alone, not positions.
gla_status gla_survey(gla_call *call, unsigned *findings, gla_matrix *a);
// All that those bits say about a shape.
gla_shape gla_shape_of_findings(unsigned findings);
// Sets a->shape of a dense matrix to all that is true of it.
gla_status gla_find_shape(gla_call *call, gla_matrix *a);
// Makes a narrowable matrix real if its imaginary part is all zero.
gla_status gla_narrow(gla_call *call, gla_matrix *a);

#ifdef __cplusplus
}
#endif
#endif
