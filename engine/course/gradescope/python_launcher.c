// The autograder's `python`, which runs the interpreter that is in libpython.
//
// setup.sh gives each program another loader and another folder of libraries, with patchelf. That
// is reliable only for a position-independent program such as this one. Debian's own python3 has
// fixed addresses, and may crash afterwards.
#include <dlfcn.h>
#include <stdio.h>

int main(int count, char** arguments) {
    // Not linked, so that Bullpen's package installs without Python.
    void* library = dlopen(BULLPEN_LIBPYTHON, RTLD_NOW | RTLD_GLOBAL);
    int (*python_main)(int, char**) = NULL;
    if (library != NULL) {
        *(void**)&python_main = dlsym(library, "Py_BytesMain");
    }
    if (python_main == NULL) {
        fputs(dlerror(), stderr);
        return 1;
    }
    return python_main(count, arguments);
}
