// SPDX-License-Identifier: GPL-3.0-or-later
// Finds this architecture's ELF file in an offload bundle, and loads it.
#pragma once

#include <map>
#include <vector>

#include "base.hpp"

namespace sim {

struct Argument {
  std::string kind; // "hidden_..." if the runtime supplies it
  u32 offset, size;
};

// The 64 bytes that tell the hardware how to start a kernel.
struct Descriptor {
  u32 lds_bytes, scratch_bytes, argument_bytes, reserved0;
  i64 entry_offset;
  u32 reserved1[5];
  u32 resources3, resources1, resources2;
  u16 properties, preload;
  u32 reserved2;
};
static_assert(sizeof(Descriptor) == 64);

struct Kernel {
  std::string name;
  const Descriptor *descriptor;
  std::vector<Argument> arguments;
  u32 argument_bytes, max_threads, registers;
};

struct Symbol {
  char *address;
  size_t size;
};

struct CodeObject {
  std::map<std::string, Kernel> kernels;
  std::map<std::string, Symbol> symbols;
};

// Takes a bundle or an ELF file. The result is empty if a bundle has no code for the architecture.
CodeObject load_code(const char *bundle);

} // namespace sim
