#pragma once

#include "support/cs-sketch.h"

G_BEGIN_DECLS

typedef enum
{
  CS_SKETCH_PLAIN = 0,
  CS_SKETCH_NO_YAML = 1 << 0,
  CS_SKETCH_NO_LEX_AWARE = 1 << 1, /* as older databases are */
  CS_SKETCH_LONG_RECORDS = 1 << 2, /* as a later minor version might write */
  CS_SKETCH_RECORDED = 1 << 3,     /* marked as a recording, which needs callscope-threads.tsv */
} CsSketchFlags;

/* Writes the sketch in @text as a version 4 database titled "app", and gives its new folder.
 *
 * As in real databases, there are values for an id that the tree does not list, "point" is zero
 * on loops and lines, the per-thread "lex_aware" of a loop includes the loops inside it, and
 * statistics have other ids than per-thread values. */
char *cs_sketch_write (const char *text, CsSketchFlags flags);

G_END_DECLS
