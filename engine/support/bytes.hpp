// Converts plain values to bytes and back, for messages to a worker and for stored matches.
#pragma once

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace bullpen::inline support {

/// Thrown when the data that we read doesn't follow its format.
class Malformed : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <class T>
    requires std::has_unique_object_representations_v<T>
void put(std::string& bytes, const T& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

inline void put_text(std::string& bytes, std::string_view text) {
    put(bytes, std::uint32_t(text.size()));
    bytes += text;
}

/// Throws Malformed if a read would go past the end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    bool empty() const { return rest_.empty(); }
    std::size_t size() const { return rest_.size(); }

    std::string_view take_bytes(std::size_t count) {
        if (count > rest_.size()) {
            throw Malformed("it is cut short");
        }
        const std::string_view bytes = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return bytes;
    }

    template <class T> T take() {
        T value;
        const std::string_view bytes = take_bytes(sizeof value);
        std::memcpy(&value, bytes.data(), bytes.size());
        return value;
    }

    std::string_view take_text() { return take_bytes(take<std::uint32_t>()); }

private:
    std::string_view rest_;
};

} // namespace bullpen::inline support
