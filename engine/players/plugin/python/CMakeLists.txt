# The system's Python, and not one that a version manager has put first on the PATH.
set(BULLPEN_PYTHON /usr/bin/python3 CACHE FILEPATH "The Python that plays .py strategies")
set(Python3_EXECUTABLE ${BULLPEN_PYTHON})
find_package(Python3 3.10 QUIET COMPONENTS Interpreter Development.Embed)
if(NOT Python3_FOUND OR NOT Python3_LIBRARIES MATCHES "\\.so")
  message(WARNING "Bullpen will play no Python strategies; for those, install python3-dev")
  return()
endif()
file(REAL_PATH ${Python3_LIBRARIES} library)
file(REAL_PATH ${Python3_EXECUTABLE} program)
execute_process(COMMAND ${program} -I -c "import site; print(*site.getsitepackages(), sep=':')"
  OUTPUT_VARIABLE package_folders OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${program} -I -c "import sys; print(*sorted(sys.stdlib_module_names), sep=':')"
  OUTPUT_VARIABLE standard_modules OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

# Neither library links libpython, so that the package installs without it (entry.cpp).
add_library(python_plugin MODULE entry.cpp)
target_link_libraries(python_plugin PRIVATE bullpen::sdk ${CMAKE_DL_LIBS})
set_target_properties(python_plugin PROPERTIES OUTPUT_NAME python)

add_library(python_bridge MODULE interpreter.cpp module.cpp)
target_link_libraries(python_bridge PRIVATE bullpen_long_codes)
target_include_directories(python_bridge PRIVATE ${PROJECT_SOURCE_DIR}/engine)
target_include_directories(python_bridge SYSTEM PRIVATE ${Python3_INCLUDE_DIRS})
set_target_properties(python_bridge PROPERTIES OUTPUT_NAME python-bridge)

set_target_properties(python_plugin python_bridge PROPERTIES PREFIX ""
  CXX_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${BULLPEN_LIBEXEC})

cmake_path(GET library FILENAME library_name)
add_executable(python-launcher ${PROJECT_SOURCE_DIR}/engine/course/gradescope/python_launcher.c)
target_compile_definitions(python-launcher PRIVATE BULLPEN_LIBPYTHON="${library_name}")
target_link_libraries(python-launcher PRIVATE -pie ${CMAKE_DL_LIBS})
set_target_properties(python-launcher PROPERTIES POSITION_INDEPENDENT_CODE ON
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${BULLPEN_LIBEXEC})

install(TARGETS python_plugin python_bridge python-launcher DESTINATION ${BULLPEN_LIBEXEC})
add_dependencies(bullpen python_plugin python_bridge python-launcher)

set(version ${Python3_VERSION_MAJOR}.${Python3_VERSION_MINOR})
target_compile_definitions(bullpen_languages PRIVATE
  BULLPEN_PYTHON_VERSION="${version}" BULLPEN_PYTHON_LIBRARY="${library}"
  BULLPEN_PYTHON_PROGRAM="${program}" BULLPEN_PYTHON_STDLIB="${Python3_STDLIB}"
  BULLPEN_PYTHON_PACKAGES="${package_folders}" BULLPEN_PYTHON_MODULES=":${standard_modules}:")
set_property(GLOBAL PROPERTY BULLPEN_PYTHON_PACKAGE python${version} libpython${version})
