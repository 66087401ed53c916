#pragma once

#include "config.h"

#define CS_EXAMPLE_PATH PKGDATADIR "/examples/heat-16x4"

/* The same program sampled by real time, so that its trace also has the waiting. */
#define CS_TIMELINE_EXAMPLE "heat-16x4-realtime"
