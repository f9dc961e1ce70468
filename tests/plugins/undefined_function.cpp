#include <bullpen/plugin.h>

bullpen_status choose(int turns);

const bullpen_plugin bullpen_entry = {
    BULLPEN_ABI_VERSION,
    sizeof(bullpen_plugin),
    nullptr,
    nullptr,
    [](const bullpen_position* position, bullpen_code*) { return choose(int(position->turns)); },
    BULLPEN_DIGIT_GAMES};
