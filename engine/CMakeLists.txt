# A layer is a folder, built as a static library. It uses only the layers before it.
function(bullpen_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/(sandbox/inside|plugin/worker|plugin/python)/[^/]*$")
  add_library(bullpen_${name} STATIC ${sources})
  target_include_directories(bullpen_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(bullpen_${name} PUBLIC ${ARGN})
  bullpen_compile_together(bullpen_${name})
endfunction()

bullpen_layer(support bullpen::sdk fmt::fmt nlohmann_json::nlohmann_json PkgConfig::sodium
              PkgConfig::utf8proc Threads::Threads)
bullpen_layer(game bullpen_support)
bullpen_layer(search bullpen_game hwy::hwy)
bullpen_layer(solver bullpen_search PkgConfig::clp)
bullpen_layer(referee bullpen_search)
bullpen_layer(sandbox bullpen_referee PkgConfig::seccomp)
bullpen_layer(languages bullpen_sandbox Boost::headers PkgConfig::re2)
bullpen_layer(players bullpen_languages)
bullpen_layer(config bullpen_players tomlplusplus::tomlplusplus)
bullpen_layer(tournament bullpen_config spdlog::spdlog)
bullpen_layer(standings bullpen_tournament bullpen_solver Boost::headers)
bullpen_layer(report bullpen_standings)
bullpen_layer(author bullpen_report)
bullpen_layer(course bullpen_author absl::time Iconv::Iconv PkgConfig::archive PkgConfig::icu)
bullpen_layer(server bullpen_course Boost::headers PkgConfig::cmark PkgConfig::microhttpd
              PkgConfig::sqlite)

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
  DEPENDS ${own_assets} ${assets} ${page_helpers} ${CODEMIRROR}/lib/codemirror.js
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${embedded} -DCODEMIRROR=${CODEMIRROR}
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

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(bullpen ${sources})
target_link_libraries(bullpen PRIVATE bullpen_server CLI11::CLI11)
bullpen_compile_together(bullpen)
add_dependencies(bullpen bullpen-worker shifted-clock strategies)

add_subdirectory(players/plugin/python)
