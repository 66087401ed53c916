#pragma once

#include <string.h>

#include "support/cs-sketch.h"
#include "support/cs-test-files.h"

/* Offsets within records are those of HPCToolkit's doc/FORMATS.md. */

#define STATISTIC_ID(value_id) (2 * (value_id) + 5)

/* Not in HPCToolkit's usual order, since readers must go by name. */
static const char *const id_names[] = { "SUMMARY", "THREAD",     "NODE",     "RANK",
                                        "CORE",    "GPUCONTEXT", "GPUSTREAM" };

static const struct
{
  const char *name;
  guint8 type;
  guint8 propagation_bit;
} scopes[] = {
  [CS_SKETCH_POINT] = { "point", 1, 255 },
  [CS_SKETCH_FUNCTION] = { "function", 3, 0 },
  [CS_SKETCH_LEX_AWARE] = { "lex_aware", 0, 255 },
  [CS_SKETCH_EXECUTION] = { "execution", 2, 255 },
};

typedef struct
{
  const CsSketch *sketch;
  const char *folder;
  gsize extra; /* bytes after each record whose size is stored */
  guint n_scopes;
  CsSketchScope scopes[CS_SKETCH_N_SCOPES];
  guint n_ids;
  guint *position_of_id;
  GByteArray *out;
  gboolean is_recorded;
} Writer;

static inline gsize
reserve (Writer *self, gsize size)
{
  const gsize start = self->out->len;

  g_byte_array_set_size (self->out, start + size);
  for (gsize i = 0; i < size; i++)
    self->out->data[start + i] = 0;
  return start;
}

static inline gsize
reserve_aligned (Writer *self, gsize size)
{
  reserve (self, -self->out->len % 8);
  return reserve (self, size);
}

static inline void
put (Writer *self, gsize offset, guint width, guint64 value)
{
  for (guint i = 0; i < width; i++)
    self->out->data[offset + i] = (guint8) (value >> 8 * i);
}

static inline void
append_text (Writer *self, const char *text, gsize size)
{
  g_byte_array_append (self->out, (const guint8 *) text, size);
}

static inline void
begin_file (Writer *self, const char *tag, gsize n_sections)
{
  g_byte_array_set_size (self->out, 0);
  append_text (self, "HPCTOOLKIT", 10);
  append_text (self, tag, 4);
  append_text (self, self->extra > 0 ? "\4\1" : "\4\0", 2);
  reserve (self, 16 * n_sections);
}

static inline void
end_section (Writer *self, gsize section, gsize start)
{
  put (self, 0x10 + 16 * section, 8, self->out->len - start);
  put (self, 0x18 + 16 * section, 8, start);
}

static inline void
end_file (Writer *self, const char *footer, const char *name)
{
  reserve_aligned (self, 0);
  append_text (self, footer, 8);
  cs_test_write_data (self->folder, name, self->out->data, self->out->len);
}

/* Fills a header with an array's pointer, count and record size, and gives the first record. */
static inline gsize
put_array (Writer *self, gsize header, guint count_width, gsize count, gsize record_size)
{
  const gsize array = reserve_aligned (self, count * record_size);

  put (self, header, 8, array);
  put (self, header + 8, count_width, count);
  put (self, header + 8 + count_width, 1, record_size);
  return array;
}

void cs_sketch_write_meta (Writer *self);
