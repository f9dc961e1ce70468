/* On Windows, this chooses the version of Windows to build for. */
#pragma once
