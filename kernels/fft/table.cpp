// SPDX-License-Identifier: GPL-3.0-or-later
// The table of the fft family.
#include "fft/entries.hpp"

namespace gla {

gla_fft_ops fft_ops = {
    .open = fft::open_library,
    .survey = fft::survey,
    .transform = fft::transform,
    .finish = fft::finish,
};

} // namespace gla
