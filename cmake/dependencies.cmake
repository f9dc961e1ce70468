# Everything comes from Debian, whose packages ./dev names, or from conda-forge (environment.yml).

# A compiler from a conda environment goes with that environment's libraries and Python. Bullpen
# compiles entries with it too, since the system's compiler may be old or missing.
cmake_path(SET environment NORMALIZE ${CMAKE_CXX_COMPILER}/../..)
if(EXISTS ${environment}conda-meta)
  list(PREPEND CMAKE_PREFIX_PATH ${environment})
  set(BULLPEN_PYTHON ${environment}bin/python3 CACHE FILEPATH "The Python that plays .py strategies")
  set(PKG_CONFIG_ARGN --define-variable=PREFIX=${environment}) # coinutils.pc lacks it
  set(BULLPEN_CONDA_CXX ${CMAKE_CXX_COMPILER})
endif()

find_package(absl REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)
# The distribution's build, and not the headers alone: in 3.3 they reach __builtin_unreachable on a
# letter such as é, so what they do depends on the compiler and its flags.
find_package(tomlplusplus REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(clp REQUIRED IMPORTED_TARGET clp coinutils)
pkg_check_modules(archive REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(cmark REQUIRED IMPORTED_TARGET libcmark-gfm)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-i18n icu-uc)
pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd)
pkg_check_modules(muparser REQUIRED IMPORTED_TARGET muparser>=2.3)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

# Abseil's time zones are spread over nine libraries, and loading them slows every command. So they
# are built in if the system has them as static libraries, unless RE2 loads Abseil anyway.
add_library(bullpen_time_zones INTERFACE)
find_library(ABSL_TIME_ARCHIVE libabsl_time.a)
pkg_check_modules(absl_time QUIET absl_time)
if(ABSL_TIME_ARCHIVE AND absl_time_FOUND AND NOT re2_LIBRARIES MATCHES absl)
  list(TRANSFORM absl_time_LIBRARIES REPLACE "^absl_.*" "-l:lib\\0.a")
  target_link_libraries(bullpen_time_zones INTERFACE ${absl_time_LIBRARIES})
else()
  target_link_libraries(bullpen_time_zones INTERFACE absl::time)
endif()

find_file(CHART_JS chart.min.js REQUIRED
  PATH_SUFFIXES lib/node_modules/chart.js/dist share/javascript/chart.js)
find_path(CODEMIRROR lib/codemirror.js REQUIRED
  PATH_SUFFIXES lib/node_modules/codemirror share/javascript/codemirror)
find_file(QRCODE_JS qrcode.js REQUIRED
  PATH_SUFFIXES lib/node_modules/qrcode-generator share/nodejs/qrcode-generator)
