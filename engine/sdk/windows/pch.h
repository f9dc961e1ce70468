/* The newer name of stdafx.h. */
#pragma once

#include "stdafx.h"
