#include "app/state/cs-stored-snapshot.h"

static const char *const pages[] = { "overview", "profile", "flame", "timeline", NULL };
static const char *const kinds[] = { "top-down", "bottom-up", "flat", "hotspots", NULL };
static const char *const levels[] = { "function", "line", "loop", "file", "module", NULL };

/* Tells a run from the next one that is written to the same path. */
static char *
dup_fingerprint (const CsExperiment *profile)
{
  const CsExperimentInfo *info = cs_experiment_get_info (profile);
  const GPtrArray *metrics = cs_experiment_get_metrics (profile);
  g_autoptr (GString) text = g_string_new (NULL);
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_printf (text, "%u %u %u", cs_experiment_get_tree (profile)->n_rows, info->n_contexts,
                   info->n_threads);
  for (guint i = 0; i < metrics->len; i++)
    if (cs_metric_has_values (metrics->pdata[i]))
      g_string_append_printf (
        text, " %s",
        g_ascii_formatd (number, sizeof number, "%.10g", cs_metric_get_total (metrics->pdata[i])));
  return g_compute_checksum_for_string (G_CHECKSUM_MD5, text->str, -1);
}

/* The first and last position of each unbroken run. A choice in a later experiment group is not
 * kept. */
static void
describe_threads (GVariantDict *dict, const char *keyword, const CsThreadSelection *selection)
{
  GVariantBuilder runs;
  const GArray *positions;

  if (selection == NULL || cs_thread_selection_get_group (selection) != 1)
    return;

  positions = cs_thread_selection_get_positions (selection);
  g_variant_builder_init (&runs, G_VARIANT_TYPE ("a(uu)"));
  for (guint i = 0, first = 0; i < positions->len; i++)
    if (i + 1 == positions->len
        || g_array_index (positions, guint, i + 1) != g_array_index (positions, guint, i) + 1)
      {
        g_variant_builder_add (&runs, "(uu)", g_array_index (positions, guint, first),
                               g_array_index (positions, guint, i));
        first = i + 1;
      }
  g_variant_dict_insert_value (dict, keyword, g_variant_builder_end (&runs));
}

GVariant *
cs_snapshot_describe (const CsSnapshot *self, CsExperiment *profile)
{
  const CsQuery *query = self->query;
  g_autofree char *fingerprint = dup_fingerprint (profile);
  GVariantBuilder filters = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("av"));
  GVariantDict dict;

  for (guint i = 0; i < query->filters->len; i++)
    g_variant_builder_add (&filters, "v", cs_filter_describe (query->filters->pdata[i]));

  g_variant_dict_init (&dict, NULL);
  g_variant_dict_insert (&dict, "run", "s", fingerprint);
  g_variant_dict_insert (&dict, "page", "s", self->page);
  g_variant_dict_insert (&dict, "view", "(ssu)", kinds[query->kind], levels[query->level],
                         query->flattening);
  g_variant_dict_insert (&dict, "order", "(msb)", self->sorted, self->is_ascending);
  g_variant_dict_insert (&dict, "zoom", "(tu)", self->zoom.address, self->zoom.check);
  g_variant_dict_insert (&dict, "row", "(tub)", self->row.address, self->row.check,
                         self->is_row_chosen);
  g_variant_dict_insert (&dict, "filters", "av", &filters);
  describe_threads (&dict, "threads", query->has_range ? self->profile_threads : query->selection);
  if (query->has_range)
    {
      g_variant_dict_insert (&dict, "time", "(xx)", query->range.start, query->range.end);
      describe_threads (&dict, "lines", query->selection);
    }
  return g_variant_dict_end (&dict);
}

static gboolean
has_keyword (GVariant *description, const char *keyword)
{
  g_autoptr (GVariant) value = g_variant_lookup_value (description, keyword, NULL);

  return value != NULL;
}

gboolean
cs_snapshot_description_has_time (GVariant *description)
{
  return has_keyword (description, "time");
}

static gboolean
find_word (const char *const *words, const char *word, guint *position)
{
  for (*position = 0; words[*position] != NULL; (*position)++)
    if (g_str_equal (words[*position], word))
      return TRUE;
  return FALSE;
}

static gboolean
read_view (CsSnapshot *self, GVariant *description, const CsExperiment *profile)
{
  CsQuery *query = self->query;
  const char *page;
  const char *kind;
  const char *level;
  guint positions[3];

  if (!g_variant_lookup (description, "page", "&s", &page)
      || !g_variant_lookup (description, "view", "(&s&su)", &kind, &level, &query->flattening)
      || !find_word (pages, page, &positions[0]) || !find_word (kinds, kind, &positions[1])
      || !find_word (levels, level, &positions[2]))
    return FALSE;

  self->page = g_intern_string (page);
  query->kind = positions[1];
  query->level = positions[2];
  return (query->flattening == 0 || query->kind == CS_VIEW_FLAT)
         && query->flattening <= cs_experiment_get_tree (profile)->n_rows + 2
         && (query->kind >= CS_VIEW_FLAT || !cs_experiment_get_info (profile)->is_flat);
}

static gboolean
read_rows (CsSnapshot *self, GVariant *description)
{
  g_clear_pointer (&self->sorted, g_free);
  return g_variant_lookup (description, "order", "(msb)", &self->sorted, &self->is_ascending)
         && g_variant_lookup (description, "zoom", "(tu)", &self->zoom.address, &self->zoom.check)
         && g_variant_lookup (description, "row", "(tub)", &self->row.address, &self->row.check,
                              &self->is_row_chosen);
}

static gboolean
read_filters (CsQuery *query, GVariant *description)
{
  g_autoptr (GVariant) filters =
    g_variant_lookup_value (description, "filters", G_VARIANT_TYPE ("av"));

  for (gsize i = 0; filters != NULL && i < g_variant_n_children (filters); i++)
    {
      g_autoptr (GVariant) one = NULL;
      CsFilter *filter;

      g_variant_get_child (filters, i, "v", &one);
      filter = cs_filter_new_from_description (one);
      if (filter == NULL)
        return FALSE;
      g_ptr_array_add (query->filters, filter);
    }
  return filters != NULL;
}

/* @threads is NULL if there are none to choose from. */
static gboolean
read_threads (CsThreadSelection **selection,
              GVariant *description,
              const char *keyword,
              CsThreadList *threads)
{
  g_autoptr (GArray) positions = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GVariantIter) runs = NULL;
  guint32 next = 0;
  guint32 first;
  guint32 last;

  if (!has_keyword (description, keyword))
    return TRUE;
  if (threads == NULL || !g_variant_lookup (description, keyword, "a(uu)", &runs))
    return FALSE;

  while (g_variant_iter_next (runs, "(uu)", &first, &last))
    {
      if (first < next || first > last || last >= cs_thread_list_get_length (threads))
        return FALSE;
      for (next = first; next <= last; next++)
        g_array_append_val (positions, next);
    }
  if (positions->len > 0)
    *selection = cs_thread_selection_new (threads, positions);
  return positions->len > 0;
}

static CsThreadList *
get_first_group (const CsExperiment *profile)
{
  const GPtrArray *sources = cs_experiment_get_thread_sources (profile);

  return sources->len > 0 && cs_thread_source_get_group (sources->pdata[0]) == 1
           ? cs_thread_source_get_threads (sources->pdata[0])
           : NULL;
}

static gboolean
read_time (CsSnapshot *self, GVariant *description, CsExperiment *profile, CsProgress *progress)
{
  g_autoptr (CsTrace) trace = cs_experiment_load_trace (profile, progress, NULL);
  CsQuery *query = self->query;

  query->has_range = TRUE;
  self->profile_threads = g_steal_pointer (&query->selection);
  return trace != NULL
         && g_variant_lookup (description, "time", "(xx)", &query->range.start, &query->range.end)
         && query->range.start >= cs_trace_get_extent (trace).start
         && query->range.start < MIN (query->range.end, cs_trace_get_extent (trace).end)
         && read_threads (&query->selection, description, "lines", cs_trace_get_threads (trace));
}

CsSnapshot *
cs_snapshot_new_from_description (GVariant *description,
                                  CsExperiment *profile,
                                  const CsSnapshot *usual,
                                  CsProgress *progress)
{
  g_autoptr (CsSnapshot) self = cs_snapshot_copy (usual);
  g_autofree char *fingerprint = dup_fingerprint (profile);
  const char *run;

  return g_variant_lookup (description, "run", "&s", &run) && g_str_equal (run, fingerprint)
             && read_view (self, description, profile) && read_rows (self, description)
             && read_filters (self->query, description)
             && read_threads (&self->query->selection, description, "threads",
                              get_first_group (profile))
             && (!cs_snapshot_description_has_time (description)
                 || read_time (self, description, profile, progress))
           ? g_steal_pointer (&self)
           : NULL;
}
