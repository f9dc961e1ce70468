/* What console programs most often take from Windows's tchar.h. Its characters are narrow here. */
#pragma once

typedef char TCHAR;
typedef char _TCHAR;

#define _T(text) text
#define _TEXT(text) text
#define _tmain main
#define _tprintf printf
#define _tscanf scanf
#define _tcslen strlen
#define _tcscmp strcmp
#define _tcscpy strcpy
#define _tsetlocale setlocale
#define _ttoi atoi
