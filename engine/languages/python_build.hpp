// The Python that Bullpen was built with. players/plugin/python/CMakeLists.txt defines these
// macros if it finds one.
#pragma once

#ifndef BULLPEN_PYTHON_VERSION
#define BULLPEN_PYTHON_VERSION ""
#define BULLPEN_PYTHON_PROGRAM ""
#define BULLPEN_PYTHON_LIBRARY ""
#define BULLPEN_PYTHON_STDLIB ""
#define BULLPEN_PYTHON_PACKAGES "" // its site-packages folders, with colons between them
#define BULLPEN_PYTHON_MODULES ""  // those of its standard library, each between two colons
#endif
