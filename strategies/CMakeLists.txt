# Each source file here becomes a bundled strategy, named by its stem. It is built twice, because room
# for long codes would slow it down in the other games.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.cc *.cxx *.c)

add_subdirectory(trees)
add_custom_target(strategies ALL)

function(bullpen_bundle_strategies folder tree_reader)
  file(GLOB leftovers ${PROJECT_BINARY_DIR}/${folder}/*.so)
  foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WLE)
    string(SHA1 id ${folder}/${name}) # a file's name may hold characters that a target's can't
    bullpen_add_strategy(strategy_${id} ${source})
    target_link_libraries(strategy_${id} PRIVATE strategy_trees ${tree_reader})
    set_target_properties(strategy_${id} PROPERTIES
      OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
    add_dependencies(strategies strategy_${id})
    install(TARGETS strategy_${id} DESTINATION ${folder})
    list(REMOVE_ITEM leftovers ${PROJECT_BINARY_DIR}/${folder}/${name}.so)
  endforeach()
  # The program lists the folder, so a strategy whose source is gone must go too.
  if(leftovers)
    file(REMOVE ${leftovers})
  endif()
endfunction()

bullpen_bundle_strategies(${BULLPEN_LIBEXEC}/strategies bullpen_tree_reader_for_short_codes)
bullpen_bundle_strategies(${BULLPEN_LIBEXEC}/strategies-for-long-codes bullpen_tree_reader)
