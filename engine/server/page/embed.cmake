# Writes the C++ file OUTPUT, which defines `page_files` from this folder, from the files that it
# shares with the report, and from the libraries CODEMIRROR and QRCODE_JS.
cmake_minimum_required(VERSION 3.22)
set(page ${CMAKE_CURRENT_LIST_DIR})
set(report ${page}/../../report/html/page)
include(${page}/../../../cmake/page-files.cmake)

file(GLOB sheets ${page}/*.css)
file(GLOB parts ${page}/*.js)
read_all(html ${page}/index.html)
read_all(icon ${page}/icon.svg)
read_all(style ${CODEMIRROR}/lib/codemirror.css ${report}/base.css ${report}/games.css ${sheets})
# tsconfig.json lists these shared scripts too.
read_all(scripts
  ${report}/game.js ${report}/distribution.js ${report}/dom.js ${report}/positions.js
  ${report}/codes.js ${report}/turns.js ${parts})
set(scripts "'use strict';\n${scripts}\nmain();\n")

set(editor lib/codemirror addon/edit/matchbrackets addon/mode/simple)
foreach(mode clike go javascript pascal python rust)
  list(APPEND editor mode/${mode}/${mode})
endforeach()
list(TRANSFORM editor REPLACE ".+" "${CODEMIRROR}/\\0.js")
read_all(libraries ${editor})
append_mit_licence(libraries "CodeMirror, by Marijn Haverbeke and others,")
read_all(qr_code ${QRCODE_JS})
append_mit_licence(qr_code "QR Code Generator, by Kazuhiko Arase,")
string(APPEND libraries "${qr_code}")

write_strings(server/routes/page_files.hpp bullpen::server::page_files html icon style scripts libraries)
