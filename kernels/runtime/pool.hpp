// SPDX-License-Identifier: GPL-3.0-or-later
// The caching pool behind memory_ops. The runtime's own allocator is slow, and waits for the GPU.
#pragma once

#include <cstdint>

#include "gla/status.h"

namespace gla {

// Every block is aligned to 256 bytes.
gla_status pool_allocate(void **data, int64_t bytes, int64_t alignment);
void pool_release(void *data, int64_t bytes, int64_t alignment);

// Gives the idle blocks back, as for a library that allocates by itself and has run out.
void trim_pool();
int64_t idle_bytes();

} // namespace gla
