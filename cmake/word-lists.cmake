# The word lists that come with Bullpen: those words of Debian's dictionaries that have only the
# letters a to z. They are made here, and are not a part of the repository.
set(BULLPEN_DICTIONARIES /usr/share/dict CACHE PATH "The folder of american-english and american-english-small")
set(folder ${PROJECT_BINARY_DIR}/share/bullpen/words)
file(MAKE_DIRECTORY ${folder})

function(bullpen_word_list name dictionary package)
  set(source ${BULLPEN_DICTIONARIES}/${dictionary})
  if(NOT EXISTS ${source})
    message(WARNING "Bullpen will lack the word list \"${name}\"; for that, install "
      "Debian's ${package}, or see \"The English word lists\" in docs/install.md")
    file(REMOVE ${folder}/${name}.txt)
    return()
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  set_property(GLOBAL APPEND PROPERTY BULLPEN_USED_DICTIONARIES ${source})
  execute_process(COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C grep -x "[a-z][a-z]*" ${source}
    OUTPUT_FILE ${folder}/${name}.txt COMMAND_ERROR_IS_FATAL ANY)
endfunction()

bullpen_word_list(english american-english wamerican)
bullpen_word_list(english-common american-english-small wamerican-small)
install(DIRECTORY ${folder} DESTINATION share/bullpen)
