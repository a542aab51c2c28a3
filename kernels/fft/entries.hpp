// SPDX-License-Identifier: GPL-3.0-or-later
// The entries of gla_fft_ops, which says what each does.
#pragma once

#include "gla/fft.h"

namespace gla::fft {

gla_status open_library();
gla_status survey(unsigned *findings, const gla_dense *data, const gla_fft_layout *layout);
gla_status transform(const gla_dense *to, const gla_dense *from, const gla_fft_layout *layout,
                     gla_fft_direction direction);
gla_status finish(const gla_dense *transform, const gla_fft_layout *layout,
                  const gla_fft_finish *finish);

} // namespace gla::fft
