#include "measure/database/cs-v4-blocks.h"

#include "model/cs-compare.h"

#define COPY_SIZE (1 << 20)

static int
compare_owners (gconstpointer a, gconstpointer b)
{
  return CS_COMPARE (((const CsV4Block *) a)->owner, ((const CsV4Block *) b)->owner);
}

gboolean
cs_v4_join_blocks (const CsV4Job *job,
                   CsV4FileType type,
                   CsV4Output *scratch,
                   GArray *blocks,
                   guint64 *end,
                   GError **error)
{
  const guint64 size = scratch->at;
  const guint64 start = cs_v4_get_header_size (type) + cs_team_add_up_before (job->team, size, end);
  g_autofree char *bytes = g_malloc (MIN (size, COPY_SIZE));
  CsV4Output out;

  *end += cs_v4_get_header_size (type);
  cs_v4_output_open_part (&out, job->folder, type, start, size);
  for (guint64 at = 0;
       at < size && *error == NULL && cs_progress_update (job->progress, size, size, error);
       at += COPY_SIZE)
    {
      cs_v4_output_read (scratch, at, bytes, MIN (size - at, COPY_SIZE));
      cs_v4_output_put_bytes (&out, bytes, MIN (size - at, COPY_SIZE));
    }
  cs_v4_output_close (scratch, error);
  cs_v4_output_close (&out, error);

  for (guint i = 0; i < blocks->len; i++)
    {
      g_array_index (blocks, CsV4Block, i).values += start;
      g_array_index (blocks, CsV4Block, i).index += start;
    }
  cs_team_gather_items (job->team, blocks);
  if (cs_team_is_leader (job->team))
    g_array_sort (blocks, compare_owners);
  return cs_team_agree (job->team, error);
}
