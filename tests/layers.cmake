# Fails if a file of the engine includes a layer that comes after its own, is in another's namespace,
# or looks inside a code or an answer where it shouldn't.
cmake_minimum_required(VERSION 3.22)
set(layers sdk support game search solver referee sandbox languages players config entries
           tournament standings report author course server cli)

cmake_path(SET engine NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../engine)
file(GLOB_RECURSE files RELATIVE ${engine} ${engine}/*.c ${engine}/*.h ${engine}/*.?pp)
if(NOT files)
  message(FATAL_ERROR "no sources in ${engine}")
endif()

foreach(file IN LISTS files)
  string(REGEX MATCH "^[^/]+" own ${file})
  list(FIND layers ${own} own_rank)
  if(own_rank EQUAL -1)
    message(SEND_ERROR "engine/${file} is in no layer; add its folder to tests/layers.cmake")
  endif()
  file(STRINGS ${engine}/${file} includes REGEX "^ *# *include")
  foreach(line IN LISTS includes)
    if(line MATCHES "[<\"](\\.\\./)*([a-z]+)/")
      list(FIND layers ${CMAKE_MATCH_2} rank)
      if(rank GREATER own_rank)
        message(SEND_ERROR "engine/${file} includes the later layer ${CMAKE_MATCH_2}: ${line}")
      endif()
    endif()
  endforeach()
endforeach()

# Each layer has a namespace of its own.
list(FILTER files INCLUDE REGEX "pp$")
list(FILTER files EXCLUDE REGEX "^sdk/")
foreach(file IN LISTS files)
  string(REGEX MATCH "^[^/]+" own ${file})
  file(STRINGS ${engine}/${file} openings REGEX "^namespace bullpen")
  list(FILTER openings EXCLUDE REGEX "^namespace bullpen::(inline )?${own}[ :]")
  if(openings)
    message(SEND_ERROR "engine/${file} is outside the namespace bullpen::${own}: ${openings}")
  endif()
endforeach()

function(forbid pattern owner)
  foreach(file IN LISTS ARGN)
    file(STRINGS ${engine}/${file} lines REGEX "${pattern}")
    list(FILTER lines EXCLUDE REGEX "^ *(//|/?\\*[* ])")
    if(lines)
      message(SEND_ERROR "engine/${file} looks inside a code or an answer; ask ${owner}: ${lines}")
    endif()
  endforeach()
endfunction()

# Only these know what a code or an answer is made of. The others ask GameRules. The Python module is
# a part of the SDK, and read_rules.cpp reads the keys of [rules].
list(FILTER files EXCLUDE REGEX "^(game|search|solver|players/plugin/python)/|^config/read_rules.cpp")
set(insides "game/digits.hpp" "bullpen/rules.hpp" "[.>](bulls|cows)[^a-z_]" "[.>](fields|packed_rules)\\(\\)"
            "[^a-z_](pack|unpack|answer_id|answer_of|counts_of|marks_of|turns?_of|all_codes)\\("
            "[ (<](Rules|Answer|PackedCode)[ &{(>]")
list(JOIN insides "|" insides)
forbid("${insides}" GameRules ${files})

file(GLOB scripts RELATIVE ${engine} ${engine}/*/page/*.js ${engine}/*/html/page/*.js)
list(FILTER scripts EXCLUDE REGEX "/(game|codes).js$")
forbid("bulls|cows|parseInt|rules\\.(lowest|highest|repeats|free)" "game.js or codes.js" ${scripts})
