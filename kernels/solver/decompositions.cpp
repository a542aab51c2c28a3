// SPDX-License-Identifier: GPL-3.0-or-later
// The solver family: each entry is one call of the vendor's library.
#include <vector>

#include "solver/library.hpp"
#include "solver/page_eigen.hpp"
#include "solver/solver.hpp"

namespace gla {
namespace solver {
namespace {

#if defined(GLA_HAVE_SOLVER)
// open_library has checked that the sizes fit in an int.
struct Operand {
  explicit Operand(const gla_dense *a)
      : data{a ? a->data : nullptr}, rows(a ? static_cast<int>(a->rows) : 0),
        cols(a ? static_cast<int>(a->cols) : 0) {}

  Numbers data;
  int rows, cols;
};

gla_status lu(const gla_dense *view, int64_t *swaps, bool *has_zero_pivot) {
  const Operand a(view);
  const int count = std::min(a.rows, a.cols);
  Scratch<int> pivots;
  Work work;
  GLA_TRY(pivots.allocate(count));
  const gla_status status = library().with_getrf(view->type, [&](auto getrf, auto query) {
    GLA_TRY(work.prepare(view->type, [&](int *length) {
      return query(handle(), a.rows, a.cols, a.data, a.rows, length);
    }));
    return check(
        getrf(handle(), a.rows, a.cols, a.data, a.rows, work.space(), pivots.get(), work.info()));
  });
  GLA_TRY(status);
  GLA_TRY(work.read_failure(has_zero_pivot));
  return memory_ops.download_widened(swaps, pivots.get(), count);
}

gla_status qr(const gla_dense *view, void *tau) {
  const Operand a(view);
  Work work;
  return library().with_geqrf(view->type, [&](auto geqrf, auto query) {
    GLA_TRY(work.prepare(view->type, [&](int *length) {
      return query(handle(), a.rows, a.cols, a.data, a.rows, length);
    }));
    return check(geqrf(handle(), a.rows, a.cols, a.data, a.rows, Numbers{tau}, work.space(),
                       work.length(), work.info()));
  });
}

gla_status form_q(const gla_dense *view, int64_t count, const void *tau) {
  const Operand q(view);
  const int reflectors = static_cast<int>(count);
  Work work;
  return library().with_orgqr(view->type, [&](auto orgqr, auto query) {
    GLA_TRY(work.prepare(view->type, [&](int *length) {
      return query(handle(), q.rows, q.cols, reflectors, q.data, q.rows, Numbers{tau}, length);
    }));
    return check(orgqr(handle(), q.rows, q.cols, reflectors, q.data, q.rows, Numbers{tau},
                       work.space(), work.length(), work.info()));
  });
}

gla_status eigen(const gla_dense *view, void *values, bool with_vectors) {
  const Operand a(view);
  const auto job = with_vectors ? HIPSOLVER_EIG_MODE_VECTOR : HIPSOLVER_EIG_MODE_NOVECTOR;
  Work work;
  const gla_status status = library().with_syevd(view->type, [&](auto syevd, auto query) {
    GLA_TRY(work.prepare(view->type, [&](int *length) {
      return query(handle(), job, HIPSOLVER_FILL_MODE_LOWER, a.rows, a.data, a.rows,
                   Numbers{values}, length);
    }));
    return check(syevd(handle(), job, HIPSOLVER_FILL_MODE_LOWER, a.rows, a.data, a.rows,
                       Numbers{values}, work.space(), work.length(), work.info()));
  });
  return status == GLA_OK ? work.check_convergence() : status;
}

// Jacobi's method is no alternative: rocSOLVER's works on A' * A, and loses the small values.
gla_status svd(const gla_dense *view, void *values, const gla_dense *u_view,
               const gla_dense *vh_view) {
  if (view->rows * view->cols > most_svd_entries)
    return GLA_FALL_BACK("the matrix is too large for the SVD of this %s; use CUDA 13",
                         library_title);
  const Operand a(view), u(u_view), vh(vh_view);
  const signed char job = u_view == nullptr ? 'N' : u.cols == a.rows ? 'A' : 'S';
  Scratch<double> superdiagonal;
  Work work;
  GLA_TRY(superdiagonal.allocate(a.cols));
  const gla_status status = library().with_gesvd(view->type, [&](auto gesvd, auto query) {
    GLA_TRY(work.prepare(view->type,
                         [&](int *length) { return query(handle(), a.rows, a.cols, length); }));
    return check(gesvd(handle(), job, job, a.rows, a.cols, a.data, a.rows, Numbers{values}, u.data,
                       a.rows, vh.data, a.cols, work.space(), work.length(),
                       Numbers{superdiagonal.get()}, work.info()));
  });
  return status == GLA_OK ? work.check_convergence() : status;
}
#endif

#if defined(GLA_HAVE_POLAR_SVD)
// The library perturbs a matrix that is nearly singular, and says by how much. On some such
// matrices it fails instead, with no harm to the device.
gla_status polar_svd(const gla_dense *a, void *values, const gla_dense *u, const gla_dense *v) {
  const auto type = name_of(a->type);
  const auto real_type = name_of(gla_real_type(a->type));
  const int economy = u->cols < a->rows ? 1 : 0;
  Owned<Functions, Parameters, &Functions::destroy_parameters> parameters;
  GLA_TRY(check(library().create_parameters(parameters.address())));
  const auto call = [&](auto function, auto... rest) {
    return function(handle(), parameters.get(), HIPSOLVER_EIG_MODE_VECTOR, economy, a->rows,
                    a->cols, type, a->data, a->rows, real_type, values, type, u->data, u->rows,
                    type, v->data, v->rows, type, rest...);
  };
  size_t bytes = 0;
  size_t host_bytes = 0;
  GLA_TRY(check_query(call(library().gesvdp_size, &bytes, &host_bytes)));
  Work work;
  GLA_TRY(work.allocate(static_cast<int64_t>(bytes)));
  std::vector<char> host_space(host_bytes);
  double perturbation = 0;
  const hipsolverStatus_t outcome = call(library().gesvdp, work.space(), bytes, host_space.data(),
                                         host_bytes, work.info(), &perturbation);
  if (outcome == HIPSOLVER_STATUS_EXECUTION_FAILED) {
    GLA_TRY(gla::check(hipGetLastError()));
    return GLA_FALL_BACK("the polar SVD failed on this matrix, which may be singular");
  }
  GLA_TRY(check(outcome));
  GLA_TRY(work.check_convergence());
  return perturbation == 0 ? GLA_OK
                           : GLA_FALL_BACK("the matrix is too nearly singular for the polar SVD");
}
#endif

gla_solver_ops entries() {
  gla_solver_ops ops = {};
  ops.may_lose_orthogonality = may_lose_orthogonality;
  ops.lu_may_race = lu_may_race;
  ops.open = open_library;
#if defined(GLA_HAVE_SOLVER)
  ops.lu = lu;
  ops.qr = qr;
  ops.form_q = form_q;
  ops.eigen = eigen;
  ops.svd = svd;
#endif
#if defined(GLA_HAVE_POLAR_SVD)
  ops.polar_svd = polar_svd;
#endif
#if defined(GLA_HAVE_PAGE_EIGEN)
  ops.page_eigen = page_eigen;
#endif
  return ops;
}

} // namespace
} // namespace solver

gla_solver_ops solver_ops = solver::entries();

} // namespace gla
