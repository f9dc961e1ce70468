/* What Visual Studio adds to C and C++. It is included ahead of a program that uses any of it. */
#pragma once
#pragma GCC system_header

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "secure_input.h"

#define __int8 char
#define __int16 short
#define __int32 int
#define __int64 long long
#define __cdecl
#define __forceinline inline
#define _tmain main
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#define _TRUNCATE ((size_t)-1)
#define printf_s printf
#define fprintf_s fprintf
#define strtok_s strtok_r
#define strnlen_s strnlen
#define stricmp strcasecmp
#define _stricmp strcasecmp
#define strrev _strrev
#define itoa _itoa

typedef int errno_t;
typedef char _TCHAR;

static inline errno_t strncat_s(char* to, size_t size, const char* from, size_t count) {
    const size_t used = strnlen(to, size);
    const size_t length = strnlen(from, count);
    if (used >= size) {
        return EINVAL;
    }
    const size_t kept = length < size - used ? length : size - used - 1;
    memcpy(to + used, from, kept);
    to[used + kept] = '\0';
    return kept == length ? 0 : ERANGE;
}

static inline errno_t strncpy_s(char* to, size_t size, const char* from, size_t count) {
    to[0] = '\0';
    return strncat_s(to, size, from, count);
}

static inline errno_t strcat_s(char* to, size_t size, const char* from) {
    return strncat_s(to, size, from, size);
}

static inline errno_t strcpy_s(char* to, size_t size, const char* from) {
    return strncpy_s(to, size, from, size);
}

static inline errno_t memcpy_s(void* to, size_t size, const void* from, size_t count) {
    return count > size ? ERANGE : (memmove(to, from, count), 0);
}

static inline errno_t memmove_s(void* to, size_t size, const void* from, size_t count) {
    return memcpy_s(to, size, from, count);
}

static inline int sprintf_s(char* to, size_t size, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(to, size, format, arguments);
    va_end(arguments);
    return length;
}

static inline errno_t fopen_s(FILE** file, const char* name, const char* mode) {
    *file = fopen(name, mode);
    return *file != NULL ? 0 : errno;
}

static inline errno_t localtime_s(struct tm* parts, const time_t* moment) {
    return localtime_r(moment, parts) != NULL ? 0 : EINVAL;
}

static inline errno_t rand_s(unsigned* number) {
    *number = (unsigned)rand() * 2U + ((unsigned)rand() & 1U);
    return 0;
}

static inline char* _strrev(char* text) {
    for (size_t left = 0, right = strlen(text); left + 1 < right; ++left) {
        const char letter = text[left];
        text[left] = text[--right];
        text[right] = letter;
    }
    return text;
}

static inline char* _itoa(int number, char* to, int base) {
    const int has_sign = number < 0 && base == 10;
    unsigned rest = has_sign ? 0U - (unsigned)number : (unsigned)number;
    char* end = to;
    do {
        *end++ = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % (unsigned)base];
        rest /= (unsigned)base;
    } while (rest != 0);
    strcpy(end, has_sign ? "-" : "");
    return _strrev(to);
}

static inline errno_t _itoa_s(int number, char* to, size_t size, int base) {
    char digits[40];
    return strcpy_s(to, size, _itoa(number, digits, base));
}

#ifdef __cplusplus
/* In C++, the size of an array may be left out. */
template <size_t size> errno_t strcpy_s(char (&to)[size], const char* from) {
    return strcpy_s(to, size, from);
}

template <size_t size> errno_t strcat_s(char (&to)[size], const char* from) {
    return strcat_s(to, size, from);
}

template <size_t size> errno_t strncpy_s(char (&to)[size], const char* from, size_t count) {
    return strncpy_s(to, size, from, count);
}

template <size_t size> errno_t strncat_s(char (&to)[size], const char* from, size_t count) {
    return strncat_s(to, size, from, count);
}

template <size_t size, class... Values>
int sprintf_s(char (&to)[size], const char* format, Values... values) {
    return sprintf_s(to, size, format, values...);
}

template <size_t size> errno_t _itoa_s(int number, char (&to)[size], int base) {
    return _itoa_s(number, to, size, base);
}

template <size_t size> char* gets_s(char (&to)[size]) {
    return gets_s(to, size);
}
#endif
