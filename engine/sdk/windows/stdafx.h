/* For a program that was handed in without the precompiled header that Visual Studio made. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tchar.h>
#include <time.h>

#ifdef __cplusplus
#include <iostream>
#include <string>
#endif
