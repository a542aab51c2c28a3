// SPDX-License-Identifier: GPL-3.0-or-later
// Turns machine code into Instructions, by parsing what LLVM's disassembler prints.
#include <algorithm>
#include <cstdio>
#include <dlfcn.h>
#include <map>
#include <set>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "machine.hpp"

namespace sim {
namespace {

using Text = std::string_view;

// LLVM is loaded only by processes that run a kernel, and its C interface needs no headers.
class Disassembler {
public:
  Disassembler() {
    for (const char *step : {"TargetInfo", "TargetMC", "Disassembler"})
      function<void()>(std::string("LLVMInitializeAMDGPU") + step)();
    context_ = function<void *(const char *, const char *, void *, int, void *, void *)>(
        "LLVMCreateDisasmCPU")("amdgcn-amd-amdhsa", settings().arch.c_str(), nullptr, 0, nullptr,
                               nullptr);
  }

  // The instruction's length in bytes, or 0 if it is none.
  size_t read(u64 address, std::string *text) {
    char line[256] = "";
    const size_t length = read_(context_, address, 12, address, line, sizeof line);
    *text = line + std::strspn(line, " \t");
    return length;
  }

private:
  template <typename Signature>
  Signature *function(const std::string &name) {
    void *found = library_ != nullptr ? dlsym(library_, name.c_str()) : nullptr;
    if (found == nullptr)
      stop("cannot use %s: %s", AMDSIM_LLVM, dlerror());
    return reinterpret_cast<Signature *>(found);
  }

  using Read = size_t(void *, u64, u64, u64, char *, size_t);
  void *library_ = dlopen(AMDSIM_LLVM, RTLD_LAZY | RTLD_LOCAL);
  Read *read_ = function<Read>("LLVMDisasmInstruction");
  void *context_;
};

struct Opcode {
  Handler run;
  int traits;
};

std::unordered_map<std::string, Opcode> &opcodes() {
  static auto &instance = *new std::unordered_map<std::string, Opcode>;
  return instance;
}

const Opcode *find_opcode(const std::string &name) {
  if (opcodes().empty()) {
    define_scalar_ops();
    define_integer_ops();
    define_float_ops();
    define_cross_lane_ops();
    define_memory_ops();
  }
  const auto found = opcodes().find(name);
  return found == opcodes().end() ? nullptr : &found->second;
}

// Removes the prefix and the suffix if both are there.
bool strip(Text &text, Text prefix, Text suffix = "") {
  if (text.size() < prefix.size() + suffix.size() || !text.starts_with(prefix) ||
      !text.ends_with(suffix))
    return false;
  text = text.substr(prefix.size(), text.size() - prefix.size() - suffix.size());
  return true;
}

bool is_number(Text text) {
  strip(text, "-");
  return !text.empty() && std::isdigit(text[0]);
}

i64 number(Text text) {
  return i64(std::strtoull(std::string(text).c_str(), nullptr, 0));
}

// Splits at blanks and commas outside brackets.
std::vector<Text> split(Text text) {
  std::vector<Text> words;
  size_t start = 0;
  int depth = 0;
  for (size_t at = 0; at <= text.size(); ++at) {
    const char c = at < text.size() ? text[at] : ' ';
    depth += (c == '(' || c == '[') - (c == ')' || c == ']');
    if (depth == 0 && (c == ' ' || c == ',')) {
      if (at > start)
        words.push_back(text.substr(start, at - start));
      start = at + 1;
    }
  }
  return words;
}

// "[1,0,1]", with `width` bits for each entry and the first entry lowest.
u32 packed_list(Text text, int width) {
  strip(text, "[", "]");
  u32 result = 0, shift = 0;
  for (Text entry : split(text))
    result |= number(entry) << shift, shift += width;
  return result;
}

void set_constant(Operand &op, u32 word, u64 wide) {
  op.kind = Operand::constant;
  op.word = word;
  op.wide = wide;
}

bool parse_register(Text text, Operand &op) {
  static const auto &named =
      *new std::map<Text, std::pair<int, int>>{{"vcc", {vcc, 2}},
                                               {"vcc_lo", {vcc, 1}},
                                               {"vcc_hi", {vcc + 1, 1}},
                                               {"exec", {exec_lo, 2}},
                                               {"exec_lo", {exec_lo, 1}},
                                               {"exec_hi", {exec_lo + 1, 1}},
                                               {"flat_scratch", {flat_scratch, 2}},
                                               {"flat_scratch_lo", {flat_scratch, 1}},
                                               {"flat_scratch_hi", {flat_scratch + 1, 1}},
                                               {"m0", {m0, 1}},
                                               {"src_scc", {scc_bit, 1}}};
  if (const auto found = named.find(text); found != named.end()) {
    op.kind = Operand::scalar;
    std::tie(op.index, op.count) = found->second;
    return true;
  }
  const char file = text[0];
  text.remove_prefix(1);
  const bool is_range = strip(text, "[", "]");
  if (Text("sva").find(file) == Text::npos || !is_number(text))
    return false;
  op.kind = file == 's' ? Operand::scalar : Operand::vector;
  op.index = number(text) + (file == 'a' ? first_agpr : 0);
  op.count = is_range ? number(text.substr(text.find(':') + 1)) - number(text) + 1 : 1;
  return true;
}

bool parse_operand(Text text, Operand &op) {
  op.neg = !is_number(text) && (strip(text, "-") || strip(text, "neg(", ")"));
  op.abs = strip(text, "|", "|");
  op.sext = strip(text, "sext(", ")");
  op.modified = op.neg || op.abs;
  strip(text, "lit(", ")");
  if (text.starts_with("0x") && u64(number(text)) >> 32 == 0) {
    set_constant(op, number(text), number(text));
    op.kind = Operand::literal;
  } else if (is_number(text) && text.find('.') != Text::npos) {
    const double value = text.starts_with("0.159") ? std::bit_cast<double>(0x3fc45f306dc9c882)
                         : text.ends_with("0.5")   ? (text[0] == '-' ? -0.5 : 0.5)
                                                   : double(number(text));
    set_constant(op, std::bit_cast<u32>(float(value)), std::bit_cast<u64>(value));
  } else if (is_number(text)) {
    set_constant(op, number(text), number(text));
  } else if (text == "src_shared_base" || text == "src_private_base") {
    set_constant(op, 0, text == "src_shared_base" ? shared_aperture : private_aperture);
  } else if (strip(text, "hwreg(HW_REG_SH_MEM_BASES,", ")")) { // the one that s_getreg_b32 may read
    const u64 bases = shared_aperture >> 32 | private_aperture >> 48;
    const std::vector<Text> field = split(text);
    set_constant(op, bases >> number(field[0]) & ((u64{1} << number(field[1])) - 1), 0);
  } else if (strip(text, "gpr_idx(", ")")) {
    u32 mode = 0;
    for (Text part : split(text))
      mode |= part == "DST" ? 1 : 2 << number(part.substr(3)); // a bit for each operand
    set_constant(op, mode, 0);
  } else {
    return text == "off" || parse_register(text, op);
  }
  return true;
}

// The lane that `lane` reads under a DPP control: -1 for none, and -2 if `key` is no control.
int dpp_source(Text key, Text value, int lane) {
  const int n = number(value), row = lane & ~15, column = lane & 15;
  if (key == "quad_perm")
    return (lane & ~3) + (packed_list(value, 2) >> 2 * (lane & 3) & 3);
  if (key == "row_shl")
    return column + n < 16 ? lane + n : -1;
  if (key == "row_shr")
    return column >= n ? lane - n : -1;
  if (key == "row_ror")
    return row + ((column - n) & 15);
  if (key == "wave_shl")
    return lane < 63 ? lane + 1 : -1;
  if (key == "wave_shr")
    return lane - 1;
  if (key == "wave_rol")
    return (lane + 1) & 63;
  if (key == "wave_ror")
    return (lane - 1) & 63;
  if (key == "row_mirror")
    return lane ^ 15;
  if (key == "row_half_mirror")
    return lane ^ 7;
  if (key == "row_bcast")
    return n == 15 ? row - 1 : lane >= 32 ? 31 : -1;
  if (key == "row_newbcast")
    return row + n;
  return -2;
}

bool parse_dpp(Text key, Text value, Dpp &dpp) {
  for (int lane = 0; lane < lanes; ++lane) {
    if (key == "row_mask" || key == "bank_mask") {
      const int bit = key == "row_mask" ? lane / 16 : lane / 4 % 4;
      dpp.enabled &= ~(u64(~number(value) >> bit & 1) << lane);
    } else if (key == "bound_ctrl") {
      dpp.zero_if_missing = true;
    } else if ((dpp.source[lane] = dpp_source(key, value, lane)) == -2) {
      return false;
    }
  }
  return true;
}

void select_part(Operand &op, Text part) {
  if (part == "DWORD")
    return;
  op.bits = part.starts_with("BYTE") ? 8 : 16;
  op.shift = op.bits * (part.back() - '0');
  op.modified = true;
}

// Where the sources start: after the result, and after the carry if there is one.
int first_source(const std::string &name) {
  return name.find("_co_") != name.npos ? 2 : 1;
}

// A swizzle's pattern, back in the bits that the hardware reads.
i32 swizzle_bits(u64 address) {
  return peek<u16>(reinterpret_cast<const void *>(address));
}

bool parse_modifier(Text word, const std::string &name, int traits, Instruction &in) {
  // Cache policies, and "offen", which the operands already show.
  static const auto &idle = *new std::set<Text>{"glc", "slc", "scc", "sc0", "sc1", "nt", "offen"};
  const Text key = word.substr(0, word.find(':'));
  const Text value = word.substr(std::min(word.size(), key.size() + 1));
  if (key == "offset" && value.starts_with("swizzle"))
    in.offset = swizzle_bits(in.address);
  else if (key == "offset" || key == "offset0")
    in.offset = number(value);
  else if (key == "offset1")
    in.offset1 = number(value);
  else if (key == "clamp")
    in.clamp = true;
  else if (key == "mul" && traits & real_result)
    in.scale = number(value);
  else if (key == "div" && traits & real_result)
    in.scale = 1.0f / number(value);
  else if (key == "op_sel" && traits & packed)
    in.op_sel = packed_list(value, 1);
  else if (key == "op_sel_hi" && traits & packed)
    in.op_sel_hi = packed_list(value, 1);
  else if (key == "neg_lo" && traits & packed)
    in.neg_lo = packed_list(value, 1);
  else if (key == "neg_hi" && traits & packed)
    in.neg_hi = packed_list(value, 1);
  else if (key == "dst_sel")
    select_part(in.op[0], value);
  else if (key == "src0_sel")
    select_part(in.op[first_source(name)], value);
  else if (key == "src1_sel")
    select_part(in.op[first_source(name) + 1], value);
  else if (word == "dst_unused:UNUSED_PRESERVE")
    in.keep_rest = true;
  else if (word == "dst_unused:UNUSED_SEXT")
    in.op[0].sext = true;
  else if (word == "dst_unused:UNUSED_PAD" || idle.contains(word))
    return true;
  else
    return in.dpp && parse_dpp(key, value, *in.dpp);
  return true;
}

// Fills in the instruction from its text. Returns what is wrong, if anything.
std::string parse(Instruction &in) {
  const std::vector<Text> words = split(in.text);
  Text stem = words[0];
  if (strip(stem, "", "_dpp"))
    in.dpp = std::make_unique<Dpp>();
  strip(stem, "", "_e32") || strip(stem, "", "_e64") || strip(stem, "", "_sdwa");
  std::string name(stem);
  const Opcode *opcode = find_opcode(name);
  if (opcode != nullptr && !(opcode->traits & real_result) && std::ranges::count(words, "clamp"))
    opcode = find_opcode(name += " clamp");
  if (opcode == nullptr)
    return "unknown opcode " + name;

  in.run = opcode->run;
  if (opcode->traits & no_operands)
    return "";
  if (opcode->traits & branches) {
    const i16 distance = peek<i16>(reinterpret_cast<const void *>(in.address));
    in.target = instruction_at(in.next->address + 4 * distance);
    return "";
  }
  for (size_t i = 1; i < words.size(); ++i) {
    Operand op;
    if (in.count < std::size(in.op) && parse_operand(words[i], op))
      in.op[in.count++] = op;
    else if (!parse_modifier(words[i], name, opcode->traits, in))
      return "unknown operand or modifier " + std::string(words[i]);
  }
  if (opcode->traits & accumulates)
    in.op[in.count++] = in.op[0];
  if (in.dpp) {
    Operand &source = in.op[first_source(name)];
    in.dpp->moved = source;
    source.index = spare_vgpr;
    in.dpp->run = std::exchange(in.run, run_with_dpp);
  }
  return "";
}

void decode_and_run(Wave &wave, Instruction &in) {
  static Disassembler disassembler;
  if (!allocation_near(in.address).holds(in.address, 4))
    fault(wave, in, "a jump out of the code");
  const size_t length = disassembler.read(in.address, &in.text);
  if (length == 0)
    fault(wave, in, "bytes that LLVM cannot decode");
  in.next = instruction_at(in.address + length);
  if (const std::string problem = parse(in); !problem.empty())
    fault(wave, in, problem);
  wave.pc = &in;
}

} // namespace

void define(const std::string &name, Handler run, int traits) {
  if (!opcodes().insert({name, {run, traits}}).second)
    stop("opcode %s is defined twice", name.c_str());
}

Instruction *instruction_at(u64 address) {
  static auto &known = *new std::unordered_map<u64, Instruction>;
  Instruction &in = known[address];
  if (in.run == nullptr) {
    in.run = decode_and_run;
    in.address = address;
  }
  return &in;
}

void fault(const Wave &wave, const Instruction &in, const std::string &what) {
  stop(
      "%s\n  at    %s (address %#lx of its code object)\n  in    %s\n  block (%u, %u, %u), wave %u",
      what.c_str(), in.text.c_str(), in.address - allocation_near(in.address).begin,
      demangled(*wave.kernel).c_str(), wave.block[0], wave.block[1], wave.block[2], wave.number);
}

} // namespace sim
