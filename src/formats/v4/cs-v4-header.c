#include "formats/v4/cs-v4-header.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"

#define SIGNATURE_SIZE 14
#define FOOTER_SIZE 8
#define SECTIONS_OFFSET 0x10

static const CsV4FileMarks file_types[] = {
  [CS_V4_META] = { "meta.db", "HPCTOOLKITmeta", "_meta.db" },
  [CS_V4_PROFILES] = { "profile.db", "HPCTOOLKITprof", "_prof.db" },
  [CS_V4_CCT] = { "cct.db", "HPCTOOLKITctxt", "__ctx.db" },
  [CS_V4_TRACE] = { "trace.db", "HPCTOOLKITtrce", "trace.db" },
};

const CsV4FileMarks *
cs_v4_get_file_marks (CsV4FileType type)
{
  return &file_types[type];
}

/* The drafts carry the final signature and version, and differ in the sizes of their records. */
static gboolean
is_draft (CsReader *reader, CsV4FileType type)
{
  if (type == CS_V4_META)
    return cs_reader_byte (reader, cs_v4_find_section (reader, CS_V4_META_METRICS) + 0x0c) == 24;
  return type == CS_V4_PROFILES
         && cs_reader_byte (reader, cs_v4_find_section (reader, CS_V4_PROFILES_BLOCKS) + 0x0c)
              == 40;
}

guint64
cs_v4_find_footer (CsReader *reader, CsV4FileType type)
{
  const guint64 size = cs_file_get_size (reader->file);

  return size >= SECTIONS_OFFSET + FOOTER_SIZE
             && memcmp (cs_reader_peek (reader, size - FOOTER_SIZE, FOOTER_SIZE),
                        file_types[type].footer, FOOTER_SIZE)
                  == 0
           ? size - FOOTER_SIZE
           : size;
}

static gboolean
check_file (CsReader *reader, CsV4FileType type, GError **error)
{
  const char *path = cs_file_get_path (reader->file);
  const guint64 size = cs_file_get_size (reader->file);
  const gsize compared = MIN (size, SIGNATURE_SIZE);
  guint major;

  if (size == 0)
    return cs_fail_in_file (error, CS_ERROR_DAMAGED, path, _ ("the file is empty"));
  if (memcmp (cs_reader_peek (reader, 0, compared), file_types[type].signature, compared) != 0)
    return cs_reader_check (reader, error)
           && cs_fail_in_file (error, CS_ERROR_DAMAGED, path,
                               _ ("the file is damaged, or is not HPCToolkit’s %s"),
                               file_types[type].name);

  major = size > SIGNATURE_SIZE ? cs_reader_byte (reader, SIGNATURE_SIZE) : 4;
  if (major != 4)
    return cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, path,
                            _ ("the format has version %u, and Callscope reads version 4"), major);

  if (type != CS_V4_TRACE && cs_v4_find_footer (reader, type) == size)
    return cs_fail_in_file (error, CS_ERROR_DAMAGED, path,
                            _ ("the file is cut short, or still being written"));

  if (is_draft (reader, type))
    return cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, path,
                            _ ("this is a 2022 draft of the version 4 format; run a current "
                               "hpcprof on the measurements to regenerate the database"));
  return cs_reader_check (reader, error);
}

CsReader *
cs_v4_open_file (const char *path, CsV4FileType type, GError **error)
{
  g_autoptr (CsFile) file = cs_file_open (path, error);
  g_autoptr (CsReader) reader = file != NULL ? cs_reader_new (file) : NULL;

  if (reader == NULL || !check_file (reader, type, error))
    return NULL;
  return g_steal_pointer (&reader);
}

guint
cs_v4_get_minor_version (CsReader *reader)
{
  return cs_reader_byte (reader, SIGNATURE_SIZE + 1);
}

guint64
cs_v4_locate_section_header (CsV4Section section)
{
  return SECTIONS_OFFSET + (guint64) section * 16;
}

guint64
cs_v4_find_section (CsReader *reader, CsV4Section section)
{
  return cs_reader_le64 (reader, cs_v4_locate_section_header (section) + 8);
}

CsV4Table
cs_v4_read_table (CsReader *reader, CsV4Section section, guint least_stride)
{
  const guint64 start = cs_v4_find_section (reader, section);
  CsV4Table table;

  table.offset = cs_reader_le64 (reader, start);
  table.count = cs_reader_le32 (reader, start + 0x08);
  table.stride = section >= CS_V4_META_MODULES ? cs_reader_le16 (reader, start + 0x0c)
                                               : cs_reader_byte (reader, start + 0x0c);
  if (!cs_reader_expect_array (reader, table.offset, table.count, table.stride, least_stride))
    table.count = 0;
  return table;
}

char *
cs_v4_dup_string (CsReader *reader, guint64 offset)
{
  return cs_reader_dup_string (reader, cs_reader_le64 (reader, offset));
}
