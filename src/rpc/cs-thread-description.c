#include "rpc/cs-thread-description.h"

#include <string.h>

#include "model/cs-trace-source.h"

/* A CsThread without padding or quarks. */
typedef struct
{
  gint64 node;
  gint64 rank;
  gint64 thread;
  gint64 gpu_context;
  gint64 process;
  CsTimeRange lifetime;
  guint32 slot;
  guint32 duplicate_number;
  guint32 host; /* these three count the names from 1 */
  guint32 program;
  guint32 name;
  guint8 is_gpu_stream;
  guint8 is_in_team;
  guint8 is_helper;
  guint8 is_auxiliary;
} Record;

static guint32
number_name (GHashTable *numbers, GArray *names, GQuark name)
{
  if (name != 0 && !g_hash_table_contains (numbers, GUINT_TO_POINTER (name)))
    {
      g_array_append_vals (names, g_quark_to_string (name), strlen (g_quark_to_string (name)) + 1);
      g_hash_table_insert (numbers, GUINT_TO_POINTER (name),
                           GUINT_TO_POINTER (g_hash_table_size (numbers) + 1));
    }
  return GPOINTER_TO_UINT (g_hash_table_lookup (numbers, GUINT_TO_POINTER (name)));
}

GVariant *
cs_thread_list_describe (const CsThreadList *threads)
{
  const guint length = cs_thread_list_get_length (threads);
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) names = g_array_new (FALSE, FALSE, 1);
  g_autofree Record *records = g_new (Record, length);

  for (guint i = 0; i < length; i++)
    {
      const CsThread *thread = cs_thread_list_get (threads, i);

      records[i] = (Record){
        thread->node,
        thread->rank,
        thread->thread,
        thread->gpu_context,
        thread->process,
        thread->lifetime,
        thread->slot,
        cs_thread_list_get_duplicate_number (threads, i),
        .is_gpu_stream = thread->is_gpu_stream != FALSE,
        thread->is_in_team,
        thread->is_helper,
        thread->is_auxiliary,
      };
      records[i].host = number_name (numbers, names, thread->host);
      records[i].program = number_name (numbers, names, thread->program);
      records[i].name = number_name (numbers, names, thread->name);
    }
  return g_variant_new ("(@ay@ay)", cs_pack_array (names),
                        cs_pack (records, length, sizeof (Record)));
}

static GQuark
find_name (const GPtrArray *names, guint32 number)
{
  g_autofree char *name =
    number > 0 && number <= names->len ? g_utf8_make_valid (names->pdata[number - 1], -1) : NULL;

  return g_quark_from_string (name);
}

CsThreadList *
cs_thread_list_new_from_description (GVariant *description, GError **error)
{
  g_autoptr (GVariant) packed_names = g_variant_get_child_value (description, 0);
  g_autoptr (GVariant) packed_records = g_variant_get_child_value (description, 1);
  g_autoptr (GPtrArray) names = cs_unpack_texts (packed_names);
  g_autoptr (GArray) records = cs_unpack (packed_records, sizeof (Record), error);
  g_autofree CsThread *threads = NULL;
  g_autofree guint *duplicate_numbers = NULL;

  if (records == NULL)
    return NULL;

  threads = g_new (CsThread, records->len);
  duplicate_numbers = g_new (guint, records->len);
  for (guint i = 0; i < records->len; i++)
    {
      const Record *record = &g_array_index (records, Record, i);

      threads[i] = (CsThread){
        record->node,
        record->rank,
        record->thread,
        record->gpu_context,
        record->process,
        record->is_gpu_stream != 0,
        record->slot,
        find_name (names, record->host),
        find_name (names, record->program),
        find_name (names, record->name),
        record->is_in_team != 0,
        record->is_helper != 0,
        record->is_auxiliary != 0,
        { CLAMP (record->lifetime.start, 0, CS_LATEST_TIME),
          CLAMP (record->lifetime.end, 0, CS_LATEST_TIME) },
      };
      duplicate_numbers[i] = record->duplicate_number;
    }
  return cs_thread_list_new_numbered (threads, duplicate_numbers, records->len);
}
