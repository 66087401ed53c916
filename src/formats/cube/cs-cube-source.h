#pragma once

#include "formats/cube/cs-cube-column.h"
#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* The values of a Cube file, read on demand, with inputs as for CsColumnInfo. */
#define CS_TYPE_CUBE_SOURCE (cs_cube_source_get_type ())
G_DECLARE_FINAL_TYPE (CsCubeSource, cs_cube_source, CS, CUBE_SOURCE, GObject)

/* @columns is an array of CsCubeColumn. */
CsCubeSource *cs_cube_source_new (CsTree *tree, GPtrArray *columns, CsThreadList *threads);

G_END_DECLS
