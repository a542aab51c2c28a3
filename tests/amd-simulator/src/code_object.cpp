// SPDX-License-Identifier: GPL-3.0-or-later
#include "code_object.hpp"

#include <algorithm>
#include <dlfcn.h>
#include <elf.h>
#include <string_view>

#include "memory.hpp"

namespace sim {
namespace {

using Text = std::string_view;

// A MessagePack value. A map's keys and values alternate in `items`.
struct Node {
  u64 number = 0;
  Text text;
  std::vector<Node> items;

  const Node &operator[](Text key) const {
    static const Node &absent = *new Node;
    for (size_t i = 0; i + 1 < items.size(); i += 2)
      if (items[i].text == key)
        return items[i + 1];
    return absent;
  }
};

Node unpack(const char *&at) {
  const auto big_endian = [&](int bytes) {
    u64 value = 0;
    while (bytes-- > 0)
      value = value << 8 | u8(*at++);
    return value;
  };
  const u8 tag = *at++;
  Node node;
  size_t items = 0, characters = 0;
  if (tag < 0x80 || tag >= 0xe0)
    node.number = i8(tag);
  else if (tag < 0x90)
    items = 2 * (tag & 15);
  else if (tag < 0xa0)
    items = tag & 15;
  else if (tag < 0xc0)
    characters = tag & 31;
  else if (tag <= 0xc3)
    node.number = tag == 0xc3;
  else if (tag >= 0xcc && tag <= 0xd3)
    node.number = big_endian(1 << (tag & 3));
  else if (tag >= 0xd9 && tag <= 0xdb)
    characters = big_endian(1 << (tag - 0xd9));
  else if (tag >= 0xdc)
    items = big_endian(2 << (tag & 1)) * (tag >= 0xde ? 2 : 1);
  else
    stop("unknown tag %#x in a code object's metadata", tag);
  node.text = Text(at, characters);
  at += characters;
  while (items-- > 0)
    node.items.push_back(unpack(at));
  return node;
}

void add_kernels(const Node &metadata, CodeObject &object) {
  for (const Node &entry : metadata["amdhsa.kernels"].items) {
    Kernel &kernel = object.kernels[std::string(entry[".name"].text)];
    kernel.name = entry[".name"].text;
    kernel.descriptor = reinterpret_cast<const Descriptor *>(
        object.symbols.at(std::string(entry[".symbol"].text)).address);
    kernel.argument_bytes = entry[".kernarg_segment_size"].number;
    kernel.max_threads = entry[".max_flat_workgroup_size"].number;
    kernel.registers = entry[".vgpr_count"].number;
    for (const Node &argument : entry[".args"].items)
      kernel.arguments.push_back({std::string(argument[".value_kind"].text),
                                  u32(argument[".offset"].number), u32(argument[".size"].number)});
  }
}

// An array within the file, which a bundle need not have aligned.
template <typename T>
std::vector<T> table(const char *file, u64 offset, u64 bytes) {
  std::vector<T> entries(bytes / sizeof(T));
  std::memcpy(entries.data(), file + offset, bytes);
  return entries;
}

template <typename T>
std::vector<T> contents(const char *file, const Elf64_Shdr &section) {
  return table<T>(file, section.sh_offset, section.sh_size);
}

char *load_segments(const char *file, const Elf64_Ehdr &header) {
  auto segments = table<Elf64_Phdr>(file, header.e_phoff, header.e_phnum * sizeof(Elf64_Phdr));
  std::erase_if(segments, [](const Elf64_Phdr &segment) { return segment.p_type != PT_LOAD; });
  char *const image = allocate(segments.back().p_vaddr + segments.back().p_memsz, Use::internal);
  for (const Elf64_Phdr &segment : segments) {
    std::memset(image + segment.p_vaddr, 0, segment.p_memsz);
    std::memcpy(image + segment.p_vaddr, file + segment.p_offset, segment.p_filesz);
  }
  return image;
}

void relocate(char *image, const std::vector<Elf64_Rela> &entries,
              const std::vector<Elf64_Sym> &symbols) {
  constexpr u32 absolute64 = 3, relative64 = 13;
  for (const Elf64_Rela &entry : entries) {
    const u32 type = ELF64_R_TYPE(entry.r_info);
    if (type != absolute64 && type != relative64)
      stop("unknown relocation type %u", type);
    const u64 symbol = type == absolute64 ? symbols[ELF64_R_SYM(entry.r_info)].st_value : 0;
    poke(image + entry.r_offset, image + symbol + entry.r_addend);
  }
}

void read_notes(const char *at, const char *end, CodeObject &object) {
  constexpr u32 metadata = 32;
  while (at < end) {
    const auto note = peek<Elf64_Nhdr>(at);
    const char *body = at + sizeof note + (note.n_namesz + 3) / 4 * 4;
    at = body + (note.n_descsz + 3) / 4 * 4;
    if (note.n_type == metadata)
      add_kernels(unpack(body), object);
  }
}

CodeObject load_elf(const char *file) {
  const auto header = peek<Elf64_Ehdr>(file);
  const auto sections =
      table<Elf64_Shdr>(file, header.e_shoff, header.e_shnum * sizeof(Elf64_Shdr));
  char *const image = load_segments(file, header);
  CodeObject object;
  for (const Elf64_Shdr &section : sections) {
    if (section.sh_type == SHT_DYNSYM)
      for (const Elf64_Sym &symbol : contents<Elf64_Sym>(file, section))
        object.symbols[file + sections[section.sh_link].sh_offset + symbol.st_name] = {
            image + symbol.st_value, symbol.st_size};
    if (section.sh_type == SHT_RELA && section.sh_flags & SHF_ALLOC)
      relocate(image, contents<Elf64_Rela>(file, section),
               contents<Elf64_Sym>(file, sections[section.sh_link]));
  }
  for (const Elf64_Shdr &section : sections)
    if (section.sh_type == SHT_NOTE)
      read_notes(file + section.sh_offset, file + section.sh_offset + section.sh_size, object);
  return object;
}

// The header is "CCOB", a version, a method, two sizes (of 8 bytes from version 3 on) and a hash.
std::vector<char> decompress(const char *bundle) {
  const u16 version = peek<u16>(bundle + 4), method = peek<u16>(bundle + 6);
  if (version < 2 || version > 3 || method != 1)
    stop("unknown compressed bundle: version %u, method %u", version, method);
  const size_t width = version == 2 ? 4 : 8, header = 16 + 2 * width;
  const auto size = [&](const char *at) { return width == 4 ? peek<u32>(at) : peek<u64>(at); };
  static void *const zstd = dlopen("libzstd.so.1", RTLD_LAZY | RTLD_LOCAL);
  if (zstd == nullptr)
    stop("compressed code needs libzstd1: %s", dlerror());
  const auto run = reinterpret_cast<size_t (*)(void *, size_t, const void *, size_t)>(
      dlsym(zstd, "ZSTD_decompress"));
  std::vector<char> plain(size(bundle + 8 + width));
  if (run(plain.data(), plain.size(), bundle + header, size(bundle + 8) - header) != plain.size())
    stop("a compressed bundle is damaged");
  return plain;
}

// Targets look like hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-.
bool suits(Text target) {
  return target.substr(0, target.find(':')).ends_with("-" + settings().arch) &&
         target.find(":xnack+") == Text::npos && target.find(":sramecc-") == Text::npos;
}

} // namespace

CodeObject load_code(const char *bundle) {
  constexpr Text magic = "__CLANG_OFFLOAD_BUNDLE__";
  if (Text(bundle, SELFMAG) == ELFMAG)
    return load_elf(bundle);
  if (Text(bundle, 4) == "CCOB")
    return load_code(decompress(bundle).data());
  if (Text(bundle, magic.size()) != magic)
    stop("unknown format of offload bundle");
  const char *entry = bundle + magic.size() + 8;
  for (u64 left = peek<u64>(entry - 8); left > 0; --left) {
    const Text target(entry + 24, peek<u64>(entry + 16));
    if (suits(target))
      return load_elf(bundle + peek<u64>(entry));
    entry = target.end();
  }
  return {};
}

} // namespace sim
