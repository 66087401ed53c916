#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A Cube file in the making, with the wrong tar checksums that Score-P writes. */
typedef struct
{
  GByteArray *bytes;
  guint n_threads;
  gboolean is_big_endian;
  gboolean is_compressed;
} CubeWriter;

void cube_add_member (CubeWriter *self, const char *name, gconstpointer data, gsize size);

/* The index and the data of a metric, such as "0" or "ghost_3". @positions is NULL for an index
 * without a list. @values has a row for each, stored as doubles, or as integers of @size bytes. */
void cube_add_metric (CubeWriter *self,
                      const char *name,
                      const guint32 *positions,
                      guint n_rows,
                      const double *values,
                      guint size);

/* @metrics and @program are the insides of those elements. The threads are those of one rank,
 * unless there is a @system. */
char *cube_dup_anchor (const CubeWriter *self,
                       const char *metrics,
                       const char *program,
                       const char *system);

/* Adds the anchor (optional), frees the bytes, and gives the path of the file. */
char *cube_finish (CubeWriter *self, const char *anchor);

#define AS_DOUBLES 0

#define CUBE_METRIC(id, name, type, values, inside)                                                \
  "<metric id='" #id "' type='" type "'><uniq_name>" name "</uniq_name><dtype>" values             \
  "</dtype>" inside "</metric>"

#define CUBE_REGION(id, name, file, paradigm, role)                                                \
  "<region id='" #id "' mod='" file "' begin='7'><name>" name "</name><paradigm>" paradigm         \
  "</paradigm><role>" role "</role></region>"

G_END_DECLS
