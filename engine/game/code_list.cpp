#include "game/code_list.hpp"

#include "support/hash.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_map>

namespace bullpen::inline game {
namespace {

void sort_without_repeats(std::vector<Code>& codes) {
    if (!std::ranges::is_sorted(codes)) {
        std::ranges::sort(codes);
    }
    codes.erase(std::ranges::unique(codes).begin(), codes.end());
}

std::string fingerprint_of_list(const std::string& text) {
    constexpr std::size_t digits = 32;
    return hex(hash_fields({text})).substr(0, digits);
}

template <class Item> void put_items(std::string& bytes, const std::vector<Item>& items) {
    put_text(bytes, {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)});
}

template <class Item> std::vector<Item> take_items(ByteReader& reader) {
    const std::string_view bytes = reader.take_text();
    std::vector<Item> items(bytes.size() / sizeof(Item));
    bytes.copy(reinterpret_cast<char*>(items.data()), items.size() * sizeof(Item));
    return items;
}

std::string lines_of_codes(const CodeList& list, const auto& ids) {
    std::string text;
    for (const CodeId id : ids) {
        text += list.code(id).text();
        text += '\n';
    }
    return text;
}

} // namespace

CodeList::CodeList(std::vector<Code> secrets, std::vector<Code> more_guesses)
    : length_(int(secrets.front().size())) {
    sort_without_repeats(secrets);
    sort_without_repeats(more_guesses);
    std::vector<Code> all;
    std::ranges::set_union(secrets, more_guesses, std::back_inserter(all));
    std::unordered_map<int, SymbolIndex> indices;
    for (const Code& code : all) {
        for (const int symbol : code) {
            if (indices.try_emplace(symbol).second) {
                alphabet_.push_back(symbol);
            }
        }
    }
    if (alphabet_.size() > max_symbols) {
        throw std::length_error("the lists have more different symbols than the limit of " +
                                std::to_string(max_symbols));
    }
    std::ranges::sort(alphabet_);
    for (SymbolIndex index = 0; const int symbol : alphabet_) {
        indices[symbol] = index++;
    }
    rows_.reserve(all.size() * length_);
    for (CodeId id = 0; id < all.size(); ++id) {
        for (const int symbol : all[id]) {
            rows_.push_back(indices[symbol]);
        }
        if (secrets_.size() < secrets.size() && all[id] == secrets[secrets_.size()]) {
            secrets_.push_back(id);
        }
    }
    secrets_fingerprint_ = fingerprint_of_list(secrets_text());
    guesses_fingerprint_ = fingerprint_of_list(guesses_text());
}

CodeList::CodeList(ByteReader& reader)
    : length_(reader.take<int>()), alphabet_(take_items<int>(reader)),
      rows_(take_items<SymbolIndex>(reader)), secrets_(take_items<CodeId>(reader)),
      secrets_fingerprint_(reader.take_text()), guesses_fingerprint_(reader.take_text()) {}

void CodeList::put(std::string& bytes) const {
    support::put(bytes, length_);
    put_items(bytes, alphabet_);
    put_items(bytes, rows_);
    put_items(bytes, secrets_);
    put_text(bytes, secrets_fingerprint_);
    put_text(bytes, guesses_fingerprint_);
}

std::optional<CodeList::SymbolIndex> CodeList::index_of(int symbol) const {
    const auto found = std::ranges::lower_bound(alphabet_, symbol);
    return found != alphabet_.end() && *found == symbol
               ? std::optional(SymbolIndex(found - alphabet_.begin()))
               : std::nullopt;
}

Code CodeList::code(CodeId id) const {
    bullpen_code raw{.length = length_, .digits = {}};
    std::ranges::transform(row(id), raw.digits,
                           [&](SymbolIndex index) { return alphabet_[index]; });
    return Code(raw);
}

std::optional<CodeId> CodeList::find(const Code& code) const {
    if (code.raw().length != length_) {
        return std::nullopt;
    }
    const auto symbol_at = [&](SymbolIndex index) { return alphabet_[index]; };
    CodeId low = 0;
    for (auto high = CodeId(size()); high - low > 1;) {
        const CodeId middle = (low + high) / 2;
        (std::ranges::lexicographical_compare(code, row(middle), {}, {}, symbol_at) ? high : low) =
            middle;
    }
    return std::ranges::equal(code, row(low), {}, {}, symbol_at) ? std::optional(low)
                                                                 : std::nullopt;
}

std::string CodeList::secrets_text() const {
    return lines_of_codes(*this, secrets_);
}

std::string CodeList::guesses_text() const {
    return lines_of_codes(*this, std::views::iota(CodeId{0}, CodeId(size())));
}

} // namespace bullpen::inline game
