// SPDX-License-Identifier: GPL-3.0-or-later
// Left alone, these functions would refuse a gpuArray, leave their result on the host, or download
// it entry by entry. So they take the fallback, until a row gives them a handler.
#include "oct/type/table.hpp"

namespace gla::oct {
namespace {

const Fallbacks array_functions(
    // Element-wise
    "acosd acot acotd acoth acsc acscd acsch airy asec asecd asech asind atan2 atan2d atand "
    "besselh besseli besselj besselk bessely beta betainc betaincinv betaln bincoeff bitand "
    "bitget bitor bitset bitshift bitxor cosd cosint cospi ellipj ellipke eps expint factorial "
    "flintmax gammainc gammaincinv gcd hypot ifelse isprime lcm legendre merge nextpow2 nthroot "
    "pow2 psi reallog realpow realsqrt sinc sind sinint sinpi tand "
    // Making and rearranging
    "NA accumarray accumdim arrayfun blkdiag bsxfun compan fftshift "
    "hankel ifftshift ind2sub ipermute linspace logspace meshgrid ndgrid nchoosek perms "
    "permute postpad prepad realmax realmin repelem repelems resize rot90 rotdim shiftdim sub2ind "
    "matrix_type toeplitz typecast vander vech "
    // Sums, statistics and sorting
    "bounds center corr corrcoef cov cplxpair cummax cummin cumprod cumsum cumtrapz del2 diff "
    "gradient hist histc intersect iqr ismember kendall kurtosis lookup mad median mode moment "
    "movfun movmad movmax movmean movmedian movmin movprod movstd movsum movvar normalize "
    "nth_element prctile prod quantile range ranks rescale setdiff setxor skewness sort sortrows "
    "spearman std trapz union unique uniquetol var vecnorm zscore "
    // Linear algebra
    "balance blkmm choldelete cholinsert cholshift cholupdate condeig "
    "condest cross expm givens gls gsvd hess housh krylov logm lscov "
    "lsqnonneg luupdate mgorth normest normest1 ols ordeig ordqz ordschur "
    "planerot qrdelete qrinsert qrshift qrupdate qz rref rsf2csf schur sqrtm subspace "
    "sylvester "
    // Sparse matrices
    "eigs ichol ilu nonzeros spaugment spconvert spfun spones sprand sprandn sprandsym spstats "
    "svds "
    // Polynomials, interpolation and signals
    "conv conv2 convn deconv detrend fftconv fftfilt filter filter2 "
    "interp1 interp2 interp3 interpft interpn pchip poly polyder polyeig polyfit polyint "
    "polygcd polyreduce polyval polyvalm ppval residue roots spline unwrap "
    // Geometry
    "cart2pol cart2sph convhull delaunay griddata inpolygon pol2cart polyarea sph2cart",
    Results::on_device);

// Their results steer a program, are made from a size alone, or are no arrays of numbers.
const Fallbacks host_result_functions(
    "amd bandwidth ccolamd colamd colperm csymamd dmperm etree sprank symamd symbfact symrcm "
    "isbanded isdefinite isdiag isequaln ishermitian isindex issorted issymmetric istril istriu "
    "bartlett blackman blanks hamming hanning hilb invhilb magic pascal primes speye wilkinson "
    "commutation_matrix duplication_matrix "
    "bitcmp datestr im2double swapbytes int8 int16 int32 int64 uint8 uint16 uint32 "
    "uint64 char dec2base dec2bin dec2hex int2str mat2str num2hex num2str rat rats jsonencode "
    "mat2cell num2cell csvwrite dlmwrite fwrite bar contour contourf errorbar image imagesc "
    "imshow imwrite loglog mesh plot plot3 quiver scatter semilogx semilogy spy stairs stem surf",
    Results::on_host);

} // namespace
} // namespace gla::oct
