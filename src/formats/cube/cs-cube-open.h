#pragma once

#include "formats/cs-format.h"

G_BEGIN_DECLS

/* A Cube 4 file, as Score-P and Scalasca write them, or its folder. */
extern const CsFormat cs_cube_format;

G_END_DECLS
