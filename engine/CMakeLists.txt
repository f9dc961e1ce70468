# A layer is a folder, built as a static library. It uses only the layers before it.
function(bullpen_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/(sandbox/inside|plugin/worker|plugin/python)/[^/]*$")
  list(FILTER sources EXCLUDE REGEX "/formula_library/[^/]*$")
  list(FILTER sources EXCLUDE REGEX "/(linear_program/[^/]*|tree_file/(book|parser|reader).cpp)$")
  add_library(bullpen_${name} STATIC ${sources})
  target_include_directories(bullpen_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(bullpen_${name} PUBLIC ${ARGN})
  bullpen_compile_together(bullpen_${name})
endfunction()

# The SDK with room for the longest codes. The engine always uses this one.
add_library(bullpen_long_codes INTERFACE)
target_link_libraries(bullpen_long_codes INTERFACE bullpen::sdk)
target_compile_definitions(bullpen_long_codes INTERFACE BULLPEN_MAX_LENGTH=32)

# Bundled strategies read tree files too, so this part of game/ is built to go into a plugin.
function(bullpen_tree_reader name sdk)
  add_library(${name} STATIC
    game/tree_file/book.cpp game/tree_file/parser.cpp game/tree_file/reader.cpp)
  target_include_directories(${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${sdk} PRIVATE nlohmann_json::nlohmann_json)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  bullpen_compile_together(${name})
endfunction()
bullpen_tree_reader(bullpen_tree_reader bullpen_long_codes)
bullpen_tree_reader(bullpen_tree_reader_for_short_codes bullpen::sdk)

bullpen_layer(support bullpen_long_codes fmt::fmt nlohmann_json::nlohmann_json PkgConfig::sodium
              PkgConfig::utf8proc Threads::Threads)
bullpen_layer(game bullpen_support bullpen_tree_reader)
bullpen_layer(search bullpen_game hwy::hwy)
bullpen_layer(solver bullpen_search ${CMAKE_DL_LIBS})
bullpen_layer(referee bullpen_search)
bullpen_layer(sandbox bullpen_referee PkgConfig::seccomp)
bullpen_layer(languages bullpen_sandbox Boost::headers PkgConfig::re2)
bullpen_layer(players bullpen_languages)
bullpen_layer(config bullpen_players tomlplusplus::tomlplusplus ${CMAKE_DL_LIBS})
bullpen_layer(entries bullpen_config)
bullpen_layer(tournament bullpen_entries spdlog::spdlog_header_only)
bullpen_layer(standings bullpen_tournament bullpen_solver Boost::headers)
bullpen_layer(report bullpen_standings)
bullpen_layer(author bullpen_report)
bullpen_layer(course bullpen_author bullpen_time_zones Iconv::Iconv PkgConfig::archive
              PkgConfig::icu)
bullpen_layer(server bullpen_course Boost::headers PkgConfig::cmark PkgConfig::microhttpd
              PkgConfig::sqlite)

# The solver loads this when it first needs it.
add_library(linear-program MODULE solver/linear_program/linear_program.cpp)
target_include_directories(linear-program PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(linear-program PRIVATE PkgConfig::clp)
set_target_properties(linear-program PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${BULLPEN_LIBEXEC})
add_dependencies(bullpen_solver linear-program)

# This is loaded only for a config that has a formula.
add_library(formula MODULE config/formula_library/evaluate.cpp)
target_include_directories(formula PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(formula PRIVATE PkgConfig::muparser)
set_target_properties(formula PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${BULLPEN_LIBEXEC})
add_dependencies(bullpen_config formula)

# The worker needs only this file of its layer. With the others, it would have to load RE2.
set_source_files_properties(players/plugin/requests.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Highway includes this file again for each instruction set, so it must be compiled by itself.
set_source_files_properties(search/kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(bullpen_support PRIVATE
  BULLPEN_VERSION="${PROJECT_VERSION}" BOOST_DLL_USE_STD_FS)
target_compile_definitions(bullpen_languages PRIVATE BULLPEN_CONDA_CXX="${BULLPEN_CONDA_CXX}")

# The report's page is built into the program.
file(GLOB assets CONFIGURE_DEPENDS report/html/page/*)
set(page_helpers ${PROJECT_SOURCE_DIR}/cmake/page-files.cmake)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/page_assets.cpp)
add_custom_command(OUTPUT ${embedded} DEPENDS ${assets} ${page_helpers} ${CHART_JS} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${embedded} -DCHART_JS=${CHART_JS}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/report/html/page/embed.cmake)
set_source_files_properties(${embedded} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
target_sources(bullpen_report PRIVATE ${embedded})

# So is the class server's page, which shares some of the report's files.
file(GLOB own_assets CONFIGURE_DEPENDS server/page/*)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/server_page_files.cpp)
add_custom_command(OUTPUT ${embedded} VERBATIM
  DEPENDS ${own_assets} ${assets} ${page_helpers} ${CODEMIRROR}/lib/codemirror.js ${QRCODE_JS}
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${embedded} -DCODEMIRROR=${CODEMIRROR} -DQRCODE_JS=${QRCODE_JS}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/server/page/embed.cmake)
set_source_files_properties(${embedded} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings
  SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(bullpen_server PRIVATE ${embedded})

# The code that runs in the worker is a library of its own, so that tests can reach it.
file(GLOB sources CONFIGURE_DEPENDS sandbox/inside/*.cpp players/plugin/worker/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
add_library(bullpen_worker STATIC ${sources})
target_link_libraries(bullpen_worker PUBLIC bullpen_players Boost::headers ${CMAKE_DL_LIBS})
target_compile_definitions(bullpen_worker PRIVATE BOOST_DLL_USE_STD_FS)
bullpen_compile_together(bullpen_worker)

add_executable(bullpen-worker players/plugin/worker/main.cpp)
target_link_libraries(bullpen-worker PRIVATE bullpen_worker)
set_target_properties(bullpen-worker PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${BULLPEN_LIBEXEC})

# Programs load this, whatever they are written in. So it needs nothing but the C library.
add_library(shifted-clock MODULE sandbox/inside/shifted_clock.cpp)
target_include_directories(shifted-clock PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(shifted-clock PRIVATE BULLPEN_CLOCK_LIBRARY)
target_compile_options(shifted-clock PRIVATE -fno-exceptions -fno-threadsafe-statics -fno-sanitize=all)
target_link_options(shifted-clock PRIVATE -fno-sanitize=all)
set_target_properties(shifted-clock PROPERTIES PREFIX "" LINKER_LANGUAGE C
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${BULLPEN_LIBEXEC})

# The libraries of course/ and server/ are slow to load, so the commands that use those layers are a
# second program. The two share the rest of cli/.
set(teacher_commands
  cli/autograder.cpp cli/check.cpp cli/grade.cpp cli/handout.cpp cli/report.cpp cli/serve.cpp)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cli/*.cpp)
list(REMOVE_ITEM sources cli/main.cpp ${teacher_commands})
add_library(bullpen_cli STATIC ${sources})
target_link_libraries(bullpen_cli PUBLIC bullpen_author CLI11::CLI11)
bullpen_compile_together(bullpen_cli)

add_executable(bullpen-teacher cli/teacher/main.cpp ${teacher_commands})
target_link_libraries(bullpen-teacher PRIVATE bullpen_cli bullpen_server)
set_target_properties(bullpen-teacher PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${BULLPEN_LIBEXEC})
bullpen_compile_together(bullpen-teacher)

add_executable(bullpen cli/main.cpp)
target_link_libraries(bullpen PRIVATE bullpen_cli)
add_dependencies(bullpen bullpen-teacher bullpen-worker shifted-clock strategies)

add_subdirectory(players/plugin/python)
