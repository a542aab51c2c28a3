// SPDX-License-Identifier: GPL-3.0-or-later
// The loops for small pages. A file for each type defines `element` and `real`, and includes this.
//
// At the lowest orders a loop's upkeep costs more than its arithmetic. So the work is inlined for
// each of those with the order as a constant, which unrolls it.
#include <complex.h>
#include <math.h>

#include "cpu/pages/pages.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__)
#define ALSO_FOR_AVX2 __attribute__((target_clones("avx2", "default")))
#else
#define ALSO_FOR_AVX2
#endif

enum { ORDER = GLA_CPU_SMALL_ORDER, IS_COMPLEX = sizeof(element) > sizeof(real) };

// C's own product of complex numbers calls a library to look for Inf.
ALWAYS_INLINE element times(element a, element b) {
  if (!IS_COMPLEX)
    return a * b;
  const real a_re = (real)creal(a), a_im = (real)cimag(a), b_re = (real)creal(b),
             b_im = (real)cimag(b);
  return (element)__builtin_complex(a_re * b_re - a_im * b_im, a_re * b_im + a_im * b_re);
}

ALWAYS_INLINE element conjugate_if(bool conjugate, element x) {
  return IS_COMPLEX && conjugate ? (element)conj(x) : x;
}

ALWAYS_INLINE double size_of(element x) {
  return IS_COMPLEX ? fabs(creal(x)) + fabs(cimag(x)) : fabs(creal(x));
}

ALWAYS_INLINE element *page_of(const gla_dense *a, int64_t page) {
  return (element *)a->data + gla_page_start(a->pages, page);
}

ALWAYS_INLINE element entry_of(const gla_dense *a, const element *page, int64_t row, int64_t col) {
  return conjugate_if(a->conjugate, page[row * a->row_stride + col * a->col_stride]);
}

ALWAYS_INLINE void pack(element *restrict to, const gla_dense *a, int64_t page, int64_t rows,
                        int64_t cols) {
  const element *from = page_of(a, page);
  for (int64_t col = 0; col < cols; ++col)
    for (int64_t row = 0; row < rows; ++row)
      to[row + col * rows] = entry_of(a, from, row, col);
}

ALWAYS_INLINE void subtract(element *restrict x, const element *restrict column, element factor,
                            int64_t first, int64_t end) {
  for (int64_t row = first; row < end; ++row)
    x[row] -= times(column[row], factor);
}

ALWAYS_INLINE void exchange(element *x, int64_t i, int64_t j) {
  const element moved = x[i];
  x[i] = x[j];
  x[j] = moved;
}

// Products

// A patch of C whose size is known when this is compiled, so that its sums stay in registers.
ALWAYS_INLINE void multiply_patch(element *restrict c, const element *restrict a, int64_t rows,
                                  const element *restrict b, const gla_dense *b_view, int height,
                                  int width) {
  element sums[4][8] = {0};
  for (int64_t k = 0; k < b_view->rows; ++k)
#pragma GCC unroll 4
    for (int j = 0; j < width; ++j) {
      const element factor = entry_of(b_view, b, k, j);
#pragma omp simd
      for (int i = 0; i < height; ++i)
        sums[j][i] += times(a[i + k * rows], factor);
    }
  for (int j = 0; j < width; ++j)
    for (int i = 0; i < height; ++i)
      c[i + j * rows] = sums[j][i];
}

ALWAYS_INLINE void multiply_strip(element *c, const element *a, int64_t rows, const element *b,
                                  const gla_dense *b_view, int width) {
  int64_t top = 0;
  for (; !IS_COMPLEX && top + 8 <= rows; top += 8)
    multiply_patch(c + top, a + top, rows, b, b_view, 8, width);
  for (; top + 4 <= rows; top += 4)
    multiply_patch(c + top, a + top, rows, b, b_view, 4, width);
  for (; top < rows; ++top)
    multiply_patch(c + top, a + top, rows, b, b_view, 1, width);
}

static void mirror(element *c, int64_t n, bool hermitian) {
  for (int64_t col = 0; col < n; ++col) {
    for (int64_t row = 0; row < col; ++row)
      c[row + col * n] = conjugate_if(hermitian, c[col + row * n]);
    if (hermitian)
      c[col + col * n] = (real)creal(c[col + col * n]);
  }
}

// The columns of a page of two or three rows, one at a time.
ALWAYS_INLINE void multiply_low(element *c, const element *a, const element *b,
                                const gla_dense *b_view, int rows) {
  for (int64_t col = 0; col < b_view->cols; ++col)
    multiply_patch(c + col * rows, a, rows, b + col * b_view->col_stride, b_view, rows, 1);
}

ALSO_FOR_AVX2 static void multiply(void *context, int64_t begin, int64_t end) {
  const gla_page_job *job = context;
  const gla_dense c = *job->to, a = *job->a, b = *job->b;
  const bool is_plain = a.row_stride == 1 && a.col_stride == a.rows && !a.conjugate;
  element packed[ORDER * ORDER];
  for (int64_t page = begin; page < end; ++page) {
    if (!is_plain)
      pack(packed, &a, page, a.rows, a.cols);
    const element *left = is_plain ? page_of(&a, page) : packed;
    const element *right = page_of(&b, page);
    element *result = page_of(&c, page);
    if (c.rows == 2) {
      multiply_low(result, left, right, &b, 2);
    } else if (c.rows == 3) {
      multiply_low(result, left, right, &b, 3);
    } else {
      int64_t col = 0;
      for (; !IS_COMPLEX && col + 4 <= c.cols; col += 4)
        multiply_strip(result + col * c.rows, left, c.rows, right + col * b.col_stride, &b, 4);
      for (; col < c.cols; ++col)
        multiply_strip(result + col * c.rows, left, c.rows, right + col * b.col_stride, &b, 1);
    }
    if (job->symmetric)
      mirror(result, c.rows, a.conjugate != b.conjugate);
  }
}

// Solves

ALWAYS_INLINE gla_shape shape_of(const element *a, int64_t n) {
  bool above = false, below = false;
  for (int64_t col = 0; col < n && !(above && below); ++col)
    for (int64_t row = 0; row < n; ++row) {
      above |= row < col && a[row + col * n] != 0;
      below |= row > col && a[row + col * n] != 0;
    }
  return !below ? GLA_UPPER : above ? GLA_FULL : GLA_LOWER;
}

ALWAYS_INLINE void eliminate(element *a, int64_t n, int64_t *swaps) {
  for (int64_t k = 0; k < n; ++k) {
    element *const leading = a + k * n;
    int64_t pivot_row = k;
    for (int64_t row = k + 1; row < n; ++row)
      pivot_row = size_of(leading[row]) > size_of(leading[pivot_row]) ? row : pivot_row;
    swaps[k] = pivot_row + 1;
    for (int64_t col = 0; col < n; ++col)
      exchange(a + col * n, k, pivot_row);
    const element pivot = leading[k];
    if (pivot != 0)
      for (int64_t row = k + 1; row < n; ++row)
        leading[row] /= pivot;
    for (int64_t col = k + 1; col < n; ++col)
      subtract(a + col * n, leading, a[k + col * n], k + 1, n);
  }
}

ALWAYS_INLINE void substitute(element *x, const element *a, int64_t n, gla_shape shape,
                              const int64_t *swaps) {
  for (int64_t k = 0; k < n && shape == GLA_FULL; ++k)
    exchange(x, k, swaps[k] - 1);
  for (int64_t k = 0; k < n && shape != GLA_UPPER; ++k) {
    if (shape == GLA_LOWER)
      x[k] /= a[k + k * n];
    subtract(x, a + k * n, x[k], k + 1, n);
  }
  for (int64_t k = n - 1; k >= 0 && shape != GLA_LOWER; --k) {
    x[k] /= a[k + k * n];
    subtract(x, a + k * n, x[k], 0, k);
  }
}

ALWAYS_INLINE double norm_of(const element *a, int64_t rows, int64_t cols) {
  double norm = 0;
  for (int64_t col = 0; col < cols; ++col) {
    double sum = 0;
    for (int64_t row = 0; row < rows; ++row)
      sum += size_of(a[row + col * rows]);
    norm = sum <= norm ? norm : sum;
  }
  return norm;
}

ALWAYS_INLINE gla_page_condition screen(const gla_dense *factors, int64_t n, gla_shape shape,
                                        const int64_t *swaps, double norm) {
  const element *const a = factors->data;
  element probe[ORDER];
  double smallest = INFINITY;
  for (int64_t k = 0; k < n; ++k) {
    probe[k] = gla_probe_entry((uint32_t)k);
    smallest = size_of(a[k + k * n]) < smallest ? size_of(a[k + k * n]) : smallest;
  }
  substitute(probe, a, n, shape, swaps);
  return gla_screen_page(norm, norm_of(probe, n, 1), smallest, factors->type);
}

ALWAYS_INLINE void solve_strips(const gla_page_job *job, int64_t begin, int64_t end, int64_t n) {
  const gla_dense x = *job->to, b = *job->b, given = *job->a;
  element a[ORDER * ORDER], column[ORDER];
  int64_t swaps[ORDER];
  const gla_dense factors = gla_column_major(a, x.type, n, n);
  const element *factored = NULL;
  gla_shape shape = GLA_FULL;
  gla_page_condition condition = GLA_PAGE_REGULAR;
  for (int64_t item = begin; item < end; ++item) {
    const int64_t page = item / job->strips, strip = item % job->strips;
    if (factored != page_of(&given, page)) {
      factored = page_of(&given, page);
      pack(a, &given, page, n, n);
      shape = shape_of(a, n);
      const double norm = norm_of(a, n, n);
      if (shape == GLA_FULL)
        eliminate(a, n, swaps);
      if (job->report.singular)
        condition = screen(&factors, n, shape, swaps, norm);
    }
    if (strip == 0 && job->report.singular)
      gla_report_condition(job->report, page, condition);
    if (job->report.determinants)
      gla_cpu_store_determinant(job->report.determinants, page, &factors,
                                shape == GLA_FULL ? swaps : NULL);
    const int64_t left = strip * GLA_CPU_STRIP;
    for (int64_t col = left; col < (strip + 1 < job->strips ? left + GLA_CPU_STRIP : x.cols);
         ++col) {
      for (int64_t row = 0; row < n; ++row)
        column[row] = b.data ? entry_of(&b, page_of(&b, page), row, col) : (element)(row == col);
      substitute(column, a, n, shape, swaps);
      for (int64_t row = 0; row < n; ++row)
        page_of(&x, page)[row * x.row_stride + col * x.col_stride] = column[row];
    }
  }
}

static void solve(void *context, int64_t begin, int64_t end) {
  const gla_page_job *job = context;
  switch (IS_COMPLEX ? 0 : job->a->rows) {
    case 2: solve_strips(job, begin, end, 2); break;
    case 3: solve_strips(job, begin, end, 3); break;
    case 4: solve_strips(job, begin, end, 4); break;
    default: solve_strips(job, begin, end, job->a->rows);
  }
}

// Cholesky factors

// A = L * L' in the lower triangle. Returns the failure.
ALWAYS_INLINE int64_t factor(element *a, int64_t n) {
  for (int64_t k = 0; k < n; ++k) {
    element *const leading = a + k * n;
    if (!(creal(leading[k]) > 0))
      return k + 1;
    const real root = (real)sqrt(creal(leading[k]));
    leading[k] = root;
    for (int64_t row = k + 1; row < n; ++row)
      leading[row] /= root;
    for (int64_t col = k + 1; col < n; ++col)
      subtract(a + col * n, leading, conjugate_if(true, leading[col]), col, n);
  }
  return 0;
}

ALWAYS_INLINE void factor_pages(const gla_page_job *job, int64_t begin, int64_t end, int64_t n) {
  const gla_dense l = gla_dense_transposed(*job->to), given = gla_dense_transposed(*job->a);
  element a[ORDER * ORDER];
  for (int64_t page = begin; page < end; ++page) {
    pack(a, &given, page, n, n);
    job->failures[page] = factor(a, n);
    element *const to = page_of(&l, page);
    for (int64_t col = 0; col < n; ++col)
      for (int64_t row = 0; row < n; ++row)
        to[row * l.row_stride + col * l.col_stride] = row < col ? 0 : a[row + col * n];
  }
}

static void cholesky(void *context, int64_t begin, int64_t end) {
  const gla_page_job *job = context;
  switch (IS_COMPLEX ? 0 : job->a->rows) {
    case 2: factor_pages(job, begin, end, 2); break;
    case 3: factor_pages(job, begin, end, 3); break;
    case 4: factor_pages(job, begin, end, 4); break;
    default: factor_pages(job, begin, end, job->a->rows);
  }
}
