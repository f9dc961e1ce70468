#include "server/classroom/player_names.hpp"

#include "course/submissions/person_name.hpp"
#include "server/http/message.hpp"
#include "support/text.hpp"

#include <re2/re2.h>
#include <unicode/normalizer2.h>
#include <unicode/unistr.h>
#include <unicode/uspoof.h>

#include <algorithm>

namespace bullpen::server {
namespace {

std::string lookalike_key(const icu::UnicodeString& name) {
    // Unicode counts the first three as symbols, but they are blank. U+0307 hides in the dot of i.
    static const RE2 ignored(R"([\x{2800}\x{FFFC}\x{1D159}\x{0307}\p{P}\p{Z}\p{C}])");
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUSpoofCheckerPointer checker(uspoof_open(&status));
    const icu::Normalizer2* folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
    icu::UnicodeString text = name;
    // A letter may look like another in only one of its cases, so both are tried.
    for (int pass = 0; pass < 2 && U_SUCCESS(status) != 0; ++pass) {
        icu::UnicodeString skeleton;
        uspoof_getSkeletonUnicodeString(checker.getAlias(), 0, text, skeleton, &status);
        text = folding->normalize(skeleton, status);
    }
    if (U_FAILURE(status) != 0) {
        throw std::runtime_error(std::string("cannot compare names: ") + u_errorName(status));
    }
    std::string key;
    text.toUTF8String(key);
    RE2::GlobalReplace(&key, ignored, "");
    std::ranges::replace(key, 'i', 'l'); // The capital of one looks like the other.
    return key;
}

} // namespace

/// The two cases of a letter may look like different letters, as Greek nu looks like N and like v.
std::set<std::string> lookalike_keys(const std::string& name) {
    const icu::UnicodeString text = icu::UnicodeString::fromUTF8(name);
    return {lookalike_key(text), lookalike_key(icu::UnicodeString(text).foldCase())};
}

bool has_baseline_label(const std::string& name) {
    return std::ranges::any_of(lookalike_keys(name), [](const std::string& key) {
        return key.ends_with(lookalike_key(u"baseline")) ||
               key.ends_with(lookalike_key(u"bundled"));
    });
}

std::string read_player_name(const std::string& typed) {
    static const RE2 short_enough(R"(.{1,60})");
    static const RE2 stray_accents(R"(^\p{M}|\p{M}{5})");
    const std::string name = course::as_it_looks(typed);
    if (!RE2::FullMatch(name, short_enough) || lookalike_keys(name).contains("")) {
        throw HttpError(Status::unprocessable,
                        "Pick a name of up to 60 characters, with a letter or a digit in it.");
    }
    if (printable(name) != name || RE2::PartialMatch(name, stray_accents)) {
        throw HttpError(Status::unprocessable,
                        "This name has characters that can't be shown. Pick another.");
    }
    return name;
}

} // namespace bullpen::server
