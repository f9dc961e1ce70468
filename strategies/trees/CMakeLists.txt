# The solver's trees. A strategy links only those that it uses.
add_library(strategy_trees STATIC)
foreach(strategy optimal duellist)
  file(GLOB files CONFIGURE_DEPENDS ${strategy}/*.json)
  set(embedded ${CMAKE_CURRENT_BINARY_DIR}/${strategy}_trees.cpp)
  add_custom_command(OUTPUT ${embedded} DEPENDS ${files} embed.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${embedded} -DSTRATEGY=${strategy}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
  set_source_files_properties(${embedded} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  target_sources(strategy_trees PRIVATE ${embedded})
endforeach()
target_include_directories(strategy_trees PRIVATE .)
set_target_properties(strategy_trees PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
