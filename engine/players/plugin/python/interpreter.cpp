// Starts the interpreter, and hands each call to sdk/python/bullpen/_runner.py.
#include "players/plugin/python/module.hpp"

#include <string>

namespace bullpen::players::python {

/// entry.cpp looks this up by name.
extern "C" [[gnu::visibility("default")]] bullpen_plugin bullpen_bridge;

namespace {

PyObject* runner = nullptr; // lives as long as the worker

/// Ignores environment variables, the locale and site-packages, to be the same on every machine.
/// _runner.py adds the packages that the strategy gets.
PyStatus start_interpreter(const std::string& stdlib, const std::string& sdk) {
    PyPreConfig early;
    PyPreConfig_InitIsolatedConfig(&early);
    early.utf8_mode = 1;
    PyStatus status = Py_PreInitialize(&early);
    PyImport_AppendInittab("_bullpen", create_module);

    PyConfig config;
    PyConfig_InitIsolatedConfig(&config);
    config.site_import = 0;
    config.write_bytecode = 0;
    config.buffered_stdio = 0;
    config.use_hash_seed = 1;
    config.hash_seed = 0;
    config.module_search_paths_set = 1;
    const auto set = [&](wchar_t*& field, const std::string& text) {
        if (PyStatus_Exception(status) == 0) {
            status = PyConfig_SetBytesString(&config, &field, text.c_str());
        }
    };
    // Given these two, it doesn't search the PATH for an installation.
    set(config.executable, "/bullpen-worker");
    set(config.home, stdlib.substr(0, stdlib.rfind("/lib")));
    set(config.stdio_errors, "backslashreplace");
    for (const std::string& folder : {sdk, stdlib, stdlib + "/lib-dynload"}) {
        wchar_t* wide = nullptr;
        set(wide, folder);
        if (PyStatus_Exception(status) == 0) {
            status = PyWideStringList_Append(&config.module_search_paths, wide);
        }
        PyMem_RawFree(wide);
    }
    if (PyStatus_Exception(status) == 0) {
        status = Py_InitializeFromConfig(&config);
    }
    PyConfig_Clear(&config);
    return status;
}

/// Turns the exception that is set into a status and a reason.
bullpen_status fail(const bullpen_position* position) {
    if (PyErr_ExceptionMatches(PyExc_MemoryError) != 0) {
        return BULLPEN_OUT_OF_MEMORY;
    }
    if (runner == nullptr) {
        PyErr_Print();
        position->explain(position, "Python can't import the bullpen module; reinstall Bullpen");
        return BULLPEN_ERROR;
    }
    PyObject* type = nullptr;
    PyObject* error = nullptr;
    PyObject* traceback = nullptr;
    PyErr_Fetch(&type, &error, &traceback);
    PyErr_NormalizeException(&type, &error, &traceback);
    const Object owned_type(type);
    if (const Object frames{traceback}) {
        PyException_SetTraceback(error, frames.get());
    }
    const Object reason(PyObject_CallMethod(runner, "explain", "(N)", error));
    PyErr_Clear();
    position->explain(position, reason ? PyBytes_AsString(reason.get())
                                       : "it raised an exception that can't be shown");
    return BULLPEN_ERROR;
}

bullpen_status guess(const bullpen_position* position, bullpen_code* code) {
    set_position(position);
    const Object digits(PyObject_CallMethod(runner, "guess", nullptr));
    return digits && read_code(digits.get(), code) != 0 ? BULLPEN_OK : fail(position);
}

bullpen_status prepare(const bullpen_position* start) {
    set_position(start);
    const PyStatus status = start_interpreter(start->option(start, "bullpen.stdlib"),
                                              start->option(start, "bullpen.sdk"));
    if (PyStatus_Exception(status) != 0) {
        const std::string cause = status.err_msg != nullptr ? status.err_msg : "it exited";
        start->explain(start, ("Python can't start: " + cause).c_str());
        return BULLPEN_ERROR;
    }
    runner = PyImport_ImportModule("bullpen._runner");
    // Never released, as the description points into it.
    PyObject* about = runner != nullptr ? PyObject_CallMethod(runner, "load", nullptr) : nullptr;
    const char* declined = nullptr;
    if (about == nullptr ||
        PyArg_ParseTuple(about, "sz", &bullpen_bridge.description, &declined) == 0) {
        return fail(start);
    }
    start->explain(start, declined);
    return declined != nullptr ? BULLPEN_DECLINED : BULLPEN_OK;
}

} // namespace

bullpen_plugin bullpen_bridge = {BULLPEN_ABI_VERSION, sizeof(bullpen_plugin), "", prepare, guess,
                                 BULLPEN_WORD_GAMES,  BULLPEN_LENGTH_OF_RULES};

} // namespace bullpen::players::python
