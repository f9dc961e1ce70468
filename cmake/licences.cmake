# share/doc/bullpen/copyright: Bullpen's licence, and the notices of the libraries whose code is
# built into it, be it from a static library or from headers. A header stands for each library.
# The English word lists are made from SCOWL, whose notice comes with its dictionaries.
get_property(dictionaries GLOBAL PROPERTY BULLPEN_USED_DICTIONARIES)
set(built_in ${CHART_JS} ${CODEMIRROR}/lib/codemirror.js ${QRCODE_JS} ${dictionaries})
foreach(header absl/time/time.h boost/version.hpp CLI/CLI.hpp fmt/format.h hwy/highway.h nlohmann/json.hpp
               re2/re2.h sodium.h spdlog/spdlog.h toml++/toml.h utf8proc.h)
  unset(found)
  find_file(found ${header} NO_CACHE)
  if(found)
    list(APPEND built_in ${found})
  else()
    message(WARNING "The installation will lack the licence notice of the library with ${header}")
  endif()
endforeach()

# `bullpen autograder` runs the script too, for the libraries that it copies.
set(script ${PROJECT_SOURCE_DIR}/scripts/licence-notices)
configure_file(${script} ${BULLPEN_LIBEXEC}/licence-notices COPYONLY)
install(PROGRAMS ${script} DESTINATION ${BULLPEN_LIBEXEC})

set(copyright ${PROJECT_BINARY_DIR}/share/doc/bullpen/copyright)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/doc/bullpen)
add_custom_command(OUTPUT ${copyright} DEPENDS LICENSE ${script} ${built_in} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/LICENSE ${copyright}
  COMMAND ${script} ${built_in} >> ${copyright})
add_custom_target(copyright DEPENDS ${copyright})
add_dependencies(bullpen copyright)
install(FILES ${copyright} DESTINATION share/doc/bullpen)
