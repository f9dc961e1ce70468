find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Each file in plugins/ is a small strategy that the tests play.
file(GLOB plugins CONFIGURE_DEPENDS plugins/*.cpp plugins/*.c)
add_custom_target(test_plugins)
foreach(source IN LISTS plugins)
  get_filename_component(name ${source} NAME_WLE)
  add_library(plugin_${name} MODULE ${source})
  target_link_libraries(plugin_${name} PRIVATE bullpen::sdk)
  target_compile_options(plugin_${name} PRIVATE -Wno-missing-field-initializers) # as older sources do
  set_target_properties(plugin_${name} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/plugins)
  add_dependencies(test_plugins plugin_${name})
endforeach()

# Optimising the tests themselves would only slow the build.
add_compile_options(-O0)

file(GLOB sources CONFIGURE_DEPENDS harness/*.cpp)
add_library(harness STATIC ${sources})
bullpen_compile_together(harness)
target_include_directories(harness PUBLIC .)
target_link_libraries(harness PUBLIC
  bullpen_support nlohmann_json::nlohmann_json GTest::gtest_main GTest::gmock rapidcheck)
target_compile_definitions(harness PRIVATE
  BULLPEN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" BULLPEN_BUILD_DIR="${PROJECT_BINARY_DIR}"
  BULLPEN_CONDA_CXX="${BULLPEN_CONDA_CXX}" BULLPEN_PYTHON="${BULLPEN_PYTHON}")

# A suite is a folder of tests, built as one program. Its name is their label, for `ctest -L`.
function(bullpen_suite name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*_test.cpp)
  if(sources)
    add_executable(${name}_tests ${sources})
    target_link_libraries(${name}_tests PRIVATE harness ${ARGN})
    bullpen_compile_together(${name}_tests)
    set_target_properties(${name}_tests PROPERTIES
      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} UNITY_BUILD_BATCH_SIZE 8)
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
      PROPERTIES LABELS ${name} TIMEOUT 300 ENVIRONMENT "RC_PARAMS=seed=1")
  endif()
endfunction()

bullpen_suite(sdk)
foreach(layer support game search solver referee sandbox languages players config tournament
              standings report author course server)
  bullpen_suite(${layer} bullpen_${layer})
endforeach()
target_link_libraries(config_tests PRIVATE bullpen_entries)
# These two also test the code that runs inside a worker.
target_link_libraries(sandbox_tests PRIVATE bullpen_worker)
target_link_libraries(players_tests PRIVATE bullpen_worker)
add_dependencies(players_tests bullpen-worker test_plugins strategies)
if(BULLPEN_CLI_TESTS)
  bullpen_suite(cli bullpen_game)
endif()
if(NOT BULLPEN_SANITIZE AND NOT BULLPEN_SANITIZE_THREADS) # a sanitized build is not for installing
  bullpen_suite(install)
endif()

if(NOT BULLPEN_SANITIZE AND NOT BULLPEN_SANITIZE_THREADS)
  set(test Slurm.ShardedResultsEqualThePlainOnesEvenIfATaskIsCancelled)
  add_test(NAME ${test} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/slurm/with-cluster
    ${CMAKE_CURRENT_SOURCE_DIR}/slurm/sharded-results ${PROJECT_BINARY_DIR})
  set_tests_properties(${test} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endif()

# A test in Python is one file. It skips itself with the exit status 77, and it also counts as
# skipped if it passed with some of its cases skipped.
function(bullpen_python_test name file)
  add_test(NAME ${name} COMMAND ${ARGN} -B ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600
    SKIP_REGULAR_EXPRESSION "\nOK \\(skipped="
    ENVIRONMENT "BULLPEN_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/harness")
endfunction()

find_program(TEST_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} server/*_test.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  bullpen_python_test(Server.${name} ${script} ${TEST_PYTHON})
endforeach()

if(NOT BULLPEN_SANITIZE AND NOT BULLPEN_SANITIZE_THREADS)
  # The distribution's Python, as that is the one that sees its Selenium.
  set(python ${CMAKE_CURRENT_SOURCE_DIR}/browser/if-installed /usr/bin/python3)
  bullpen_python_test(Browser.TheReportWorksInChromium browser/page_test.py ${python})
  bullpen_python_test(Browser.TheReportCanBeSharedAndRead browser/reading_test.py ${python})
  bullpen_python_test(Browser.WordGamesWorkInChromium browser/words_test.py ${python})
  bullpen_python_test(Browser.LongCodesWorkInChromium browser/long_codes_test.py ${python})
  bullpen_python_test(Browser.TheReportKeepsItsPlaceAndItsLinks browser/links_test.py ${python})
  bullpen_python_test(Browser.TheReportMakesFiguresForAPaper browser/figures_test.py ${python})
  bullpen_python_test(Browser.TheClassServerWorksInChromium browser/class_test.py ${python})
  bullpen_python_test(Browser.ACourseAndAContestRunFromChromium browser/term_test.py ${python})
endif()

# Every build compiles the fuzzers, which keeps them current and shows them to clang-tidy. Only
# fuzz/run links them, each with the layer of the first header that it includes.
file(GLOB sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(fuzz_targets OBJECT ${sources})
target_link_libraries(fuzz_targets PRIVATE bullpen_support)
if(CMAKE_BUILD_TYPE STREQUAL Fuzz)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    file(STRINGS ${source} first_include REGEX "^#include" LIMIT_COUNT 1)
    string(REGEX MATCH "\"([a-z]+)/" layer ${first_include})
    add_executable(fuzz_${name} ${source})
    target_link_libraries(fuzz_${name} PRIVATE bullpen_${CMAKE_MATCH_1} -fsanitize=fuzzer)
  endforeach()
endif()

# Every build also compiles the files that `bullpen new` copies, the ready assignments' code, and the sources
# that are kept from an earlier release.
add_library(starters OBJECT
  ../starters/sieve.cpp ../starters/sieve.c ../starters/bulls-only.cpp ../starters/bulls-only.c
  ../starters/sample.cpp ../starters/sample.c ../configs/assignment/starter.cpp
  ../configs/wordle-assignment/starter.cpp ../configs/large-cpp/driver.cpp ../bench/programs/knuth.cpp
  data/dee25ca/in-c.c data/dee25ca/in-cpp.cpp data/dee25ca/loop.cpp)
target_link_libraries(starters PRIVATE bullpen::sdk)
target_compile_definitions(starters PRIVATE "BULLPEN_STUDENT_FILE=\"class/ada/my_mastermind.cpp\"")
target_compile_options(starters PRIVATE -Wno-missing-field-initializers)
set_source_files_properties(../configs/large-cpp/driver.cpp PROPERTIES COMPILE_OPTIONS -Wno-return-type)

add_test(NAME Engine.EachLayerIncludesOnlyEarlierLayers
  COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)
