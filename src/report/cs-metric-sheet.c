#include "report/cs-metric-sheet.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/cs-row-values.h"
#include "model/cs-compare.h"
#include "model/cs-error.h"
#include "report/cs-metric-groups.h"
#include "report/cs-titles.h"

/* The sections after the groups. */
enum
{
  BLANK_IN_ROW = CS_N_METRIC_GROUPS,
  BLANK_IN_RUN,
  N_SECTIONS,
};

/* An item that has yet to find its place. */
typedef struct Entry
{
  CsSheetItem item;
  guint group;
  struct Entry *whole;
  GPtrArray *parts;
} Entry;

typedef struct
{
  GPtrArray *entries;
  GHashTable *by_quantity; /* and statistic */
  GHashTable *by_metric;
} Draft;

static void
clear_item (gpointer data)
{
  CsSheetItem *item = data;

  g_clear_pointer (&item->label, g_free);
  g_clear_pointer (&item->keywords, g_free);
  g_clear_object (&item->metrics[CS_COST_INCLUSIVE]);
  g_clear_object (&item->metrics[CS_COST_EXCLUSIVE]);
}

static void
free_entry (gpointer data)
{
  Entry *entry = data;

  clear_item (&entry->item);
  g_ptr_array_unref (entry->parts);
  g_free (entry);
}

static void
clear_draft (Draft *self)
{
  g_ptr_array_unref (self->entries);
  g_hash_table_unref (self->by_quantity);
  g_hash_table_unref (self->by_metric);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Draft, clear_draft)

CsCost
cs_sheet_item_get_main_cost (const CsSheetItem *self)
{
  return self->metrics[CS_COST_INCLUSIVE] == NULL
             || (isnan (self->values[CS_COST_INCLUSIVE])
                 && !isnan (self->values[CS_COST_EXCLUSIVE]))
           ? CS_COST_EXCLUSIVE
           : CS_COST_INCLUSIVE;
}

static CsMetric *
get_main_metric (const CsSheetItem *item)
{
  return item->metrics[cs_sheet_item_get_main_cost (item)];
}

static const CsMetricInfo *
get_info (const Entry *entry)
{
  return cs_metric_get_info (get_main_metric (&entry->item));
}

static char *
dup_key (const char *quantity, CsStatistic statistic)
{
  g_autofree char *unitless = cs_unit_strip_from_name (quantity);

  return g_strdup_printf ("%u %s", statistic, unitless);
}

static Entry *
find_entry (const Draft *self, const char *quantity, CsStatistic statistic)
{
  g_autofree char *key = dup_key (quantity, statistic);

  return g_hash_table_lookup (self->by_quantity, key);
}

static Entry *
add_entry (Draft *self, const CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  const Entry *sum = info->is_derived ? NULL : find_entry (self, info->quantity, CS_STATISTIC_SUM);
  Entry *entry = g_new (Entry, 1);

  *entry = (Entry){
    .item = { .values = { NAN, NAN }, .share = NAN, .fraction = NAN, .part = CS_NO_PART },
    .group = sum != NULL ? sum->group : cs_metric_get_group (metric),
    .parts = g_ptr_array_new (),
  };
  g_ptr_array_add (self->entries, entry);
  if (!info->is_derived)
    g_hash_table_insert (self->by_quantity, dup_key (info->quantity, info->statistic), entry);
  return entry;
}

static Entry *
add_metric (Draft *self, CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  Entry *entry = info->is_derived ? NULL : find_entry (self, info->quantity, info->statistic);

  if (entry == NULL || entry->item.metrics[info->cost] != NULL
      || !g_str_equal (get_info (entry)->quantity, info->quantity))
    entry = add_entry (self, metric);
  entry->item.metrics[info->cost] = g_object_ref (metric);
  g_hash_table_insert (self->by_metric, metric, entry);
  return entry;
}

static void
add_metrics (Draft *self, const GPtrArray *metrics)
{
  for (guint i = 0; i < metrics->len; i++)
    {
      const CsMetricInfo *info = cs_metric_get_info (metrics->pdata[i]);

      if (info->visibility != CS_VISIBILITY_INTERNAL && !info->is_stand_in)
        add_metric (self, metrics->pdata[i]);
    }
}

/* The families of a profile are not those of its trace. */
static void
add_family (Draft *self, const CsMetricFamily *family)
{
  Entry *whole = g_hash_table_lookup (self->by_metric, family->whole);

  for (guint i = 0; i < family->parts->len; i++)
    {
      Entry *part = g_hash_table_lookup (self->by_metric, family->parts->pdata[i]);

      if (part == NULL || part->whole != NULL)
        continue;
      if (whole == NULL)
        {
          whole = add_metric (self, family->whole);
          whole->group = part->group;
        }
      part->whole = whole;
      part->item.part = i;
    }
}

/* VTune names a part after its whole: "Memory Bound:L1 Bound". */
static Entry *
find_named_whole (const Draft *self, const Entry *entry)
{
  const CsMetricInfo *info = get_info (entry);
  g_autofree char *name = g_strdup (info->quantity);
  char *colon;

  while (entry->group < CS_GROUP_GPU_INSTRUCTIONS && !info->is_derived
         && (colon = strrchr (name, ':')) != NULL)
    {
      Entry *whole;

      *colon = '\0';
      whole = find_entry (self, name, info->statistic);
      if (whole != NULL)
        return get_info (whole)->unit == info->unit ? whole : NULL;
    }
  return NULL;
}

static gboolean
is_blank_in_run (const CsMetric *metric)
{
  return metric == NULL
         || (cs_metric_is_empty (metric) && cs_metric_get_info (metric)->has_zero_inputs);
}

/* Most of a GPU run's metrics are zero throughout, and need no reading. */
static gboolean
read_values (Draft *self, CsMetricSheet *sheet, CsProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) metrics = g_ptr_array_new ();
  g_autoptr (GArray) values = NULL;

  for (guint i = 0; i < self->entries->len; i++)
    for (int cost = CS_COST_EXCLUSIVE; cost >= CS_COST_INCLUSIVE; cost--)
      {
        CsSheetItem *item = &((Entry *) self->entries->pdata[i])->item;

        if (!is_blank_in_run (item->metrics[cost]))
          g_ptr_array_add (metrics, item->metrics[cost]);
        else if (item->metrics[cost] != NULL)
          item->values[cost] = cs_metric_get_total (item->metrics[cost]);
      }

  values = cs_view_read_row (sheet->view, sheet->row, metrics, CS_ROW_VALUES_BUDGET, &sheet->kept,
                             progress, error);

  /* The inclusive cost comes second, so its share is the one that stays. */
  for (guint i = 0; values != NULL && i < metrics->len; i++)
    {
      Entry *entry = g_hash_table_lookup (self->by_metric, metrics->pdata[i]);
      const CsRowValue *read = &g_array_index (values, CsRowValue, i);

      entry->item.values[cs_metric_get_info (metrics->pdata[i])->cost] = read->value;
      if (!isnan (read->value))
        entry->item.share = read->share;
    }
  return values != NULL;
}

/* The root's self cost is stored as the total, which is no news beside the inclusive one. */
static void
drop_repeated_totals (Draft *self)
{
  for (guint i = 0; i < self->entries->len; i++)
    {
      CsSheetItem *item = &((Entry *) self->entries->pdata[i])->item;

      if (!isnan (item->values[CS_COST_INCLUSIVE]))
        item->values[CS_COST_EXCLUSIVE] = NAN;
    }
}

static gboolean
has_values (const CsSheetItem *item)
{
  return fabs (item->values[CS_COST_INCLUSIVE]) > 0 || fabs (item->values[CS_COST_EXCLUSIVE]) > 0;
}

static double
measure_fraction (const Entry *entry)
{
  const CsCost cost = cs_sheet_item_get_main_cost (&entry->item);
  const CsMetricInfo *info = get_info (entry);

  if (info->unit == CS_UNIT_PERCENT && !info->is_signed)
    return entry->item.values[cost] / 100;
  return entry->whole != NULL && info->is_additive && entry->whole->item.values[cost] > 0
           ? entry->item.values[cost] / entry->whole->item.values[cost]
           : NAN;
}

/* A whole stays in its group as long as any of its parts has something. */
static void
nest (Draft *self)
{
  for (guint i = 0; i < self->entries->len; i++)
    {
      Entry *entry = self->entries->pdata[i];

      entry->item.is_blank = TRUE;
      if (entry->whole == NULL)
        entry->whole = find_named_whole (self, entry);
    }

  for (guint i = 0; i < self->entries->len; i++)
    if (has_values (&((Entry *) self->entries->pdata[i])->item))
      for (Entry *entry = self->entries->pdata[i]; entry != NULL && entry->item.is_blank;
           entry = entry->whole)
        {
          entry->item.is_blank = FALSE;
          entry->item.fraction = measure_fraction (entry);
          if (entry->whole != NULL)
            g_ptr_array_add (entry->whole->parts, entry);
        }
}

static guint
get_section (const Entry *entry)
{
  if (!entry->item.is_blank)
    return entry->group;
  return is_blank_in_run (entry->item.metrics[CS_COST_INCLUSIVE])
             && is_blank_in_run (entry->item.metrics[CS_COST_EXCLUSIVE])
           ? BLANK_IN_RUN
           : BLANK_IN_ROW;
}

static const char *
get_section_title (guint section)
{
  if (section == BLANK_IN_ROW)
    return _ ("Nothing in This Row");
  return section == BLANK_IN_RUN ? _ ("Nothing in the Whole Run")
                                 : cs_metric_group_get_title (section);
}

static double
get_size (const Entry *entry)
{
  return fmax (entry->item.values[cs_sheet_item_get_main_cost (&entry->item)], 0);
}

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  return CS_COMPARE (get_size (*(Entry *const *) b), get_size (*(Entry *const *) a));
}

static void
name_item (CsSheetItem *item)
{
  const CsMetricInfo *info = cs_metric_get_info (get_main_metric (item));
  g_autofree char *title = cs_metric_dup_title_without_cost (get_main_metric (item));
  g_autofree char *words = g_strjoin (" ", title, info->name, info->description, NULL);
  const char *colon = item->depth > 0 ? strrchr (title, ':') : NULL;

  item->label = g_strchug (g_strdup (colon != NULL && colon[1] != '\0' ? colon + 1 : title));
  item->keywords = g_utf8_casefold (words, -1);
}

static void
append_with_parts (GArray *items, Entry *top)
{
  g_autoptr (GPtrArray) stack = g_ptr_array_new ();

  g_ptr_array_add (stack, top);
  while (stack->len > 0)
    {
      Entry *entry = g_ptr_array_steal_index (stack, stack->len - 1);
      CsSheetItem item;

      entry->item.depth = entry != top ? entry->whole->item.depth + 1 : 0;
      item = entry->item;
      for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
        if (item.metrics[cost] != NULL)
          g_object_ref (item.metrics[cost]);
      name_item (&item);
      g_array_append_val (items, item);

      g_ptr_array_sort (entry->parts, compare_sizes);
      for (guint i = entry->parts->len; i-- > 0;)
        g_ptr_array_add (stack, entry->parts->pdata[i]);
    }
}

static void
append_section (GArray *items, const Draft *draft, guint section)
{
  const guint start = items->len;

  for (guint group = 0; group < CS_N_METRIC_GROUPS; group++)
    for (guint i = 0; i < draft->entries->len; i++)
      {
        Entry *entry = draft->entries->pdata[i];

        if (entry->group == group && get_section (entry) == section
            && (entry->whole == NULL || entry->item.is_blank))
          append_with_parts (items, entry);
      }

  if (items->len > start)
    g_array_insert_vals (items, start,
                         &(CsSheetItem){ g_strdup (get_section_title (section)),
                                         .values = { NAN, NAN }, .share = NAN, .fraction = NAN },
                         1);
}

CsMetricSheet *
cs_metric_sheet_new (CsView *view,
                     CsRow row,
                     const GPtrArray *families,
                     const GPtrArray *formulas,
                     const CsMetricSheet *previous,
                     CsProgress *progress,
                     GError **error)
{
  g_autoptr (CsMetricSheet) self = g_atomic_rc_box_new0 (CsMetricSheet);
  g_auto (Draft) draft = { g_ptr_array_new_with_free_func (free_entry),
                           g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                           g_hash_table_new (NULL, NULL) };

  *self =
    (CsMetricSheet){ g_object_ref (view), row, g_array_new (FALSE, FALSE, sizeof (CsSheetItem)) };
  g_array_set_clear_func (self->items, clear_item);
  if (previous != NULL)
    g_set_object (&self->kept, previous->kept);

  add_metrics (&draft, formulas);
  add_metrics (&draft, cs_experiment_get_metrics (cs_view_get_experiment (view)));
  for (guint i = 0; i < families->len; i++)
    add_family (&draft, families->pdata[i]);
  if (!read_values (&draft, self, progress, error))
    return NULL;

  if (row == CS_ROOT_ROW)
    drop_repeated_totals (&draft);
  nest (&draft);
  for (guint section = 0; section < N_SECTIONS; section++)
    append_section (self->items, &draft, section);
  return g_steal_pointer (&self);
}

CsMetricSheet *
cs_metric_sheet_ref (CsMetricSheet *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_sheet (gpointer data)
{
  CsMetricSheet *self = data;

  g_object_unref (self->view);
  g_array_unref (self->items);
  g_clear_object (&self->kept);
}

void
cs_metric_sheet_unref (CsMetricSheet *self)
{
  g_atomic_rc_box_release_full (self, clear_sheet);
}

const CsSheetItem *
cs_metric_sheet_get_item (const CsMetricSheet *self, guint position)
{
  return &g_array_index (self->items, CsSheetItem, position);
}

gboolean
cs_sheet_item_matches (const CsSheetItem *self, const char *text)
{
  g_autofree char *folded = g_utf8_casefold (text, -1);
  g_auto (GStrv) words = g_strsplit (folded, " ", -1);
  gboolean matches = self->keywords != NULL;

  for (guint i = 0; matches && words[i] != NULL; i++)
    matches = strstr (self->keywords, words[i]) != NULL;
  return matches;
}

GArray *
cs_metric_sheet_search (const CsMetricSheet *self, const char *text)
{
  GArray *positions = g_array_new (FALSE, FALSE, sizeof (guint));
  guint requested_below = 0; /* the level of the last item taken, where headings are 0 */

  for (guint i = self->items->len; i-- > 0;)
    {
      const CsSheetItem *item = cs_metric_sheet_get_item (self, i);
      const guint level = item->keywords != NULL ? item->depth + 1 : 0;

      if (level >= requested_below && !cs_sheet_item_matches (item, text))
        continue;
      g_array_prepend_val (positions, i);
      requested_below = level;
    }
  return positions;
}

/* A statistic such as the mean would stand for its sum, which has an item of its own. */
static gboolean
has_spread (const CsSheetItem *item)
{
  const CsMetric *metric = get_main_metric (item);
  const CsStatistic statistic =
    metric != NULL ? cs_metric_get_info (metric)->statistic : CS_STATISTIC_OTHER;

  return has_values (item) && (statistic == CS_STATISTIC_SUM || statistic == CS_STATISTIC_OTHER);
}

GArray *
cs_metric_sheet_read_spreads (const CsMetricSheet *self, CsProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) metrics = g_ptr_array_new ();
  g_autofree CsSpread *read = NULL;
  GArray *spreads;

  for (guint i = 0; i < self->items->len; i++)
    if (has_spread (cs_metric_sheet_get_item (self, i)))
      g_ptr_array_add (metrics, get_main_metric (cs_metric_sheet_get_item (self, i)));

  read = cs_view_read_row_spreads (self->view, self->row, metrics, progress, error);
  if (read == NULL)
    return NULL;

  spreads = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (CsSpread)), self->items->len);
  for (guint i = 0, next = 0; i < self->items->len; i++)
    if (has_spread (cs_metric_sheet_get_item (self, i)))
      g_array_index (spreads, CsSpread, i) = read[next++];
  return spreads;
}
