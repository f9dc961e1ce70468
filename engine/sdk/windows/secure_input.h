/* scanf_s and its relatives. Each %c, %s and %[ has a size after its buffer, which scanf lacks. */
#pragma once
#pragma GCC system_header

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Reads from the text if there is one, and otherwise from the file. It takes up to 16 values. */
static inline int bullpen_scan(FILE* file, const char* text, const char* format, va_list given) {
    void* to[16] = {0};
    int count = 0;
    for (const char* at = strchr(format, '%'); at != NULL && count < 16; at = strchr(at + 1, '%')) {
        const int is_skipped = at[1] == '*';
        at += 1 + strspn(at + 1, "*0123456789hljztL");
        const char kind = *at;
        if (kind == '[') {
            at += at[1] == '^' ? 2 : 1;
            at = *at == '\0' ? NULL : strchr(at + 1, ']');
        }
        if (kind == '\0' || at == NULL) {
            break;
        }
        if (kind != '%' && !is_skipped) {
            to[count++] = va_arg(given, void*);
            if (strchr("cs[", kind) != NULL) {
                (void)va_arg(given, unsigned);
            }
        }
    }
    return text != NULL
               ? sscanf(text, format, to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8],
                        to[9], to[10], to[11], to[12], to[13], to[14], to[15])
               : fscanf(file, format, to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8],
                        to[9], to[10], to[11], to[12], to[13], to[14], to[15]);
}

static inline int scanf_s(const char* format, ...) {
    va_list given;
    va_start(given, format);
    const int count = bullpen_scan(stdin, NULL, format, given);
    va_end(given);
    return count;
}

static inline int fscanf_s(FILE* file, const char* format, ...) {
    va_list given;
    va_start(given, format);
    const int count = bullpen_scan(file, NULL, format, given);
    va_end(given);
    return count;
}

static inline int sscanf_s(const char* text, const char* format, ...) {
    va_list given;
    va_start(given, format);
    const int count = bullpen_scan(NULL, text, format, given);
    va_end(given);
    return count;
}

static inline char* gets_s(char* to, size_t size) {
    if (fgets(to, (int)size, stdin) == NULL) {
        return NULL;
    }
    if (strchr(to, '\n') == NULL) { /* the text filled the buffer, and its line break is left */
        const int next = getchar();
        if (next != '\n') {
            ungetc(next, stdin);
        }
    }
    to[strcspn(to, "\n")] = '\0';
    return to;
}
