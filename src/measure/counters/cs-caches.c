#include "config.h"

#include "measure/counters/cs-caches.h"

#include "report/cs-numbers.h"

#include <glib/gi18n.h>
#include <papi.h>

#define KIB 1024.0

static const char *const kind_names[] = {
  [CS_CACHE_UNIFIED] = N_ ("unified"),         [CS_CACHE_DATA] = N_ ("data"),
  [CS_CACHE_INSTRUCTION] = N_ ("instruction"), [CS_CACHE_TRACE] = N_ ("trace"),
  [CS_CACHE_VECTOR] = N_ ("vector"),
};

static void
write_cache (FILE *records, int type, CsCache cache)
{
  switch (PAPI_MH_CACHE_TYPE (type))
    {
    case PAPI_MH_TYPE_EMPTY:
      return;
    case PAPI_MH_TYPE_DATA:
      cache.kind = CS_CACHE_DATA;
      break;
    case PAPI_MH_TYPE_INST:
      cache.kind = CS_CACHE_INSTRUCTION;
      break;
    case PAPI_MH_TYPE_TRACE:
      cache.kind = CS_CACHE_TRACE;
      break;
    case PAPI_MH_TYPE_VECTOR:
      cache.kind = CS_CACHE_VECTOR;
      break;
    default:
      cache.kind = CS_CACHE_UNIFIED;
    }
  (void) fwrite (&cache, sizeof cache, 1, records);
}

void
cs_caches_write (FILE *records)
{
  const PAPI_hw_info_t *hardware = PAPI_get_hardware_info ();
  const int n_levels = hardware != NULL ? hardware->mem_hierarchy.levels : 0;

  for (int level = 0; level < MIN (n_levels, PAPI_MAX_MEM_HIERARCHY_LEVELS); level++)
    for (int i = 0; i < PAPI_MH_MAX_LEVELS; i++)
      {
        const PAPI_mh_cache_info_t *cache = &hardware->mem_hierarchy.level[level].cache[i];
        const PAPI_mh_tlb_info_t *tlb = &hardware->mem_hierarchy.level[level].tlb[i];

        write_cache (records, cache->type,
                     (CsCache){ .level = level + 1,
                                .size = cache->size,
                                .entry_size = cache->line_size,
                                .n_entries = cache->num_lines,
                                .associativity = cache->associativity });
        write_cache (records, tlb->type,
                     (CsCache){ .is_tlb = TRUE,
                                .level = level + 1,
                                .size = (double) tlb->page_size * tlb->num_entries,
                                .entry_size = tlb->page_size,
                                .n_entries = tlb->num_entries,
                                .associativity = tlb->associativity });
      }
}

/* Empty if there is no such file. */
static char *
read_attribute (const char *folder, guint index, const char *name)
{
  g_autofree char *path = g_strdup_printf ("%s/index%u/%s", folder, index, name);
  char *text = NULL;

  return g_file_get_contents (path, &text, NULL, NULL) ? g_strstrip (text) : g_strdup ("");
}

static int
count_bits (const char *hexadecimal)
{
  int n_bits = 0;

  for (const char *digit = hexadecimal; *digit != '\0'; digit++)
    n_bits += __builtin_popcount (MAX (0, g_ascii_xdigit_value (*digit)));
  return n_bits;
}

void
cs_caches_complete (GArray *caches, const char *folder)
{
  for (guint index = 0;; index++)
    {
      g_autofree char *level = read_attribute (folder, index, "level");
      g_autofree char *kind = read_attribute (folder, index, "type");
      g_autofree char *kibibytes = read_attribute (folder, index, "size");
      g_autofree char *threads = read_attribute (folder, index, "shared_cpu_map");

      if (level[0] == '\0')
        return;

      for (guint i = 0; i < caches->len; i++)
        {
          CsCache *cache = &g_array_index (caches, CsCache, i);

          if (!cache->is_tlb && cache->level == g_ascii_strtoll (level, NULL, 10)
              && g_ascii_strcasecmp (kind, kind_names[cache->kind]) == 0)
            {
              cache->instance_size = KIB * g_ascii_strtod (kibibytes, NULL);
              cache->n_sharing_threads = count_bits (threads);
            }
        }
    }
}

char *
cs_cache_dup_title (const CsCache *self)
{
  return g_strdup_printf ("L%d %s", self->level, _ (kind_names[self->kind]));
}

CsItem *
cs_cache_add_item (const CsCache *self, GPtrArray *items)
{
  g_autoptr (GString) name = g_string_new (NULL);
  CsItem *item;

  g_string_printf (name, "L%d %s", self->level, kind_names[self->kind]);
  if (self->is_tlb && self->entry_size > 0)
    {
      const CsScale scale = cs_scale_choose (self->entry_size, CS_UNIT_BYTES);

      g_string_append_printf (name, ", %.0f %s pages", self->entry_size / scale.divisor,
                              scale.suffix);
    }
  item = cs_items_add (items, name->str);

  cs_item_add_positive (item, self->is_tlb ? N_ ("reach") : N_ ("size"), self->size, CS_UNIT_BYTES);
  cs_item_add_positive (item, self->is_tlb ? N_ ("page size") : N_ ("line size"), self->entry_size,
                        CS_UNIT_BYTES);
  cs_item_add_positive (item, self->is_tlb ? N_ ("entries") : N_ ("lines"), self->n_entries,
                        CS_UNIT_NONE);
  if (self->associativity == CS_FULLY_ASSOCIATIVE)
    cs_item_add_text (item, N_ ("associativity"), "full");
  else
    cs_item_add_positive (item, N_ ("associativity"), self->associativity, CS_UNIT_NONE);
  if (!self->is_tlb)
    {
      cs_item_add_positive (item, N_ ("size of one"), self->instance_size, CS_UNIT_BYTES);
      cs_item_add_positive (item, N_ ("threads sharing one"), self->n_sharing_threads,
                            CS_UNIT_NONE);
    }
  return item;
}
