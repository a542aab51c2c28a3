// SPDX-License-Identifier: GPL-3.0-or-later
// Runs a grid: its blocks one after another, and their threads on fibers, both in shuffled order.
//
// A thread runs until it ends or must wait. Only then does another fiber start, so a kernel with
// no barriers runs on one. Threads released by a shuffle go first, so that each group races as far
// ahead of the others as the barriers allow.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <hip/hip_runtime.h>
#include <numeric>
#include <sys/mman.h>
#include <ucontext.h>
#include <unordered_map>
#include <vector>

#include "shared.hpp"

const int warpSize = static_cast<int>(emulator::setting("GLA_EMULATOR_LANES", 32));

namespace emulator {
namespace {

constexpr unsigned max_threads = 1024;
constexpr unsigned group_size = 32;
constexpr size_t max_shared_bytes = size_t{64} * 1024;
constexpr size_t stack_bytes = size_t{256} * 1024;

struct Fiber {
  void *registers[5]; // for __builtin_setjmp, which unlike swapcontext makes no system call
};

// Where threads wait for each other. Those that have ended are no longer expected.
struct Meeting {
  std::vector<Fiber *> waiting;
  unsigned expected = 0;
  unsigned round = 0;
};

struct Offer {
  int value;
  unsigned round;
};

const std::function<void()> *thread_body;
std::vector<unsigned> unstarted;
std::vector<Fiber *> ready, spare;
Fiber launcher;
Fiber *running = &launcher;

// Alternate rounds use alternate slots: a quick thread cannot overwrite what a slow one must read.
Meeting whole_block, groups[max_threads / group_size];
int votes[2];
Offer offers[2][max_threads];

const int64_t skipped_barrier = setting("GLA_EMULATOR_SKIP_BARRIER", 0);
int64_t barriers_reached[max_threads];

std::unordered_map<const void *, Footprint> footprints;
alignas(16) char dynamic_bytes[max_shared_bytes];
uint64_t random_state = setting("GLA_EMULATOR_SEED", 1);

template <typename T>
void shuffle(std::vector<T> &items) {
  for (uint64_t count = items.size(); count > 1; --count) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    std::swap(items[count - 1], items[(random_state >> 32) * count >> 32]);
  }
}

template <typename T>
T pop(std::vector<T> &items) {
  const T last = items.back();
  items.pop_back();
  return last;
}

void release_if_complete(Meeting &meeting) {
  if (meeting.waiting.empty() || meeting.waiting.size() < meeting.expected)
    return;
  shuffle(meeting.waiting);
  ready.insert(ready.end(), meeting.waiting.begin(), meeting.waiting.end());
  meeting.waiting.clear();
  ++meeting.round;
}

void run_threads();

void start_fiber() {
  void *stack =
      mmap(nullptr, stack_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (stack == MAP_FAILED || mprotect(stack, 1, PROT_NONE) != 0)
    stop("there is no memory for a stack");
  static size_t stagger = 0; // or the tops of all stacks would compete for the same cache sets
  stagger = (stagger + 832) % 65536;
  static ucontext_t context;
  getcontext(&context);
  context.uc_stack.ss_sp = stack;
  context.uc_stack.ss_size = stack_bytes - stagger;
  makecontext(&context, run_threads, 0);
  running = new Fiber;
  setcontext(&context);
}

[[gnu::noinline]] void resume_another() {
  if (!ready.empty())
    running = pop(ready);
  else if (unstarted.empty())
    running = &launcher;
  else if (!spare.empty())
    running = pop(spare);
  else
    start_fiber();
  __builtin_longjmp(running->registers, 1);
}

[[gnu::noinline]] void suspend() {
  if (__builtin_setjmp(running->registers) == 0)
    resume_another();
}

void meet(Meeting &meeting) {
  const dim3 self = threadIdx;
  meeting.waiting.push_back(running);
  release_if_complete(meeting);
  suspend();
  threadIdx = self;
}

void run_threads() {
  for (;;) {
    while (ready.empty() && !unstarted.empty()) {
      threadIdx = pop(unstarted);
      barriers_reached[threadIdx.x] = 0;
      (*thread_body)();
      for (Meeting *meeting : {&whole_block, &groups[threadIdx.x / group_size]}) {
        --meeting->expected;
        release_if_complete(*meeting);
      }
    }
    spare.push_back(running);
    suspend();
  }
}

void run_block() {
  unstarted.resize(blockDim.x);
  std::iota(unstarted.begin(), unstarted.end(), 0);
  shuffle(unstarted);
  whole_block.expected = blockDim.x;
  for (unsigned first = 0; first < blockDim.x; first += group_size) {
    groups[first / group_size].expected = std::min(group_size, blockDim.x - first);
    ++groups[first / group_size].round; // so values shuffled by earlier blocks are invalid
  }
  suspend();
  if (whole_block.expected != 0)
    stop("some threads wait at a barrier while others of their group wait at a shuffle");
}

} // namespace

void stop(const char *fault) {
  (void)std::fprintf(stderr, "emulator: in block %u, %s\n", blockIdx.x, fault);
  std::abort();
}

void run_grid(const void *kernel, unsigned blocks, unsigned threads, size_t shared_bytes,
              const std::function<void()> &thread) {
  if (blocks == 0 || threads == 0 || threads > max_threads || shared_bytes > max_shared_bytes ||
      uint64_t{blocks} * threads > UINT32_MAX) {
    fail(hipErrorInvalidConfiguration);
    return;
  }
  if (!load(kernel)) {
    fail(hipErrorOutOfMemory);
    return;
  }
  gridDim = blocks;
  blockDim = threads;
  thread_body = &thread;
  std::vector<unsigned> order(blocks);
  std::iota(order.begin(), order.end(), 0);
  shuffle(order);
  Footprint &footprint = footprints[kernel];
  mark_idle(dynamic_bytes, max_shared_bytes);
  for (const unsigned block : order) {
    blockIdx = block;
    mark_in_use(dynamic_bytes, static_cast<int64_t>(shared_bytes));
    run_block();
    footprint.poison();
  }
}

void *dynamic_shared() { return dynamic_bytes; }

int barrier(bool vote) {
  if (++barriers_reached[threadIdx.x] == skipped_barrier)
    return static_cast<int>(vote);
  int &count = votes[whole_block.round % 2];
  count = (whole_block.waiting.empty() ? 0 : count) + static_cast<int>(vote);
  meet(whole_block);
  return count;
}

// The source is found as in a wavefront of warpSize lanes, but only a group is sure to be there.
int exchange(int value, int source, int width) {
  const unsigned self = threadIdx.x;
  const unsigned from = (self & ~(width - 1)) + (source & (width - 1));
  if (width > static_cast<int>(group_size) || (width & (width - 1)) != 0)
    stop("a shuffle's width is not a power of two within the group");
  Meeting &group = groups[self / group_size];
  const unsigned round = group.round;
  offers[round % 2][self] = {value, round};
  meet(group);
  const Offer &offer = offers[round % 2][from];
  return offer.round == round ? offer.value : -1;
}

} // namespace emulator
