/* What console programs most often take from Windows. A match needs none of it, so it does nothing.
 */
#pragma once

#include <stdlib.h>
#include <string.h>
#include <time.h>

#define CP_UTF8 65001
#define STD_OUTPUT_HANDLE (-11)

#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8
#define SetConsoleTitle(title) ((void)0)
#define SetConsoleTitleA(title) ((void)0)
#define SetConsoleTitleW(title) ((void)0)

typedef void* HANDLE;

static inline int SetConsoleCP(unsigned code_page) {
    return code_page != 0;
}

static inline int SetConsoleOutputCP(unsigned code_page) {
    return code_page != 0;
}

static inline HANDLE GetStdHandle(int which) {
    (void)which;
    return NULL;
}

static inline int SetConsoleTextAttribute(HANDLE console, int colours) {
    (void)console;
    (void)colours;
    return 1;
}

static inline void Sleep(unsigned long milliseconds) {
    (void)milliseconds;
}
