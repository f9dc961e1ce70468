#include "tournament/log.hpp"

#include "support/text.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/basic_file_sink.h>

namespace bullpen::tournament {

Log::Log(const fs::path& file, Tell tell, Tell tell_warning)
    : logger_(std::make_shared<spdlog::logger>(
          "", std::make_shared<spdlog::sinks::basic_file_sink_mt>(file.string()))),
      tell_(std::move(tell)), tell_warning_(std::move(tell_warning)) {
    logger_->set_pattern("%Y-%m-%d %H:%M:%S.%e %-7l %v");
    // Whole lines at once, so that a killed run loses none and two runs don't mix theirs.
    logger_->flush_on(spdlog::level::info);
    logger_->set_error_handler([](const std::string& error) { throw std::runtime_error(error); });
}

void Log::info(std::string_view message) const {
    logger_->log(spdlog::level::info, printable(message));
}

void Log::notice(std::string_view message) const {
    info(message);
    tell_(printable(message));
}

void Log::warn(std::string_view message) const {
    logger_->log(spdlog::level::warn, printable(message));
    if (tell_warning_) {
        tell_warning_(printable(message));
    } else {
        tell_("warning: " + printable(message));
    }
}

} // namespace bullpen::tournament
