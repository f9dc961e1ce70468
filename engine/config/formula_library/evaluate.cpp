#include "config/formula_library/evaluate.hpp"

#include <muParser.h>

#include <cmath>

namespace bullpen::config {
namespace {

void add_missing_functions(mu::Parser& parser) {
    parser.DefineFun("floor", +[](double x) { return std::floor(x); });
    parser.DefineFun("ceil", +[](double x) { return std::ceil(x); });
    parser.DefineFun("round", +[](double x) { return std::round(x); });
    parser.DefineFun("pow", +[](double x, double y) { return std::pow(x, y); });
    parser.DefineInfixOprt("!", +[](double x) { return x == 0 ? 1.0 : 0.0; });
}

} // namespace

void bullpen_evaluate_formula(const FormulaRequest& request, FormulaReply& reply) {
    double solved = 0;
    double guesses = 0;
    try {
        mu::Parser parser;
        parser.EnableOptimizer(false); // It would take 0.5 && 1 for false.
        add_missing_functions(parser);
        parser.DefineVar("solved", &solved);
        parser.DefineVar("guesses", &guesses);
        parser.DefineConst("length", request.length);
        parser.DefineConst("colours", request.colours);
        parser.SetExpr(request.formula);
        for (int count = 1; count <= request.guess_limit + 1; ++count) {
            guesses = count;
            solved = count <= request.guess_limit ? 1 : 0;
            int results = 0;
            const double* values = parser.Eval(results);
            if (results != 1) {
                reply.mistake = "it has several results; a comma only separates the arguments of a "
                                "function, and a half is written as 0.5";
                return;
            }
            reply.values.push_back(*values);
        }
    } catch (const mu::ParserError& error) {
        reply.mistake = error.GetMsg();
    }
}

} // namespace bullpen::config
