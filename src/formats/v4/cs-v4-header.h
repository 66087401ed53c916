#pragma once

#include "formats/cs-reader.h"

G_BEGIN_DECLS

typedef enum
{
  CS_V4_META,
  CS_V4_PROFILES,
  CS_V4_CCT,
  CS_V4_TRACE,
} CsV4FileType;

typedef enum
{
  CS_V4_META_GENERAL,
  CS_V4_META_ID_NAMES,
  CS_V4_META_METRICS,
  CS_V4_META_CONTEXTS,
  CS_V4_META_STRINGS,
  CS_V4_META_MODULES,
  CS_V4_META_FILES,
  CS_V4_META_FUNCTIONS,

  CS_V4_PROFILES_BLOCKS = 0,
  CS_V4_CCT_CONTEXTS = 0,
  CS_V4_TRACE_TRACKS = 0,
} CsV4Section;

/* The flags, relation and type of a context. */
enum
{
  CS_V4_HAS_FUNCTION = 1 << 0,
  CS_V4_HAS_PLACE = 1 << 1,
  CS_V4_HAS_ADDRESS = 1 << 2,
};
enum
{
  CS_V4_RELATION_LEXICAL,
  CS_V4_RELATION_CALL,
  CS_V4_RELATION_INLINED,
};
enum
{
  CS_V4_TYPE_FUNCTION,
  CS_V4_TYPE_LOOP,
  CS_V4_TYPE_LINE,
  CS_V4_TYPE_INSTRUCTION,
};

typedef struct
{
  const char *name;
  const char *signature;
  const char *footer;
} CsV4FileMarks;

typedef struct
{
  guint64 offset;
  guint32 count;
  guint stride;
} CsV4Table;

const CsV4FileMarks *cs_v4_get_file_marks (CsV4FileType type);

/* Opens a file of a database, and checks its signature, version and footer. A trace may lack its
 * footer, since what is left of it is still of use. */
CsReader *cs_v4_open_file (const char *path, CsV4FileType type, GError **error);

/* The offset of the footer, or the file's size if it has none. */
guint64 cs_v4_find_footer (CsReader *reader, CsV4FileType type);

guint cs_v4_get_minor_version (CsReader *reader);
guint64 cs_v4_find_section (CsReader *reader, CsV4Section section);

/* The offset at which a file stores the section's size, followed by its offset. */
guint64 cs_v4_locate_section_header (CsV4Section section);

/* The table that a section begins with, as an offset, a 32-bit count and a stride. It is empty if
 * it does not fit the file. */
CsV4Table cs_v4_read_table (CsReader *reader, CsV4Section section, guint least_stride);

static inline guint64
cs_v4_table_locate (const CsV4Table *table, guint64 position)
{
  return table->offset + position * table->stride;
}

/* The string that the pointer at @offset points to. */
char *cs_v4_dup_string (CsReader *reader, guint64 offset);

G_END_DECLS
