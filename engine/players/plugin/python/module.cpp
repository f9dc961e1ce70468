#include "players/plugin/python/module.hpp"

#include "game/rule_names.hpp"

#include <bullpen/marks.hpp>

#include <array>
#include <limits>
#include <ranges>
#include <span>
#include <string>
#include <utility>

namespace bullpen::players::python {
namespace {

const bullpen_position* current = nullptr;

/// A converter for the "O&" format: from a number of turns to the position after so many.
int read_position(PyObject* number, void* result) {
    const bullpen_position* position = current->earlier(current, PyLong_AsSize_t(number));
    if (position == nullptr) {
        PyErr_SetString(PyExc_RuntimeError, "that position is over");
        return 0;
    }
    *static_cast<const bullpen_position**>(result) = position;
    return 1;
}

PyObject* raise_refusal(const bullpen_position* position) {
    return PyErr_Occurred() != nullptr
               ? nullptr
               : PyErr_Format(PyExc_ValueError, "%s", position->reason(position));
}

/// The worker's lists have no room to spare: a code is its length and then its symbols.
const int* ints_of(const void* list) {
    return static_cast<const int*>(list);
}

template <class Symbol> PyObject* packed_as(const int* codes, std::size_t count) {
    const int length = current->rules->length;
    PyObject* bytes =
        PyBytes_FromStringAndSize(nullptr, Py_ssize_t(count * length * sizeof(Symbol)));
    if (bytes != nullptr) {
        auto* next = reinterpret_cast<Symbol*>(PyBytes_AS_STRING(bytes));
        for (; count > 0; --count, codes += 1 + length) {
            for (const int digit : std::span(codes + 1, length)) {
                *next++ = Symbol(digit);
            }
        }
    }
    return bytes;
}

/// The codes end to end, as a sequence of ints. It is `bytes` if each symbol fits a byte.
PyObject* symbols_of(const void* codes, std::size_t count) {
    if (std::in_range<unsigned char>(current->rules->highest)) {
        return packed_as<unsigned char>(ints_of(codes), count);
    }
    const Object bytes(packed_as<int>(ints_of(codes), count));
    const Object view(bytes ? PyMemoryView_FromObject(bytes.get()) : nullptr);
    return view ? PyObject_CallMethod(view.get(), "cast", "s", "i") : nullptr;
}

template <class Items, class Convert> PyObject* list_of(const Items& items, Convert convert) {
    Object list(PyList_New(0));
    for (std::size_t i = 0; list && i < items.size(); ++i) {
        const Object item(convert(items[i]));
        if (!item || PyList_Append(list.get(), item.get()) != 0) {
            return nullptr;
        }
    }
    return list.release();
}

PyObject* rules(PyObject* /*module*/, PyObject* /*none*/) {
    const bullpen_rules& own = *current->rules;
    return Py_BuildValue(
        "iiiNNNsNsN", own.length, own.lowest, own.highest, PyBool_FromLong(own.repeats),
        PyBool_FromLong(own.leading_zero), PyBool_FromLong(own.free_guesses),
        std::string(answer_kind_names.at(own.answer)).c_str(), PyBool_FromLong(own.cows_anywhere),
        std::string(hard_mode_names.at(own.hard_mode)).c_str(),
        PyBool_FromLong(own.words != nullptr ? 1 : 0));
}

PyObject* history(PyObject* /*module*/, PyObject* /*none*/) {
    const std::size_t code_size = 1 + current->rules->length;
    return list_of(std::views::iota(std::size_t{0}, current->turns), [&](std::size_t index) {
        const int* turn = ints_of(current->history) + (index * (code_size + 2));
        return Py_BuildValue("Nii", symbols_of(turn, 1), turn[code_size], turn[code_size + 1]);
    });
}

template <auto Query> PyObject* list_codes(PyObject* /*module*/, PyObject* turns) {
    const bullpen_position* position = nullptr;
    if (read_position(turns, static_cast<void*>(&position)) == 0) {
        return nullptr;
    }
    std::size_t count = 0;
    const bullpen_code* codes = (position->*Query)(position, &count);
    return codes != nullptr ? symbols_of(codes, count) : raise_refusal(position);
}

PyObject* sample(PyObject* /*module*/, PyObject* arguments) {
    const bullpen_position* position = nullptr;
    Py_ssize_t n = 0;
    if (PyArg_ParseTuple(arguments, "O&n", read_position, &position, &n) == 0) {
        return nullptr;
    }
    std::size_t count = 0;
    const bullpen_code* codes = position->sample(position, n, &count);
    return codes != nullptr ? symbols_of(codes, count) : raise_refusal(position);
}

PyObject* random(PyObject* /*module*/, PyObject* arguments) {
    const bullpen_position* position = nullptr;
    unsigned long long n = 0;
    if (PyArg_ParseTuple(arguments, "O&K", read_position, &position, &n) == 0) {
        return nullptr;
    }
    return PyLong_FromUnsignedLongLong(position->random(position, n));
}

PyObject* option(PyObject* /*module*/, PyObject* arguments) {
    const char* name = nullptr;
    if (PyArg_ParseTuple(arguments, "s:option", &name) == 0) {
        return nullptr;
    }
    return Py_BuildValue("y", current->option(current, name));
}

PyObject* parts(PyObject* /*module*/, PyObject* arguments) {
    const bullpen_position* position = nullptr;
    bullpen_code guess{};
    if (PyArg_ParseTuple(arguments, "O&O&", read_position, &position, read_code, &guess) == 0) {
        return nullptr;
    }
    std::array<int, BULLPEN_MAX_PARTS> sizes{};
    const std::size_t count = position->parts(position, &guess, sizes.data());
    return count != 0 ? list_of(std::span(sizes.data(), count), PyLong_FromLong)
                      : raise_refusal(position);
}

/// An exception stays set, while a NaN makes the search give up.
double call_cost(void* function, const Object& argument) {
    if (PyErr_Occurred() == nullptr) {
        const Object cost(PyObject_CallOneArg(static_cast<PyObject*>(function), argument.get()));
        const double value = cost ? PyFloat_AsDouble(cost.get()) : 0;
        if (PyErr_Occurred() == nullptr) {
            return value;
        }
    }
    return std::numeric_limits<double>::quiet_NaN();
}

PyObject* best_guess(PyObject* /*module*/, PyObject* arguments) {
    const bullpen_position* position = nullptr;
    int kind = 0;
    PyObject* function = nullptr;
    Py_ssize_t label = 0;
    if (PyArg_ParseTuple(arguments, "O&iOn", read_position, &position, &kind, &function, &label) ==
        0) {
        return nullptr;
    }
    const bullpen_cost cost{
        sizeof(bullpen_cost),
        kind,
        function,
        [](void* context, int size) { return call_cost(context, Object(PyLong_FromLong(size))); },
        [](void* context, const int* sizes, std::size_t count) {
            return call_cost(context, Object(list_of(std::span(sizes, count), PyLong_FromLong)));
        },
        uint64_t(label)};
    bullpen_code guess{};
    const bullpen_status status = position->best_guess(position, &cost, &guess);
    return status == BULLPEN_OK && PyErr_Occurred() == nullptr ? symbols_of(&guess, 1)
                                                               : raise_refusal(position);
}

PyObject* begin_loop(PyObject* /*module*/, PyObject* /*none*/) {
    return PyBool_FromLong(current->begin_loop(current));
}

PyObject* ask(PyObject* /*module*/, PyObject* digits) {
    bullpen_code guess{};
    if (read_code(digits, &guess) == 0) {
        return nullptr;
    }
    current->ask(current, &guess);
    return Py_NewRef(Py_None);
}

PyObject* number_of(Answer answer) {
    return PyLong_FromLong((answer.bulls * (BULLPEN_MAX_LENGTH + 1L)) + answer.cows);
}

PyObject* score_codes(PyObject* /*module*/, PyObject* arguments) {
    bullpen_code guess{};
    bullpen_code secret{};
    if (PyArg_ParseTuple(arguments, "O&O&", read_code, &guess, read_code, &secret) == 0) {
        return nullptr;
    }
    return number_of(score(Code(guess), Code(secret)));
}

PyObject* score_by_rules(PyObject* /*module*/, PyObject* arguments) {
    bullpen_code guess{};
    bullpen_code secret{};
    if (PyArg_ParseTuple(arguments, "O&O&", read_code, &guess, read_code, &secret) == 0) {
        return nullptr;
    }
    bullpen_answer answer{};
    return current->score(current, &guess, &secret, &answer, nullptr) == BULLPEN_OK
               ? number_of({answer.bulls, answer.cows})
               : raise_refusal(current);
}

PyObject* mark_codes(PyObject* /*module*/, PyObject* arguments) try {
    bullpen_code guess{};
    bullpen_code secret{};
    if (PyArg_ParseTuple(arguments, "O&O&", read_code, &guess, read_code, &secret) == 0) {
        return nullptr;
    }
    return PyUnicode_FromString(marks(Code(guess), Code(secret)).c_str());
} catch (const std::invalid_argument& error) {
    return PyErr_Format(PyExc_ValueError, "%s", error.what());
}

PyObject* history_marks(PyObject* /*module*/, PyObject* turns) {
    const bullpen_position* position = nullptr;
    if (read_position(turns, static_cast<void*>(&position)) == 0) {
        return nullptr;
    }
    return list_of(std::span(position->marks, position->marks != nullptr ? position->turns : 0),
                   [](const bullpen_marks& turn) { return PyUnicode_FromString(turn.text); });
}

PyObject* fits(PyObject* /*module*/, PyObject* arguments) {
    const bullpen_position* position = nullptr;
    bullpen_code code{};
    if (PyArg_ParseTuple(arguments, "O&O&", read_position, &position, read_code, &code) == 0) {
        return nullptr;
    }
    const int result = position->fits(position, &code);
    return result >= 0 ? PyBool_FromLong(result) : raise_refusal(position);
}

PyObject* is_word(PyObject* /*module*/, PyObject* arguments) {
    bullpen_code code{};
    int as_guess = 0;
    if (PyArg_ParseTuple(arguments, "O&p", read_code, &code, &as_guess) == 0) {
        return nullptr;
    }
    const bullpen_words* words = current->rules->words;
    return PyBool_FromLong(words != nullptr ? (as_guess != 0 ? words->allows_guess
                                                             : words->allows_secret)(words, &code)
                                            : 0);
}

std::array<PyMethodDef, 19> functions{{
    {"rules", rules, METH_NOARGS, nullptr},
    {"history", history, METH_NOARGS, nullptr},
    {"codes", list_codes<&bullpen_position::codes>, METH_O, nullptr},
    {"guesses", list_codes<&bullpen_position::guesses>, METH_O, nullptr},
    {"candidates", list_codes<&bullpen_position::candidates>, METH_O, nullptr},
    {"sample", sample, METH_VARARGS, nullptr},
    {"random", random, METH_VARARGS, nullptr},
    {"option", option, METH_VARARGS, nullptr},
    {"parts", parts, METH_VARARGS, nullptr},
    {"best_guess", best_guess, METH_VARARGS, nullptr},
    {"begin_loop", begin_loop, METH_NOARGS, nullptr},
    {"ask", ask, METH_O, nullptr},
    {"score", score_codes, METH_VARARGS, nullptr},
    {"score_by_rules", score_by_rules, METH_VARARGS, nullptr},
    {"marks", mark_codes, METH_VARARGS, nullptr},
    {"history_marks", history_marks, METH_O, nullptr},
    {"fits", fits, METH_VARARGS, nullptr},
    {"is_word", is_word, METH_VARARGS, nullptr},
    {},
}};

PyModuleDef definition{
    PyModuleDef_HEAD_INIT, "_bullpen", nullptr, -1, functions.data(), {}, {}, {}, {}};

} // namespace

PyObject* create_module() {
    return PyModule_Create(&definition);
}

void set_position(const bullpen_position* position) {
    current = position;
}

int read_code(PyObject* digits, void* code) {
    // A copy, since converting a digit may run code that changes the list.
    const Object tuple(PySequence_Tuple(digits));
    Code result;
    for (Py_ssize_t place = 0; tuple && place < PyTuple_GET_SIZE(tuple.get()); ++place) {
        const Py_ssize_t digit = PyNumber_AsSsize_t(PyTuple_GET_ITEM(tuple.get(), place), nullptr);
        if (digit == -1 && PyErr_Occurred() != nullptr) {
            return 0;
        }
        result.push_back(digit == int(digit) ? int(digit) : -1);
    }
    *static_cast<bullpen_code*>(code) = result.raw();
    return tuple ? 1 : 0;
}

} // namespace bullpen::players::python
