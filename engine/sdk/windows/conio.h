/* What console programs most often take from Windows's conio.h. */
#pragma once

#include <stdio.h>

#define getch() getchar()
#define _getch() getchar()
#define getche() getchar()
#define _getche() getchar()
