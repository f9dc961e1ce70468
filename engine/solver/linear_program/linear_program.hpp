// The library linear-program.so. Clp and LAPACK are slow to load, and many commands don't need
// them. So only this library links them, and zero_sum.cpp loads it for a game without a saddle
// point.
#pragma once

#include "solver/zero_sum.hpp"

namespace bullpen::solver {

/// Sets the value and the two mixes, which must already have their sizes and hold zeros.
extern "C" [[gnu::visibility("default")]] void bullpen_find_equilibrium(const Matrix& matrix,
                                                                        GameSolution& solution);

} // namespace bullpen::solver
