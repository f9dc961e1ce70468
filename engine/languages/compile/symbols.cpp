// See elf(5).
#include "languages/compile/symbols.hpp"

#include "support/bytes.hpp"

#include <elf.h>

#include <algorithm>
#include <fstream>
#include <vector>

namespace bullpen::languages {
namespace {

/// For each table, and for all the names together, since many symbols may share one long name.
constexpr std::size_t max_table_bytes = std::size_t{32} << 20;

template <class Item>
std::vector<Item> read_table(std::ifstream& file, std::uint64_t offset, std::uint64_t bytes) {
    std::vector<Item> items(bytes <= max_table_bytes ? bytes / sizeof(Item) : 0);
    file.seekg(std::streamoff(offset));
    file.read(reinterpret_cast<char*>(items.data()), std::streamsize(items.size() * sizeof(Item)));
    return file ? items : std::vector<Item>{};
}

void add_symbols(const std::vector<Elf64_Sym>& table, std::vector<char> names, Symbols& symbols) {
    names.push_back('\0');
    std::size_t bytes = 0;
    for (const Elf64_Sym& symbol : table) {
        const int binding = ELF64_ST_BIND(symbol.st_info);
        if (binding == STB_LOCAL || symbol.st_name >= names.size() || bytes > max_table_bytes) {
            continue;
        }
        std::set<std::string>& kind = symbol.st_shndx == SHN_UNDEF ? symbols.used
                                      : binding == STB_GLOBAL      ? symbols.defined
                                                                   : symbols.weak;
        bytes += kind.emplace(&names[symbol.st_name]).first->size();
    }
}

struct ElfLayout {
    Elf64_Half type = ET_NONE;
    std::vector<Elf64_Phdr> segments{}; ///< as many as lie within the bytes that were read
};

ElfLayout layout_of(std::string_view start) {
    if (!start.starts_with(ELFMAG) || start.size() < sizeof(Elf64_Ehdr)) {
        return {};
    }
    const auto header = ByteReader(start).take<Elf64_Ehdr>();
    const std::string_view table =
        start.substr(std::min<std::size_t>(header.e_phoff, start.size()));
    ElfLayout layout{.type = header.e_type};
    layout.segments.resize(
        std::min<std::size_t>(header.e_phnum, table.size() / sizeof(Elf64_Phdr)));
    ByteReader reader(table);
    std::ranges::generate(layout.segments, [&] { return reader.take<Elf64_Phdr>(); });
    return layout;
}

} // namespace

Symbols symbols_of(const fs::path& object) {
    std::ifstream file(object, std::ios::binary);
    Symbols symbols;
    for (const Elf64_Ehdr& header : read_table<Elf64_Ehdr>(file, 0, sizeof(Elf64_Ehdr))) {
        const auto sections =
            read_table<Elf64_Shdr>(file, header.e_shoff, header.e_shnum * sizeof(Elf64_Shdr));
        for (const Elf64_Shdr& section : sections) {
            if (section.sh_type == SHT_SYMTAB && section.sh_link < sections.size()) {
                const Elf64_Shdr& names = sections[section.sh_link];
                const auto table = read_table<Elf64_Sym>(file, section.sh_offset, section.sh_size);
                add_symbols(table, read_table<char>(file, names.sh_offset, names.sh_size), symbols);
                return symbols;
            }
        }
    }
    return symbols;
}

bool is_elf_program(std::string_view start) {
    // Most programs have the type of a library, but only they name a dynamic loader.
    const auto [type, segments] = layout_of(start);
    return type == ET_EXEC ||
           std::ranges::count(segments, Elf64_Word{PT_INTERP}, &Elf64_Phdr::p_type) > 0;
}

std::uint64_t largest_segment(std::string_view start) {
    std::uint64_t largest = 0;
    for (const Elf64_Phdr& segment : layout_of(start).segments) {
        largest = std::max<std::uint64_t>(largest, segment.p_type == PT_LOAD ? segment.p_memsz : 0);
    }
    return largest;
}

} // namespace bullpen::languages
