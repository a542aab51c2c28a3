// SPDX-License-Identifier: GPL-3.0-or-later
#include "gla/fft.h"

namespace gla {

gla_fft_ops fft_ops = {};

} // namespace gla
