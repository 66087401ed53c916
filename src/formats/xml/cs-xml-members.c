#include "formats/xml/cs-xml-members.h"

#define INDEX_OFFSET 8
#define ENTRY_SIZE 16
#define FOOTER G_GUINT64_CONSTANT (0xffffffffdeadf00d)
#define FIRST_GPU_STREAM 500

static gint64
get_field (const GMatchInfo *match, int number, guint base, gint64 fallback)
{
  g_autofree char *text = g_match_info_fetch (match, number);

  return text != NULL && *text != '\0' ? g_ascii_strtoll (text, NULL, base) : fallback;
}

static CsThread
identify (gint64 rank, gint64 number)
{
  CsThread thread = CS_THREAD_INIT;

  thread.rank = rank;
  thread.thread = number;
  thread.is_gpu_stream = number >= FIRST_GPU_STREAM;
  return thread;
}

guint
cs_xml_name_get_group (const GMatchInfo *match)
{
  return get_field (match, 1, 10, 1);
}

CsThread
cs_xml_name_get_thread (const GMatchInfo *match)
{
  CsThread thread = identify (get_field (match, 2, 10, 0), get_field (match, 3, 10, 0));

  thread.node = get_field (match, 4, 16, 0);
  thread.process = get_field (match, 5, 10, 0);
  return thread;
}

GArray *
cs_xml_list_members (CsReader *merged, gboolean *is_whole)
{
  const guint64 size = cs_file_get_size (merged->file);
  const guint32 n_members = cs_reader_be32 (merged, 4);
  GArray *members = g_array_new (FALSE, FALSE, sizeof (CsXmlMember));

  *is_whole = cs_reader_be64 (merged, size - sizeof (guint64)) == FOOTER;
  if (!cs_file_holds (merged->file, INDEX_OFFSET, n_members, ENTRY_SIZE))
    *is_whole = FALSE;
  else
    g_array_set_size (members, n_members);

  for (guint i = 0; i < members->len; i++)
    {
      const guint64 entry = INDEX_OFFSET + (guint64) i * ENTRY_SIZE;
      const guint32 rank = cs_reader_be32 (merged, entry);
      CsXmlMember *member = &g_array_index (members, CsXmlMember, i);

      member->thread = identify (rank, cs_reader_be32 (merged, entry + 4));
      member->start = cs_reader_be64 (merged, entry + 8);
      member->end = i + 1 < n_members ? cs_reader_be64 (merged, entry + ENTRY_SIZE + 8)
                                      : size - (*is_whole ? sizeof (guint64) : 0);
    }
  return members;
}
