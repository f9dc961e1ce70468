/* On Windows, this declares system, exit and getpid. */
#pragma once

#include <stdlib.h>
#include <unistd.h>
