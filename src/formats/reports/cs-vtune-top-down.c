#include "formats/reports/cs-vtune-layouts.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"

#define NO_ROW G_MAXUINT

/* VTune's own ":Total" is off by up to a part in 50,000 of the run. */
#define TOLERANCE 1e-4

/* A row shows what one percent of the run costs only if its share is known this closely. */
#define USEFUL_PRECISION 0.05

/* A node of the tree. The root is the first, and each comes after its parent. */
typedef struct
{
  guint row; /* NO_ROW for a root that the report does not list */
  guint parent;
  CsNode node;
  gboolean has_children;
} Frame;

/* One frame's own cost in one metric, as each of the two columns gives it. */
typedef struct
{
  double self;
  double self_rounding;
  double rest; /* its ":Total" less those of its children; more than @self if it is collapsed */
  double rest_rounding;
} Cost;

typedef struct
{
  CsVtuneRows *rows;
  CsBuilder *builder;
  GArray *frames;
  gboolean has_warned;
} Tree;

static Frame *
get_frame (const Tree *self, guint frame)
{
  return &g_array_index (self->frames, Frame, frame);
}

static const CsGridRow *
get_place (const Tree *self, guint row)
{
  return cs_grid_get_row (cs_vtune_rows_get_grid (self->rows), row);
}

static gboolean
is_root (const Tree *self, guint row)
{
  return get_place (self, row)->indent == 0
         && (cs_vtune_rows_is_called_total (self->rows, row)
             || (*cs_vtune_rows_get_key (self->rows, row, CS_VTUNE_STACK) == '\0'
                 && cs_vtune_rows_is_total (self->rows, row)));
}

static gboolean
is_frame (const Tree *self, guint row)
{
  return !cs_vtune_rows_is_blank (self->rows, row) && !is_root (self, row);
}

/* The spaces for each level: one from the command line, and two from the GUI. */
static guint
find_step (const Tree *self)
{
  guint step = 0;

  for (guint row = 0; row < cs_vtune_rows_get_grid (self->rows)->rows->len; row++)
    for (guint other = is_frame (self, row) ? get_place (self, row)->indent : 0; other != 0;)
      {
        const guint remainder = step % other;

        step = other;
        other = remainder;
      }
  return step;
}

/* Rows copied from the GUI may begin anywhere in the tree, so without "Total" above them a later
 * one may be indented less than the first. */
static gboolean
add_frames (Tree *self, GError **error)
{
  const guint step = find_step (self);
  guint parent = 0;

  for (guint row = 0; row < cs_vtune_rows_get_grid (self->rows)->rows->len; row++)
    {
      const CsGridRow *place = get_place (self, row);
      const CsFunctionInfo function = cs_vtune_rows_get_function (self->rows, row);
      const gboolean is_below_total = get_frame (self, 0)->row != NO_ROW;
      guint caller_row;
      Frame frame = { row };

      if (is_root (self, row) && self->frames->len == 1)
        get_frame (self, 0)->row = row;
      if (!is_frame (self, row))
        continue;

      if (place->indent == 0 && is_below_total)
        return cs_fail (error, CS_ERROR_DAMAGED,
                        _ ("line %u is not indented below “Total”, so the call tree is lost; write "
                           "the report again"),
                        place->line);

      while (parent != 0
             && get_place (self, get_frame (self, parent)->row)->indent >= place->indent)
        parent = get_frame (self, parent)->parent;

      caller_row = get_frame (self, parent)->row;
      if (caller_row != NO_ROW && place->indent != get_place (self, caller_row)->indent + step)
        return cs_fail (error, CS_ERROR_DAMAGED, _ ("line %u is indented so that it has no caller"),
                        place->line);

      frame.parent = parent;
      frame.node =
        cs_builder_add_function (self->builder, get_frame (self, parent)->node, &function, TRUE);
      get_frame (self, parent)->has_children = TRUE;
      parent = self->frames->len;
      g_array_append_val (self->frames, frame);
    }
  return TRUE;
}

static void
add_own_values (const Tree *self, const CsVtuneMetric *metric)
{
  for (guint i = 1; i < self->frames->len; i++)
    {
      const Frame *frame = get_frame (self, i);
      const double value = cs_vtune_rows_get_value (self->rows, frame->row, metric->column);

      if (!isnan (value))
        cs_builder_add_value (self->builder, frame->node, metric->target, value);
    }
}

/* Gives NULL if the columns cannot be compared: ":Total" is empty where there is cost, or a value
 * is negative, as a difference of two results may be. */
static Cost *
read_costs (const Tree *self, const CsVtuneMetric *metric)
{
  g_autofree Cost *costs = g_new0 (Cost, self->frames->len);
  const gboolean has_self = metric->column != CS_VTUNE_NO_COLUMN;
  double peak = 0;

  for (guint i = get_frame (self, 0)->row == NO_ROW; i < self->frames->len; i++)
    {
      const Frame *frame = get_frame (self, i);
      const double own =
        i > 0 ? cs_vtune_rows_get_value (self->rows, frame->row, metric->column) : 0;
      const double total = cs_vtune_rows_get_value (self->rows, frame->row, metric->total_column);
      const double rounding =
        cs_vtune_rows_get_rounding (self->rows, frame->row, metric->total_column);
      Cost *caller = &costs[frame->parent];

      if (has_self && (own < 0 || total < 0 || (isnan (total) && own > 0)))
        return NULL;

      peak = fmax (peak, total);
      costs[i] = (Cost){ isnan (own) ? 0 : own,
                         cs_vtune_rows_get_rounding (self->rows, frame->row, metric->column),
                         isnan (total) ? NAN : total, rounding };
      if (i > 0 && !isnan (total))
        {
          caller->rest = cs_value_add (caller->rest, -total);
          caller->rest_rounding += rounding;
        }
    }

  if (get_frame (self, 0)->row == NO_ROW)
    costs[0].rest = 0;
  for (guint i = 0; i < self->frames->len; i++)
    {
      costs[i].rest = isnan (costs[i].rest) ? 0 : costs[i].rest;
      costs[i].rest_rounding += TOLERANCE * peak;
    }
  return g_steal_pointer (&costs);
}

/* The cost that ":Total" gives the frame beyond its ":Self", or 0 if rounding explains that. @scale
 * is the cost of one unit of ":Total". */
static double
get_excess (const Cost *cost, double scale)
{
  const double excess = cost->rest * scale - cost->self;

  return fabs (excess) > cost->rest_rounding * scale + cost->self_rounding ? excess : 0;
}

/* Whether the two columns say the same in all rows, at some scale. */
static gboolean
is_complete (const Cost *costs, guint n_frames)
{
  double self_sum = 0;
  double rest_sum = 0;

  for (guint i = 0; i < n_frames; i++)
    {
      self_sum += costs[i].self;
      rest_sum += costs[i].rest;
    }
  if (self_sum == 0 || rest_sum <= 0)
    return self_sum == 0 && rest_sum <= 0;

  for (guint i = 0; i < n_frames; i++)
    if (get_excess (&costs[i], self_sum / rest_sum) != 0)
      return FALSE;
  return TRUE;
}

static gboolean
is_precise (const Cost *cost)
{
  return cost->self > 0 && cost->rest > 0
         && cost->self_rounding / cost->self + cost->rest_rounding / cost->rest <= USEFUL_PRECISION;
}

/* The cost of one percent of the run, or NaN. No row's own cost exceeds its share, and a row that
 * is not collapsed reaches it. A row with children is not collapsed; of one without, that is only
 * believed if a second agrees. */
static double
estimate_scale (const Tree *self, const Cost *costs)
{
  const Cost *best = NULL;
  double least = 0;
  int n_agreeing = 0;
  int votes = 0;

  for (guint i = 1; i < self->frames->len; i++)
    least = fmax (least, (costs[i].self - costs[i].self_rounding)
                           / (fmax (costs[i].rest, 0) + costs[i].rest_rounding));

  for (guint i = 1; i < self->frames->len; i++)
    if (is_precise (&costs[i]))
      {
        const gboolean agrees = get_excess (&costs[i], least) <= 0;

        n_agreeing += agrees;
        if (get_frame (self, i)->has_children)
          votes += agrees ? 1 : -1;
        if (agrees && (best == NULL || costs[i].self > best->self))
          best = &costs[i];
      }
  return best != NULL && votes + (n_agreeing > 1) > 0 ? fmax (least, best->self / best->rest) : NAN;
}

/* A row whose ":Self" exceeds its share although the column holds the whole run, or 0. That it does
 * shows in the rows with children, which are not collapsed: each has just its share of the sum. */
static guint
find_contradiction (const Tree *self, const Cost *costs)
{
  double self_sum = 0;
  double rest_sum = 0;
  gboolean is_whole_run = FALSE;
  guint found = 0;

  for (guint i = 0; i < self->frames->len; i++)
    {
      self_sum += costs[i].self;
      rest_sum += costs[i].rest;
    }

  for (guint i = 1; i < self->frames->len && rest_sum > 0; i++)
    {
      const double excess = get_excess (&costs[i], self_sum / rest_sum);

      if (get_frame (self, i)->has_children && excess != 0)
        return 0;
      is_whole_run |= get_frame (self, i)->has_children && is_precise (&costs[i]);
      if (excess < 0 && found == 0)
        found = i;
    }
  return is_whole_run ? found : 0;
}

static gboolean
refuse_self (const Tree *self, guint frame, const CsVtuneMetric *metric, GError **error)
{
  return cs_fail (error, CS_ERROR_DAMAGED,
                  _ ("line %u has a larger value under “%s” than “%s” leaves for it"),
                  get_place (self, get_frame (self, frame)->row)->line, metric->title,
                  cs_vtune_rows_get_grid (self->rows)->header[metric->total_column]);
}

static void
add_unlisted (const Tree *self, guint frame, const CsVtuneMetric *metric, double cost)
{
  const Frame *caller = get_frame (self, frame);
  g_autofree char *name =
    frame > 0 ? g_strdup_printf ("<called by %s>",
                                 cs_vtune_rows_get_function (self->rows, caller->row).name)
              : g_strdup ("<not in the report>");

  cs_builder_add_value (
    self->builder,
    cs_builder_add_function (self->builder, caller->node, &(CsFunctionInfo){ name }, FALSE),
    metric->target, cost);
}

static void
add_from_totals (const Tree *self, const CsVtuneMetric *metric, const Cost *costs)
{
  if (costs[0].rest > costs[0].rest_rounding)
    add_unlisted (self, 0, metric, costs[0].rest);
  for (guint i = 1; i < self->frames->len; i++)
    if (costs[i].rest > 0 || -costs[i].rest > costs[i].rest_rounding)
      cs_builder_add_value (self->builder, get_frame (self, i)->node, metric->target,
                            costs[i].rest);
}

static void
warn_once (Tree *self, const char *message)
{
  if (!self->has_warned)
    cs_builder_take_warning (self->builder, g_strdup (message));
  self->has_warned = TRUE;
}

static gboolean
add_incomplete (Tree *self, const CsVtuneMetric *metric, const Cost *costs, GError **error)
{
  const double scale = metric->is_total_percent ? estimate_scale (self, costs) : 1;
  const guint contradiction = isnan (scale) ? find_contradiction (self, costs) : 0;

  if (contradiction != 0)
    return refuse_self (self, contradiction, metric, error);

  if (isnan (scale))
    {
      cs_builder_get_column (self->builder, metric->target)->unit = CS_UNIT_PERCENT;
      add_from_totals (self, metric, costs);
      warn_once (self, _ ("The “:Self” columns do not add up to “:Total”, as when rows are "
                          "collapsed. So costs are percentages from “:Total”, and a collapsed "
                          "row’s own cost includes its callees."));
      return TRUE;
    }

  for (guint i = 0; i < self->frames->len; i++)
    {
      const double excess = get_excess (&costs[i], scale);

      if (excess < 0 && i > 0 && !metric->is_total_percent)
        return refuse_self (self, i, metric, error);
      if (excess > 0)
        add_unlisted (self, i, metric, excess);
    }

  add_own_values (self, metric);
  warn_once (self, _ ("Some rows are collapsed or missing. Their costs are worked out from the "
                      "rounded “:Total”, and listed as “<called by …>” or “<not in the report>”."));
  return TRUE;
}

/* Own costs are exact, so ":Total" only adds what they lack. */
static gboolean
add_metric (Tree *self, const CsVtuneMetric *metric, GError **error)
{
  g_autofree Cost *costs =
    metric->total_column != CS_VTUNE_NO_COLUMN ? read_costs (self, metric) : NULL;

  for (guint i = 0; costs != NULL && i < self->frames->len; i++)
    if (-costs[i].rest > costs[i].rest_rounding)
      return cs_fail (error, CS_ERROR_DAMAGED,
                      _ ("under “%s”, the rows below line %u add up to more than that line’s cost"),
                      cs_vtune_rows_get_grid (self->rows)->header[metric->total_column],
                      get_place (self, get_frame (self, i)->row)->line);

  if (costs != NULL && metric->column == CS_VTUNE_NO_COLUMN)
    add_from_totals (self, metric, costs);
  else if (costs != NULL && !is_complete (costs, self->frames->len))
    return add_incomplete (self, metric, costs, error);
  else
    add_own_values (self, metric);
  return TRUE;
}

gboolean
cs_vtune_add_top_down (CsVtuneRows *rows, CsBuilder *builder, GError **error)
{
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (Frame));
  Tree tree = { rows, builder, frames };

  g_array_append_vals (frames, &(Frame){ .row = NO_ROW, .node = CS_ROOT_ROW }, 1);
  if (!add_frames (&tree, error))
    return FALSE;

  for (guint i = 0; i < cs_vtune_rows_get_n_metrics (rows); i++)
    if (!add_metric (&tree, cs_vtune_rows_get_metric (rows, i), error))
      return FALSE;
  return TRUE;
}
