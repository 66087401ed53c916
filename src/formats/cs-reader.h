#pragma once

#include <string.h>

#include "formats/cs-file.h"

G_BEGIN_DECLS

#define CS_READER_BLOCK_SIZE 16384
#define CS_READER_N_BLOCKS 128
#define CS_READER_MAX_RECORD 128

/* The bounds-checked reader for all binary files, with a small cache. For use by one thread. The
 * first failure is kept, and failed reads return zeros. So a parser reads on without testing each
 * field, and calls cs_reader_check() before it trusts what it has read. */
typedef struct
{
  CsFile *file;
  GError *error;
  guint64 string_budget;
  gsize slot_mask;

  /* Each block overlaps the next, so that no record is split. */
  struct
  {
    guint64 start;
    guint64 end;
    guint8 *bytes;
  } blocks[CS_READER_N_BLOCKS];
} CsReader;

CsReader *cs_reader_new (CsFile *file);

/* A reader for one pass from front to back. It keeps only one block, which stays in the CPU's
 * cache. */
CsReader *cs_reader_new_sequential (CsFile *file);

void cs_reader_free (CsReader *self);

/* Notes that the file is damaged, and how. Returns FALSE. */
gboolean cs_reader_fail (CsReader *self, const char *cause);

/* Fails unless @count records of @stride bytes, no less than @least_stride, fit from @offset. */
gboolean cs_reader_expect_array (CsReader *self,
                                 guint64 offset,
                                 guint64 count,
                                 guint stride,
                                 guint least_stride);

gboolean cs_reader_check (const CsReader *self, GError **error);

/* A NUL-terminated string; empty for offset 0. */
char *cs_reader_dup_string (CsReader *self, guint64 offset);

const guint8 *cs_reader_fetch (CsReader *self, guint64 offset, gsize size);

/* At most CS_READER_MAX_RECORD bytes, valid until the reader's next use. */
static inline const guint8 *
cs_reader_peek (CsReader *self, guint64 offset, gsize size)
{
  const gsize slot = offset / CS_READER_BLOCK_SIZE & self->slot_mask;
  const guint64 start = self->blocks[slot].start;
  const guint64 end = self->blocks[slot].end;

  if (G_LIKELY (offset >= start && offset < end && size <= end - offset))
    return self->blocks[slot].bytes + (offset - start);
  return cs_reader_fetch (self, offset, size);
}

#define CS_DEFINE_LOADER(name, bits, ORDER)                                                        \
  static inline guint##bits cs_load_##name (const guint8 *bytes)                                   \
  {                                                                                                \
    guint##bits value;                                                                             \
                                                                                                   \
    memcpy (&value, bytes, sizeof value);                                                          \
    return GUINT##bits##_FROM_##ORDER (value);                                                     \
  }                                                                                                \
                                                                                                   \
  static inline guint##bits cs_reader_##name (CsReader *self, guint64 offset)                      \
  {                                                                                                \
    return cs_load_##name (cs_reader_peek (self, offset, sizeof (guint##bits)));                   \
  }

/* cs_load_le16 (bytes), cs_reader_le16 (reader, offset) and so on. */
CS_DEFINE_LOADER (le16, 16, LE)
CS_DEFINE_LOADER (le32, 32, LE)
CS_DEFINE_LOADER (le64, 64, LE)
CS_DEFINE_LOADER (be16, 16, BE)
CS_DEFINE_LOADER (be32, 32, BE)
CS_DEFINE_LOADER (be64, 64, BE)

static inline guint8
cs_reader_byte (CsReader *self, guint64 offset)
{
  return *cs_reader_peek (self, offset, 1);
}

static inline double
cs_double_from_bits (guint64 bits)
{
  double value;

  memcpy (&value, &bits, sizeof value);
  return value;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsReader, cs_reader_free)

G_END_DECLS
