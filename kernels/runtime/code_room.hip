// SPDX-License-Identifier: GPL-3.0-or-later
#include "runtime/code_room.hpp"

#include <unordered_map>

#include "runtime/device.hpp"

namespace gla {

gla_status make_room_for_code() {
  return make_room(room_for_code());
}

gla_status make_room_to_load(const void *code) {
  // Never destroyed, because a script may still compute during exit.
  static auto &loaded_in = *new std::unordered_map<const void *, uint64_t>;
  uint64_t &generation = loaded_in[code];
  if (generation != device_ops.generation()) {
    GLA_TRY(make_room_for_code());
    generation = device_ops.generation();
  }
  return GLA_OK;
}

} // namespace gla
