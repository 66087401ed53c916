#include "report/flame/cs-flame.h"

#include <glib/gi18n.h>

#include "analysis/spread/cs-view-spread.h"
#include "analysis/views/cs-merged-rows.h"
#include "model/cs-error.h"
#include "report/cs-titles.h"
#include "report/flame/cs-flame-change.h"
#include "report/flame/cs-flame-parts.h"

/* Once either is spent, the next level is the last. A level of callers takes time and memory for
 * every context in it. */
#define BOX_BUDGET 60000
#define CONTEXT_BUDGET 12000000

/* Short of where chains of callers end, so that a merged box shows that they go on. */
#define MAX_DEPTH (CS_MAX_CALLER_DEPTH - 1)

/* XML rounds its values, so that children may exceed their parent by this factor. */
#define ROUNDING 1.001

typedef struct
{
  CsFlame *flame;
  const CsFlameOptions *options;
  gsize n_contexts;
} Builder;

static int
compare_parts (gconstpointer first, gconstpointer second)
{
  const CsFlamePart *a = first;
  const CsFlamePart *b = second;

  if (a->value != b->value)
    return a->value < b->value ? 1 : -1;
  return cs_row_compare (&a->row, &b->row);
}

static void
append_child (CsFlame *self, guint parent, CsFlameBox child)
{
  CsFlameBox *above = &g_array_index (self->boxes, CsFlameBox, parent);

  child.parent = parent;
  child.scope = cs_view_get_scope (self->view, child.row);
  child.depth = above->depth + 1;
  if (above->n_children++ == 0)
    above->first_child = self->boxes->len;
  g_array_append_val (self->boxes, child);
}

static void
add_children (Builder *builder, guint position, gboolean is_last)
{
  CsFlame *self = builder->flame;
  const CsFlameBox parent = *cs_flame_get_box (self, position);
  g_autoptr (GArray) parts =
    cs_flame_list_parts (self->view, parent.row, self->metric, builder->options->is_frames_only);
  g_autoptr (CsContextSet) contexts = cs_view_list_contexts (self->view, parent.row);
  CsFlameBox merged = { .row = parent.row, .start = parent.start };
  double sum = 0;
  double scale;

  g_array_sort (parts, compare_parts);
  for (guint i = 0; i < parts->len; i++)
    sum += g_array_index (parts, CsFlamePart, i).value;
  scale = parent.width / MAX (sum, parent.value);

  for (guint i = 0; i < parts->len; i++)
    {
      const CsFlamePart *part = &g_array_index (parts, CsFlamePart, i);
      const double width = part->value * scale;

      if (is_last || width * builder->options->resolution < 1)
        {
          merged.n_merged++;
          merged.value += part->value;
          continue;
        }
      append_child (
        self, position,
        (CsFlameBox){ part->row, .start = merged.start, .width = width, .value = part->value });
      merged.start += width;
    }

  merged.width = merged.value * scale;
  if (merged.n_merged > 0)
    append_child (self, position, merged);
  self->is_cut |= is_last && merged.n_merged > 0;
  self->is_squeezed |= sum > ROUNDING * parent.value;
  builder->n_contexts += cs_context_set_get_rows (contexts, CS_COST_EXCLUSIVE)->len;
}

static gboolean
add_levels (CsFlame *self, const CsFlameOptions *options, CsProgress *progress, GError **error)
{
  Builder builder = { self, options };
  const guint max_depth = MIN (options->max_depth, MAX_DEPTH);
  guint start = 0;

  cs_progress_begin (progress, _ ("Building the flame graph"));
  for (guint depth = 0; start < self->boxes->len; depth++)
    {
      const guint end = self->boxes->len;
      const gboolean is_last =
        depth >= max_depth || end > BOX_BUDGET || builder.n_contexts > CONTEXT_BUDGET;

      g_array_append_val (self->level_starts, start);
      for (; start < end; start++)
        {
          if (!cs_progress_update (progress, MIN (builder.n_contexts, CONTEXT_BUDGET),
                                   CONTEXT_BUDGET, error))
            return FALSE;
          if (cs_flame_get_box (self, start)->n_merged == 0)
            add_children (&builder, start, is_last);
        }
    }
  g_array_append_val (self->level_starts, start);
  return TRUE;
}

static gboolean
add_root (CsFlame *self, CsRow row, GError **error)
{
  const CsFlameBox root = { row, .parent = CS_NO_BOX, .width = 1,
                            .value = cs_view_get_value (self->view, row, self->metric),
                            .scope = cs_view_get_scope (self->view, row) };
  g_autofree char *title = cs_metric_dup_title (self->metric);

  if (isnan (root.value))
    return cs_fail (error, CS_ERROR_MISSING, _ ("There is no total of %s to divide up."), title);
  if (!(root.value > 0 && isfinite (root.value)))
    return cs_fail (error, CS_ERROR_MISSING,
                    row == CS_ROOT_ROW ? _ ("There is no cost to draw in %s.")
                                       : _ ("This row has no cost to draw in %s."),
                    title);

  g_array_append_val (self->boxes, root);
  return TRUE;
}

static gboolean
has_imbalance (const CsFlame *self, const CsFlameBox *box)
{
  return self->imbalance != NULL && box->n_merged == 0
         && !cs_view_is_noise (self->view, box->row, self->imbalance);
}

static gboolean
read_imbalance (const CsFlame *self, CsProgress *progress, GError **error)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (CsRow));

  for (guint i = 0; i < self->boxes->len; i++)
    if (has_imbalance (self, cs_flame_get_box (self, i)))
      g_array_append_vals (rows, &cs_flame_get_box (self, i)->row, 1);
  return cs_view_prepare_rows (self->view, rows, progress, error);
}

static CsMetric *
get_column (const CsFlame *self, CsCompared column)
{
  return cs_comparison_get_metric (self->comparison, column,
                                   cs_metric_get_info (self->metric)->cost);
}

static gboolean
choose_metrics (CsFlame *self, const CsView *view, const CsFlameOptions *options, GError **error)
{
  CsMetric *metric = options->metric;

  self->side = options->side;
  if (g_set_object (&self->comparison, options->comparison))
    metric = cs_comparison_get_metric (
      self->comparison, self->side == CS_SIDE_REF ? CS_COMPARED_REF : CS_COMPARED_DEV,
      CS_COST_INCLUSIVE);

  self->metric_title = g_strdup (options->metric_title);
  if (!g_set_object (&self->metric, cs_flame_find_metric (view, metric, error)))
    return FALSE;
  if (self->comparison == NULL && options->coloring == CS_FLAME_BY_IMBALANCE)
    self->imbalance = cs_metric_new_figure (self->metric, CS_FIGURE_IMBALANCE);
  if (self->comparison == NULL && options->coloring == CS_FLAME_BY_PROCEDURE)
    self->colors = cs_procedure_colors_ref (options->colors);
  return TRUE;
}

static gboolean
load_view (CsFlame *self, const CsView *view, CsProgress *progress, GError **error)
{
  g_autoptr (CsQuery) query = cs_query_copy (cs_view_get_query (view));

  query->flattening = 0;
  g_ptr_array_set_size (query->metrics, 0);
  cs_query_add_metric (query, self->metric);
  cs_query_add_metric (query, self->imbalance);
  for (CsCompared column = 0; self->comparison != NULL && column <= CS_COMPARED_LOSS; column++)
    cs_query_add_metric (query, get_column (self, column));
  self->view = cs_view_new_for_query (cs_view_get_experiment (view), query, view, progress, error);
  return self->view != NULL;
}

CsFlame *
cs_flame_new (const CsView *view,
              const CsFlameOptions *options,
              CsProgress *progress,
              GError **error)
{
  g_autoptr (CsFlame) self = g_atomic_rc_box_new0 (CsFlame);

  self->boxes = g_array_new (FALSE, FALSE, sizeof (CsFlameBox));
  self->level_starts = g_array_new (FALSE, FALSE, sizeof (guint));
  if (!choose_metrics (self, view, options, error) || !load_view (self, view, progress, error)
      || !add_root (self, options->root, error) || !add_levels (self, options, progress, error)
      || !read_imbalance (self, progress, error))
    return NULL;

  if (options->search != NULL && *options->search != '\0')
    {
      self->search =
        cs_flame_search_new (self->view, self->metric, options->search, progress, error);
      if (self->search == NULL)
        return NULL;
    }
  return g_steal_pointer (&self);
}

CsFlame *
cs_flame_ref (CsFlame *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_flame (gpointer data)
{
  CsFlame *self = data;

  g_clear_pointer (&self->search, cs_flame_search_free);
  g_clear_pointer (&self->colors, cs_procedure_colors_unref);
  g_clear_object (&self->view);
  g_clear_object (&self->metric);
  g_free (self->metric_title);
  g_clear_object (&self->imbalance);
  g_clear_object (&self->comparison);
  g_array_unref (self->boxes);
  g_array_unref (self->level_starts);
}

void
cs_flame_unref (CsFlame *self)
{
  g_atomic_rc_box_release_full (self, clear_flame);
}

guint
cs_flame_count_levels (const CsFlame *self)
{
  return self->level_starts->len - 1;
}

guint
cs_flame_find_position (const CsFlame *self, guint depth, double position)
{
  guint low = g_array_index (self->level_starts, guint, depth);
  guint high = g_array_index (self->level_starts, guint, depth + 1);

  while (low < high)
    {
      const guint middle = low + (high - low) / 2;
      const CsFlameBox *box = cs_flame_get_box (self, middle);

      if (position < box->start)
        high = middle;
      else if (position >= box->start + box->width)
        low = middle + 1;
      else
        return middle;
    }
  return CS_NO_BOX;
}

guint
cs_flame_find_row (const CsFlame *self, CsRow row)
{
  g_autoptr (GHashTable) path = g_hash_table_new (NULL, NULL);
  guint found = CS_NO_BOX;

  for (; row != CS_NO_ROW; row = cs_view_get_parent (self->view, row))
    g_hash_table_add (path, GUINT_TO_POINTER (row));

  for (guint i = 0, end = 1; i < end;)
    {
      const CsFlameBox *box = cs_flame_get_box (self, i++);

      if (box->n_merged == 0 && g_hash_table_contains (path, GUINT_TO_POINTER (box->row)))
        {
          found = i - 1;
          i = box->first_child;
          end = i + box->n_children;
        }
    }
  return found;
}

guint
cs_flame_step (const CsFlame *self, guint box, CsFlameStep step)
{
  const CsFlameBox *from = cs_flame_get_box (self, box);
  const int direction = step == CS_FLAME_STEP_NEXT ? 1 : -1;

  if (step == CS_FLAME_STEP_PARENT)
    return box > 0 ? from->parent : box;
  if (step == CS_FLAME_STEP_CHILD)
    return from->n_children > 0 && cs_flame_get_box (self, from->first_child)->n_merged == 0
             ? from->first_child
             : box;

  for (gint64 i = (gint64) box + direction;
       i >= 0 && i < self->boxes->len && cs_flame_get_box (self, i)->depth == from->depth;
       i += direction)
    if (cs_flame_get_box (self, i)->n_merged == 0)
      return i;
  return box;
}

gboolean
cs_flame_is_match (const CsFlame *self, const CsFlameBox *box)
{
  return self->search != NULL && box->n_merged == 0
         && cs_flame_search_matches (self->search, &box->scope);
}

double
cs_flame_get_imbalance (const CsFlame *self, const CsFlameBox *box)
{
  return has_imbalance (self, box) ? cs_view_get_value (self->view, box->row, self->imbalance)
                                   : NAN;
}

double
cs_flame_get_compared (const CsFlame *self, const CsFlameBox *box, CsCompared column)
{
  const CsMetric *metric = get_column (self, column);

  return metric != NULL ? cs_view_get_value (self->view, box->row, metric) : NAN;
}

guint
cs_flame_get_change_step (const CsFlame *self, const CsFlameBox *box)
{
  const CsPairing *pairing = cs_comparison_get_pairing (self->comparison);
  const gboolean is_weak = pairing->scaling == CS_SCALING_WEAK;

  return cs_change_step_find (cs_flame_get_compared (self, box, CS_COMPARED_REF)
                                / (is_weak ? pairing->units[CS_SIDE_REF] : 1),
                              cs_flame_get_compared (self, box, CS_COMPARED_DEV)
                                / (is_weak ? pairing->units[CS_SIDE_DEV] : 1));
}
