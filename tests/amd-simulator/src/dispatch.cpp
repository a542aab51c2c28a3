// SPDX-License-Identifier: GPL-3.0-or-later
// Blocks run one after another in launch order, and a block's waves take turns.
#include "dispatch.hpp"

#include <algorithm>
#include <cstdio>
#include <span>

#include "machine.hpp"

namespace sim {
namespace {

constexpr int branches_per_turn = 64;
constexpr u32 dynamic_stack_bytes = 16 * 1024;

// What a kernel can reach through the pointers that it starts with.
struct Packets {
  struct {
    u16 header, dimensions, threads[3], reserved;
    u32 grid[3], scratch_bytes, lds_bytes;
    u64 kernel, arguments, unused[2];
  } dispatch;
  u32 queue[48];
  char arguments[64 * 1024];
};

u32 field(u32 word, int first, int bits) {
  return word >> first & ((1u << bits) - 1);
}

void fill_poison(void *data, size_t bytes) {
  std::fill_n(static_cast<u32 *>(data), (bytes + 3) / 4, poison);
}

class Launch {
public:
  Launch(const Kernel &kernel, const Shape &shape, Arguments arguments)
      : kernel_(kernel), descriptor_(*kernel.descriptor), shape_(shape) {
    if (field(descriptor_.resources1, 12, 8) != 0xf0)
      stop("%s asks for rounding or flushing other than IEEE's", demangled(kernel.name).c_str());
    write_packets();
    write_arguments(arguments);
    choose_user_registers();
  }

  // Returns how many instructions ran.
  u64 run_block(const std::array<u32, 3> &block) {
    static Wave *const all_waves = new Wave[max_threads / lanes];
    const std::span waves(all_waves, (threads_ + lanes - 1) / lanes);
    fill_poison(lds_.data(), lds_bytes_);
    for (size_t number = 0; number < waves.size(); ++number)
      start(waves[number], block, number);
    u64 instructions = 0;
    for (size_t ended = 0; ended < waves.size();) {
      size_t waiting = ended = 0;
      for (Wave &wave : waves) {
        if (wave.state == Wave::yielded)
          instructions += take_turn(wave);
        ended += wave.state == Wave::ended;
        waiting += wave.state == Wave::at_barrier;
      }
      if (ended + waiting == waves.size())
        for (Wave &wave : waves)
          if (wave.state == Wave::at_barrier)
            wave.state = Wave::yielded;
    }
    return instructions;
  }

private:
  static u64 take_turn(Wave &wave) {
    u64 instructions = 0;
    wave.branches_left = branches_per_turn;
    for (wave.state = Wave::running; wave.state == Wave::running; ++instructions) {
      Instruction &in = *wave.pc;
      wave.pc = in.next;
      in.run(wave, in);
    }
    return instructions;
  }

  static Packets &packets() {
    static auto &instance = *reinterpret_cast<Packets *>(allocate(sizeof(Packets), Use::internal));
    return instance;
  }

  void write_packets() const {
    auto &packet = packets().dispatch;
    packet = {
        0, 3, {}, 0, {}, scratch_bytes_, lds_bytes_, u64(&descriptor_), u64(packets().arguments),
        {}};
    for (int axis = 0; axis < 3; ++axis) {
      packet.threads[axis] = shape_.threads[axis];
      packet.grid[axis] = shape_.blocks[axis] * shape_.threads[axis];
    }
    packets().queue[16] = shared_aperture >> 32;
    packets().queue[17] = private_aperture >> 32;
  }

  // Offsets, remainders and the buffers for printf and malloc are all zero.
  u64 hidden_argument(const std::string &kind) const {
    if (kind.starts_with("hidden_block_count_"))
      return shape_.blocks[kind.back() - 'x'];
    if (kind.starts_with("hidden_group_size_"))
      return shape_.threads[kind.back() - 'x'];
    if (kind == "hidden_grid_dims")
      return 3;
    if (kind == "hidden_dynamic_lds_size")
      return shape_.dynamic_lds_bytes;
    if (kind == "hidden_shared_base")
      return shared_aperture >> 32;
    if (kind == "hidden_private_base")
      return private_aperture >> 32;
    if (kind == "hidden_queue_ptr")
      return u64(packets().queue);
    return 0;
  }

  void write_arguments(Arguments given) const {
    if (std::max<size_t>(kernel_.argument_bytes, given.bytes) > sizeof packets().arguments)
      stop("%s has too many arguments", demangled(kernel_.name).c_str());
    fill_poison(packets().arguments, kernel_.argument_bytes);
    std::copy_n(static_cast<const char *>(given.all), given.bytes, packets().arguments);
    for (const Argument &argument : kernel_.arguments) {
      char *const to = packets().arguments + argument.offset;
      if (argument.kind.starts_with("hidden_")) {
        const u64 value = hidden_argument(argument.kind);
        std::memcpy(to, &value, std::min<size_t>(argument.size, sizeof value));
      } else if (given.each != nullptr) {
        std::memcpy(to, *given.each++, argument.size);
      }
    }
  }

  // The descriptor's properties say which of these the kernel wants, in this order.
  void choose_user_registers() {
    const auto pair = [](const void *pointer) {
      return std::vector{u32(u64(pointer)), u32(u64(pointer) >> 32)};
    };
    const std::vector<u32> offers[] = {{0, 0, ~0u, scratch_descriptor_flags},
                                       pair(&packets().dispatch),
                                       pair(packets().queue),
                                       pair(packets().arguments),
                                       {0, 0}, // the dispatch's number
                                       {0, 0}, // flat scratch
                                       {scratch_bytes_}};
    for (size_t bit = 0; bit < std::size(offers); ++bit)
      if (descriptor_.properties >> bit & 1)
        user_.insert(user_.end(), offers[bit].begin(), offers[bit].end());
    user_.resize(field(descriptor_.resources2, 1, 5),
                 poison); // preloaded arguments load themselves
  }

  void start(Wave &wave, const std::array<u32, 3> &block, u32 number) {
    const u32 vgprs = 4 * (field(descriptor_.resources3, 0, 6) + 1);
    const u32 registers = 8 * (field(descriptor_.resources1, 0, 6) + 1);
    fill_poison(wave.v, vgprs * sizeof wave.v[0]);
    fill_poison(wave.v[first_agpr], (registers - vgprs) * sizeof wave.v[0]);
    fill_poison(wave.s, sizeof wave.s);
    wave.scc() = 0;

    u32 *s = std::copy(user_.begin(), user_.end(), wave.s);
    for (int axis = 0; axis < 3; ++axis) {
      wave.block[axis] = block[axis];
      if (field(descriptor_.resources2, 7 + axis, 1))
        *s++ = block[axis];
    }
    if (field(descriptor_.resources2, 10, 1))
      stop("%s asks for the work-group information register", demangled(kernel_.name).c_str());
    if (field(descriptor_.resources2, 0, 1) && descriptor_.properties & 1)
      *s++ = 0; // the wave's offset into scratch

    // The three thread numbers share v0, with ten bits each.
    const u32 first = number * lanes, count = std::min<u32>(lanes, threads_ - first);
    const u32 nx = shape_.threads[0], ny = shape_.threads[1];
    for (u32 lane = 0, x = first % nx, y = first / nx % ny, z = first / nx / ny; lane < count;
         ++lane) {
      wave.v[0][lane] = x | y << 10 | z << 20;
      if (++x == nx && (x = 0, ++y == ny))
        y = 0, ++z;
    }
    wave.set_exec(all_lanes >> (lanes - count));

    wave.lds = reinterpret_cast<char *>(lds_.data());
    wave.lds_bytes = lds_bytes_;
    wave.scratch = scratch_.get() + size_t{first} * scratch_bytes_;
    wave.scratch_bytes = scratch_bytes_;
    fill_poison(wave.scratch, size_t{lanes} * scratch_bytes_);
    wave.kernel = &kernel_.name;
    wave.number = number;
    wave.pc = entry_;
    wave.state = Wave::yielded;
  }

  const Kernel &kernel_;
  const Descriptor &descriptor_;
  const Shape shape_;
  const u32 threads_ = shape_.threads[0] * shape_.threads[1] * shape_.threads[2];
  const u32 lds_bytes_ = descriptor_.lds_bytes + shape_.dynamic_lds_bytes;
  const u32 scratch_bytes_ = (descriptor_.scratch_bytes + 15) / 16 * 16 +
                             (field(descriptor_.properties, 11, 1) ? dynamic_stack_bytes : 0);
  Instruction *const entry_ = instruction_at(u64(&descriptor_) + descriptor_.entry_offset);
  std::vector<u64> lds_ = std::vector<u64>(lds_bytes_ / 8 + 1);
  std::unique_ptr<char[]> scratch_{new char[size_t{threads_ + lanes} * scratch_bytes_]};
  std::vector<u32> user_;
};

} // namespace

void dispatch(const Kernel &kernel, const Shape &shape, Arguments arguments) {
  const auto &[blocks, threads, lds_bytes] = shape;
  if (settings().trace)
    std::fprintf(stderr, "amd-simulator: %s <<<(%u, %u, %u), (%u, %u, %u), %u>>>",
                 demangled(kernel.name).c_str(), blocks[0], blocks[1], blocks[2], threads[0],
                 threads[1], threads[2], lds_bytes);
  Launch launch(kernel, shape, arguments);
  u64 instructions = 0;
  for (u32 z = 0; z < blocks[2]; ++z)
    for (u32 y = 0; y < blocks[1]; ++y)
      for (u32 x = 0; x < blocks[0]; ++x)
        instructions += launch.run_block({x, y, z});
  if (settings().trace)
    std::fprintf(stderr, " ran %lu instructions\n", instructions);
}

} // namespace sim
