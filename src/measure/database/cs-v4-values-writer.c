#include "measure/database/cs-draft-cells.h"
#include "measure/database/cs-v4-output.h"
#include "measure/database/cs-v4-writers.h"

#define TABLE_HEADER_SIZE 16
#define PROFILE_SIZE 48
#define CONTEXT_SIZE 32
#define PROFILE_VALUE_SIZE 10
#define INDEX_ALIGNMENT 4
#define TUPLES_SECTION ((CsV4Section) 1)
#define IS_SUMMARY 1
#define IS_PHYSICAL 1

/* The values of one profile or context, and right after them their index. */
typedef struct
{
  guint64 n_values;
  guint64 values;
  guint32 n_runs;
  guint64 index;
} Block;

static Block
put_profile (CsV4Output *out, const CsDraftCell *cells, gsize n_cells)
{
  Block block = { n_cells,
                  cs_v4_output_align (out, INDEX_ALIGNMENT, n_cells * PROFILE_VALUE_SIZE) };

  for (gsize i = 0; i < n_cells; i++)
    {
      CS_V4_PUT (out, "H", cells[i].key);
      cs_v4_output_put_double (out, cells[i].value);
    }

  block.index = out->at;
  for (gsize i = 0; i < n_cells; i++)
    if (i == 0 || cells[i].context != cells[i - 1].context)
      {
        CS_V4_PUT (out, "IQ", cells[i].context, i);
        block.n_runs++;
      }
  return block;
}

static Block
put_context (CsV4Output *out, const CsDraftCell *cells, gsize n_cells)
{
  Block block = { n_cells, cs_v4_output_align (out, INDEX_ALIGNMENT, 0) };

  for (gsize i = 0; i < n_cells; i++)
    {
      CS_V4_PUT (out, "I", cells[i].profile);
      cs_v4_output_put_double (out, cells[i].value);
    }

  block.index = out->at;
  for (gsize i = 0; i < n_cells; i++)
    if (i == 0 || cells[i].key != cells[i - 1].key)
      {
        CS_V4_PUT (out, "HQ", cells[i].key, i);
        block.n_runs++;
      }
  return block;
}

/* @nodes numbers the hosts in the order in which they come. */
static guint64
put_tuple (CsV4Output *out, const CsDraft *draft, const CsDraftThread *thread, GHashTable *nodes)
{
  const guint64 offset = out->at;
  gpointer host = GUINT_TO_POINTER (thread->host);

  if (!g_hash_table_contains (nodes, host))
    g_hash_table_insert (nodes, host, GUINT_TO_POINTER (g_hash_table_size (nodes)));

  CS_V4_PUT (out, "H......", thread->rank >= 0 ? 3 : 2);
  CS_V4_PUT (out, "B.HIQ", CS_ID_NODE, IS_PHYSICAL,
             GPOINTER_TO_UINT (g_hash_table_lookup (nodes, host)),
             g_str_hash (cs_symbols_get_string (draft->symbols, thread->host)));
  if (thread->rank >= 0)
    CS_V4_PUT (out, "B.HIQ", CS_ID_RANK, 0, thread->rank, thread->rank);
  CS_V4_PUT (out, "B.HIQ", CS_ID_THREAD, 0, thread->number, thread->number);
  return offset;
}

static gboolean
write_profiles (const CsDraft *draft, const GArray *cells, const char *folder, GError **error)
{
  const guint32 n_profiles = draft->threads->len + 1;
  const CsDraftCell *all = (const CsDraftCell *) cells->data;
  g_autofree Block *blocks = g_new (Block, n_profiles);
  g_autofree guint64 *tuples = g_new0 (guint64, n_profiles);
  g_autoptr (GHashTable) nodes = g_hash_table_new (NULL, NULL);
  CsV4Output out;

  cs_v4_output_open (&out, folder, CS_V4_PROFILES, 2);
  for (guint32 profile = 0, start = 0, end = 0; profile < n_profiles; profile++, start = end)
    {
      while (end < cells->len && all[end].profile == profile)
        end++;
      blocks[profile] = put_profile (&out, all + start, end - start);
    }

  cs_v4_output_begin_section (&out);
  for (guint32 profile = 1; profile < n_profiles; profile++)
    tuples[profile] = put_tuple (&out, draft, draft->threads->pdata[profile - 1], nodes);
  cs_v4_output_end_section (&out, TUPLES_SECTION);

  CS_V4_PUT (&out, "QIB...", cs_v4_output_begin_section (&out) + TABLE_HEADER_SIZE, n_profiles,
             PROFILE_SIZE);
  for (guint32 i = 0; i < n_profiles; i++)
    CS_V4_PUT (&out, "QQI....QQI....", blocks[i].n_values, blocks[i].values, blocks[i].n_runs,
               blocks[i].index, tuples[i], i == 0 ? IS_SUMMARY : 0);
  cs_v4_output_end_section (&out, CS_V4_PROFILES_BLOCKS);
  return cs_v4_output_close (&out, error);
}

/* The summary goes last, since cct.db has none. */
static int
compare_by_context (gconstpointer a, gconstpointer b)
{
  const CsDraftCell *first = a;
  const CsDraftCell *second = b;

  if ((first->profile == 0) != (second->profile == 0))
    return first->profile == 0 ? 1 : -1;
  if (first->context != second->context)
    return first->context < second->context ? -1 : 1;
  return first->key - second->key;
}

static gboolean
write_contexts (guint32 n_contexts, GArray *cells, const char *folder, GError **error)
{
  const CsDraftCell *all = (const CsDraftCell *) cells->data;
  g_autofree Block *blocks = g_new (Block, n_contexts);
  CsV4Output out;

  /* The sort is stable, so profiles stay in order. */
  g_array_sort (cells, compare_by_context);
  cs_v4_output_open (&out, folder, CS_V4_CCT, 1);
  for (guint32 id = 0, start = 0, end = 0; id < n_contexts; id++, start = end)
    {
      while (end < cells->len && all[end].context == id && all[end].profile != 0)
        end++;
      blocks[id] = put_context (&out, all + start, end - start);
    }

  CS_V4_PUT (&out, "QIB...", cs_v4_output_begin_section (&out) + TABLE_HEADER_SIZE, n_contexts,
             CONTEXT_SIZE);
  for (guint32 id = 0; id < n_contexts; id++)
    CS_V4_PUT (&out, "QQH......Q", blocks[id].n_values, blocks[id].values, blocks[id].n_runs,
               blocks[id].index);
  cs_v4_output_end_section (&out, CS_V4_CCT_CONTEXTS);
  return cs_v4_output_close (&out, error);
}

gboolean
cs_v4_write_values (const CsDraft *draft,
                    const CsDatabaseInfo *info,
                    const char *folder,
                    GError **error)
{
  g_autoptr (GArray) cells = cs_draft_dup_cells (draft, info);

  return write_profiles (draft, cells, folder, error)
         && write_contexts (cs_tree_builder_get_n_nodes (draft->contexts), cells, folder, error);
}
