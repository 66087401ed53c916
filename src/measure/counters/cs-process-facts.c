#include "config.h"

#include "measure/counters/cs-process-facts.h"

#include "measure/counters/cs-papi.h"

#include <glib/gi18n.h>
#include <papi.h>

#define KIB 1024.0

static void
add_kibibytes (CsItem *item, const char *property, long long size)
{
  cs_item_add_number (item, property, KIB * (double) size, CS_UNIT_BYTES);
}

/* This one call works without starting PAPI, and a forked process would have other figures. */
void
cs_process_describe_memory (GPtrArray *items)
{
  PAPI_dmem_info_t memory;
  CsItem *item;

  if (PAPI_get_dmem_info (&memory) != PAPI_OK)
    return;

  item = cs_items_add (items, "");
  add_kibibytes (item, N_ ("virtual size"), memory.size);
  add_kibibytes (item, N_ ("resident"), memory.resident);
  add_kibibytes (item, N_ ("peak resident"), memory.high_water_mark);
  add_kibibytes (item, N_ ("shared"), memory.shared);
  add_kibibytes (item, N_ ("code"), memory.text);
  add_kibibytes (item, N_ ("libraries"), memory.library);
  add_kibibytes (item, N_ ("heap"), memory.heap);
  add_kibibytes (item, N_ ("stack"), memory.stack);
  add_kibibytes (item, N_ ("locked"), memory.locked);
  cs_item_add_positive (item, N_ ("page size"), (double) memory.pagesize, CS_UNIT_BYTES);
}

static void
write_executable (FILE *records)
{
  const PAPI_exe_info_t *info = PAPI_get_executable_info ();
  PAPI_address_map_t map;

  if (info == NULL)
    return;

  map = info->address_info;
  g_strlcpy (map.name, info->fullname, sizeof map.name);
  (void) fwrite (&map, sizeof map, 1, records);
}

static void
write_libraries (FILE *records)
{
  const PAPI_shlib_info_t *info = PAPI_get_shared_lib_info ();

  if (info != NULL && info->count > 0)
    (void) fwrite (info->map, sizeof *info->map, info->count, records);
}

static void
add_range (CsItem *item, const char *property, gconstpointer start, gconstpointer end)
{
  g_autofree char *text = g_strdup_printf ("%p-%p", start, end);

  if (start != NULL)
    cs_item_add_text (item, property, text);
}

static gboolean
describe_maps (GPtrArray *items, CsPapiListing listing, GError **error)
{
  g_autoptr (GArray) maps = cs_papi_list (listing, sizeof (PAPI_address_map_t), error);

  for (guint i = 0; maps != NULL && i < maps->len; i++)
    {
      const PAPI_address_map_t *map = &g_array_index (maps, PAPI_address_map_t, i);
      CsItem *item = cs_items_add (items, map->name);

      add_range (item, N_ ("text"), map->text_start, map->text_end);
      add_range (item, N_ ("data"), map->data_start, map->data_end);
      add_range (item, N_ ("bss"), map->bss_start, map->bss_end);
    }
  return maps != NULL;
}

gboolean
cs_process_describe_executable (GPtrArray *items, GError **error)
{
  return describe_maps (items, write_executable, error);
}

gboolean
cs_process_describe_libraries (GPtrArray *items, GError **error)
{
  return describe_maps (items, write_libraries, error);
}
