// SPDX-License-Identifier: GPL-3.0-or-later
// Left alone, these functions would refuse a gpuArray, leave their result on the host, or download
// it entry by entry. So they take the fallback, until a row gives them a handler.
#include "oct/type/table.hpp"

namespace gla::oct {
namespace {

const Fallbacks array_functions(
    // Element-wise
    "airy besselh besseli besselj besselk bessely beta betainc betaincinv betaln bincoeff "
    "cosint cospi ellipj ellipke expint factorial flintmax "
    "gammainc gammaincinv gcd isprime lcm legendre nextpow2 psi sinint sinpi "
    // Making and rearranging
    "NA accumdim compan hankel logspace nchoosek perms realmax realmin repelems resize "
    "matrix_type vander vech "
    // Sums, statistics and sorting
    "cplxpair iqr kendall kurtosis mad mode moment movfun movmad "
    "movmax movmean "
    "movmedian movmin movprod movstd movsum movvar normalize ranks setxor skewness "
    "spearman uniquetol "
    // Linear algebra
    "balance choldelete cholinsert cholshift cholupdate condeig condest givens gls gsvd "
    "hess housh krylov logm lscov lsqnonneg luupdate mgorth normest1 ols ordeig ordqz "
    "ordschur planerot qrdelete qrinsert qrshift qrupdate qz rref rsf2csf schur sqrtm subspace "
    // Sparse matrices
    "spaugment spconvert sprand sprandn sprandsym spstats "
    // Polynomials, interpolation and signals
    "deconv detrend interpft pchip poly "
    "polyder polyeig polyint polygcd polyreduce polyvalm residue roots spline unwrap "
    // Geometry
    "convhull delaunay griddata inpolygon polyarea",
    Results::on_device);

// These results stay on the host: they steer a program, depend only on a size, or are not numeric.
const Fallbacks host_result_functions(
    "amd bandwidth ccolamd colamd colperm csymamd dmperm etree sprank symamd symbfact symrcm "
    "isbanded isdefinite isequaln bartlett blackman blanks hamming hanning hilb invhilb magic "
    "pascal primes wilkinson commutation_matrix duplication_matrix datestr im2double "
    "swapbytes char dec2base dec2bin dec2hex "
    "int2str mat2str num2hex num2str rat rats jsonencode mat2cell num2cell csvwrite dlmwrite "
    "fwrite imwrite",
    Results::on_host);

} // namespace
} // namespace gla::oct
