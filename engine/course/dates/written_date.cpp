#include "course/dates/written_date.hpp"

#include "course/dates/date_words.hpp"
#include "course/submissions/person_name.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <set>

namespace bullpen::course {
namespace {

namespace chrono = std::chrono;

/// These words may stand in a date, and don't change its meaning.
const std::set<std::string>& filler_words() {
    static const std::set<std::string> words{"t",  "at", "of",  "the", "st", "nd", "rd",
                                             "th", "h",  "uhr", "年",  "月", "日"};
    return words;
}

/// A date's text, taken apart.
struct DateParts {
    std::optional<int> hour{};
    int minute = 0;
    int second = 0;
    std::optional<chrono::minutes> offset{};
    std::vector<std::string> numbers{};
    std::string words{};      ///< with a space before and after each
    std::string last_words{}; ///< the same, for only the words that end the text after its time
};

std::string spaced_words(const std::string& text, std::vector<std::string>& numbers) {
    static const RE2 number("([0-9]+)");
    std::string apart = fmt::to_string(fmt::join(plain_words(text), " "));
    RE2::GlobalReplace(&apart, number, R"( \1 )");
    std::string words = " ";
    for (const std::string& word : plain_words(apart)) {
        if (RE2::FullMatch(word, number)) {
            numbers.push_back(word);
        } else if (!filler_words().contains(word)) {
            words += word + ' ';
        }
    }
    return words;
}

DateParts parts_of_date(const std::string& text) {
    static const RE2 time(R"((?s)(|.*?\D)(\d\d?) ?[:h] ?(\d\d)(?::(\d\d)(?:[.,]\d+)?)?(.*))");
    static const RE2 zone(
        R"((\D*?)(?:(?:utc|gmt)? ?([+-])(\d\d?)(?::?([0-5]\d))?|\b(?:z|utc|gmt)))");
    const auto value = [](const std::string& digits) { return std::stoi('0' + digits); };
    DateParts parts;
    std::string before = text;
    std::string after;
    if (std::string hour, minute, second;
        RE2::FullMatch(text, time, &before, &hour, &minute, &second, &after)) {
        parts = {.hour = value(hour), .minute = value(minute), .second = value(second)};
    }
    if (std::string sign, hours, minutes;
        RE2::FullMatch(std::string(after), zone, &after, &sign, &hours, &minutes)) {
        parts.offset =
            chrono::minutes((sign == "-" ? -1 : 1) * (60 * value(hours) + value(minutes)));
    }
    parts.words = spaced_words(before + ' ' + after, parts.numbers);
    std::vector<std::string> later_numbers;
    parts.last_words = spaced_words(after, later_numbers);
    parts.last_words = later_numbers.empty() ? parts.last_words : " ";
    return parts;
}

/// Removes the longest of the names that is among the words, and returns its value.
std::optional<unsigned> take_name(std::string& words,
                                  const std::map<std::string, unsigned>& names) {
    const std::pair<const std::string, unsigned>* found = nullptr;
    for (const auto& name : names) {
        if (words.find(' ' + name.first + ' ') != std::string::npos &&
            (found == nullptr || name.first.size() > found->first.size())) {
            found = &name;
        }
    }
    if (found == nullptr) {
        return std::nullopt;
    }
    words.erase(words.find(' ' + found->first + ' '), found->first.size() + 1);
    return found->second;
}

/// What a date's words mean in one language.
struct WordMeaning {
    std::optional<unsigned> weekday{};
    std::optional<unsigned> month{};
    std::optional<unsigned> half{};
    std::string unknown_words{};

    std::ptrdiff_t unknown_count() const { return std::ranges::count(unknown_words, ' ') - 1; }
};

WordMeaning meaning_in(const DateWords& language, std::string words) {
    return {take_name(words, language.weekdays), take_name(words, language.months),
            take_name(words, language.halves), words};
}

/// Returns a meaning for each of the languages that know the most words.
std::vector<WordMeaning> likeliest_meanings(const std::string& words) {
    std::vector<WordMeaning> meanings{meaning_in(english_date_words(), words)};
    if (meanings.front().unknown_count() > 0) {
        for (const DateWords& language : date_words_of_all_languages()) {
            meanings.push_back(meaning_in(language, words));
        }
    }
    const std::ptrdiff_t fewest =
        std::ranges::min(meanings, {}, &WordMeaning::unknown_count).unknown_count();
    std::erase_if(meanings, [&](const WordMeaning& each) { return each.unknown_count() > fewest; });
    return meanings;
}

/// Lists the days that the numbers may mean. A date that begins with its year has its month next.
std::vector<chrono::year_month_day> possible_days(const std::vector<std::string>& numbers,
                                                  std::optional<unsigned> month) {
    std::vector<unsigned> small;
    int year = 0;
    for (const std::string& number : numbers) {
        if (number.size() == 4 && number.starts_with("20") && year == 0) {
            year = std::stoi(number);
        } else {
            small.push_back(number.size() <= 2 ? std::stoi(number) : 0);
        }
    }
    if (year == 0) {
        throw BadDate("has no year of four digits");
    }
    const auto day = [&](unsigned in_month, unsigned number) {
        return chrono::year(year) / chrono::month(in_month) / chrono::day(number);
    };
    if (small.size() != (month ? 1U : 2U)) {
        return {};
    }
    if (month || numbers.front().size() == 4) {
        return {day(month.value_or(small.front()), small.back())};
    }
    return {day(small[0], small[1]), day(small[1], small[0])};
}

chrono::seconds time_of_day(const DateParts& parts, std::optional<unsigned> half) {
    const int written = parts.hour.value_or(0);
    const int hour = half && written <= 12 ? (written % 12) + int(*half) : written;
    const chrono::seconds time((3600 * hour) + (60 * parts.minute) + parts.second);
    if (parts.minute > 59 || parts.second > 59 || time > chrono::days(1) ||
        (half == 0U && written > 12) ||
        chrono::abs(parts.offset.value_or(chrono::minutes())) > chrono::hours(14)) {
        throw BadDate("has a time that doesn't exist");
    }
    return time;
}

/// An unknown word after the time may be a zone, such as CET. Several zones share such names.
void refuse_unknown_zone(const DateParts& parts, const WordMeaning& meaning) {
    for (const std::string& word : plain_words(parts.last_words)) {
        if (meaning.unknown_words.find(' ' + word + ' ') != std::string::npos) {
            throw BadDate(fmt::format(
                R"(has "{}" after its time; write a time zone as an offset, such as +01:00)",
                word));
        }
    }
}

} // namespace

WrittenDate read_date(std::string_view text) {
    constexpr std::size_t longest = 200;
    if (text.size() > longest) {
        throw BadDate("is too long to be a date");
    }
    const DateParts parts = parts_of_date(lower_case(std::string(text)));
    std::set<std::pair<chrono::local_days, chrono::seconds>> readings;
    bool has_wrong_weekday = false;
    for (const WordMeaning& meaning : likeliest_meanings(parts.words)) {
        refuse_unknown_zone(parts, meaning);
        // Without a time, a longer word than "de" may change the meaning, as "noon" does.
        const auto is_long = [](const std::string& word) { return display_width(word) > 2; };
        if (!parts.hour &&
            (meaning.half || std::ranges::any_of(plain_words(meaning.unknown_words), is_long))) {
            continue;
        }
        for (const chrono::year_month_day day : possible_days(parts.numbers, meaning.month)) {
            if (day.ok() && meaning.weekday &&
                chrono::weekday(chrono::local_days(day)).c_encoding() != *meaning.weekday) {
                has_wrong_weekday = true;
            } else if (day.ok()) {
                readings.emplace(day, time_of_day(parts, meaning.half));
            }
        }
    }
    if (readings.size() > 1) {
        throw BadDate("could be read in two ways, as either number may be the month");
    }
    if (readings.empty()) {
        throw BadDate(has_wrong_weekday ? "has the wrong day of the week"
                                        : "can't be read as a date");
    }
    const auto [day, time] = *readings.begin();
    return {day, parts.hour ? std::optional(time) : std::nullopt,
            parts.offset ? std::optional(TimeZone(*parts.offset)) : std::nullopt};
}

void check_season(Instant instant, chrono::minutes offset, const TimeZone& zone) {
    if (zone.is_out_of_season(offset, instant)) {
        const chrono::local_seconds written = TimeZone(offset).clock_at(instant);
        throw BadDate(fmt::format("has an offset that the timezone has only at another time of the "
                                  "year; for that time on the clock, write {}",
                                  zone.iso_text_of(zone.instants_at(written).second)));
    }
}

Instant read_deadline(std::string_view text, const std::optional<TimeZone>& usual_zone) {
    const WrittenDate date = read_date(text);
    const std::optional<TimeZone> zone = date.zone ? date.zone : usual_zone;
    if (!zone) {
        throw BadDate("has no time zone; add its offset, or put a line such as "
                      R"(timezone = "Europe/Paris" in [assignment])");
    }
    constexpr auto end_of_day = std::chrono::days(1) - std::chrono::seconds(1);
    const auto [first, last] = zone->instants_at(date.day + date.time.value_or(end_of_day));
    if (first != last && date.time) {
        throw BadDate("is in the hour when the clocks change; add its offset, such as +01:00");
    }
    if (date.zone && usual_zone) {
        check_season(last, date.zone->offset_at(last), *usual_zone);
    }
    return last;
}

} // namespace bullpen::course
