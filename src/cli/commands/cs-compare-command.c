#include <glib/gi18n.h>

#include "cli/commands/cs-commands.h"
#include "cli/cs-compared-table.h"
#include "cli/cs-findings-output.h"
#include "cli/cs-run-pair.h"
#include "cli/cs-tree-request.h"
#include "cli/cs-tree-text.h"
#include "model/cs-error.h"
#include "report/cs-comparison-words.h"
#include "report/cs-numbers.h"
#include "report/cs-tree-table.h"

#define TEXT_TOP 30

typedef struct
{
  char *labels[CS_N_SIDES];
  char *names[CS_N_SIDES];
  char *by;
  guint lines[CS_N_SIDES];
  CsHotspotLevel level;
  guint top;
  double allowed_growth; /* in percent; NaN for any */
  CsPairing pairing;
  CsTreeRequest tree;
  gboolean is_tree;
  gboolean is_overview;
  CsRunChoice choice;

  CsComparison *comparison;
  CsComparedHotspots *hotspots;
  GPtrArray *columns;
  CsComparedHotspot watched; /* the hotspot that was named, or else the total */
} Request;

static void
request_clear (Request *self)
{
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    {
      g_free (self->choice.metrics[side]);
      g_free (self->labels[side]);
      g_free (self->names[side]);
    }
  g_free (self->by);
  cs_query_arguments_clear (&self->choice.dev);
  cs_tree_request_clear (&self->tree);
  g_clear_pointer (&self->columns, g_ptr_array_unref);
  g_clear_pointer (&self->hotspots, cs_compared_hotspots_free);
  g_clear_object (&self->comparison);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

static gboolean
parse_scaling (const char *kind, const char *units, CsPairing *pairing, GError **error)
{
  g_auto (GStrv) counts = units != NULL ? g_strsplit (units, ",", 0) : NULL;
  guint choice = 0;

  if (kind == NULL)
    return units == NULL || cs_fail (error, CS_ERROR_USAGE, _ ("--units needs --scaling"));
  if (!cs_parse_choice ("--scaling", kind, (const char *const[]){ "strong", "weak", NULL }, &choice,
                        error))
    return FALSE;

  pairing->scaling = CS_SCALING_STRONG + choice;
  if (counts != NULL && g_strv_length (counts) != CS_N_SIDES)
    return cs_fail (error, CS_ERROR_USAGE, _ ("--units takes two numbers such as 4,16, not “%s”"),
                    units);
  return counts == NULL
         || (cs_parse_count ("--units", counts[0], 1, G_MAXUINT, &pairing->units[CS_SIDE_REF],
                             error)
             && cs_parse_count ("--units", counts[1], 1, G_MAXUINT, &pairing->units[CS_SIDE_DEV],
                                error));
}

static gboolean
parse_growth (const char *text, double *percent, GError **error)
{
  char *end;

  if (text == NULL)
    return TRUE;

  *percent = g_ascii_strtod (text, &end);
  return (end != text && end[*end == '%'] == '\0' && isfinite (*percent))
         || cs_fail (error, CS_ERROR_USAGE,
                     _ ("--fail-above takes a percentage such as 2.5, not “%s”"), text);
}

static gboolean
check_combination (Request *self, GError **error)
{
  const CsTreeRequest *tree = &self->tree;
  const gboolean has_lines = self->lines[CS_SIDE_REF] + self->lines[CS_SIDE_DEV] > 0;

  self->is_tree = tree->view != NULL || tree->hot_path != NULL || tree->root != NULL
                  || tree->depth != NULL || tree->path != NULL || tree->flatten != NULL;
  if (self->names[CS_SIDE_REF] == NULL && (self->names[CS_SIDE_DEV] != NULL || has_lines))
    return cs_fail (error, CS_ERROR_USAGE, _ ("--dev-name, --ref-line and --dev-line need --name"));
  if (self->is_tree && (self->names[CS_SIDE_REF] != NULL || self->by != NULL))
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("--name and --by are for the table of hotspots; in a tree, use --path"));

  if (self->pairing.figure != CS_FIGURE_NONE && self->is_overview)
    return cs_fail (error, CS_ERROR_USAGE, _ ("give either %s or %s, not both"), "--of",
                    "--overview");
  if (self->is_overview && (self->is_tree || self->names[CS_SIDE_REF] != NULL || self->by != NULL))
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("--overview takes none of the options of tables and trees"));

  /* A line that is given for one side only has not moved. */
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    if (self->lines[side] == 0)
      self->lines[side] = self->lines[!side];
  if (has_lines && self->by == NULL)
    self->by = g_strdup ("line");
  if (self->is_tree)
    self->pairing.cost = CS_COST_INCLUSIVE;
  return cs_parse_level ("--by", self->by, &self->level, error);
}

static gboolean
parse (CsInvocation *invocation, Request *self, GError **error)
{
  g_autofree char *top = NULL;
  g_autofree char *ref_line = NULL;
  g_autofree char *dev_line = NULL;
  g_autofree char *scaling = NULL;
  g_autofree char *units = NULL;
  g_autofree char *fail_above = NULL;
  g_autofree char *of = NULL;
  guint figure = 0;
  gboolean is_inclusive = FALSE;
  const GOptionEntry entries[] = {
    CS_TEXT_OPTION ("metric", &self->choice.metrics[CS_SIDE_REF], N_ ("NAME"),
                    N_ ("The metric to compare (default: the first that both have)")),
    CS_TEXT_OPTION ("dev-metric", &self->choice.metrics[CS_SIDE_DEV], N_ ("NAME"),
                    N_ ("The metric to compare in DEV")),
    CS_TEXT_OPTION ("by", &self->by, N_ ("LEVEL"),
                    N_ ("function (default), line, loop, file or module")),
    CS_FLAG_OPTION ("inclusive", &is_inclusive, N_ ("Compare inclusive instead of self costs")),
    CS_TEXT_OPTION ("of", &of, N_ ("WHAT"),
                    N_ ("sum (default); max, the slowest rank; or lost time")),
    CS_FLAG_OPTION ("overview", &self->is_overview,
                    N_ ("Only the functions that explain the difference")),
    CS_TEXT_OPTION ("dev-ranks", &self->choice.dev.ranks, N_ ("LIST"),
                    N_ ("The ranks of DEV, if they differ from --ranks")),
    CS_TEXT_OPTION ("dev-threads", &self->choice.dev.threads, N_ ("LIST"),
                    N_ ("The threads of DEV, if they differ from --threads")),
    CS_TEXT_OPTION ("dev-from", &self->choice.dev.from, N_ ("SECONDS"),
                    N_ ("The start in DEV, if it differs from --from")),
    CS_TEXT_OPTION ("dev-to", &self->choice.dev.to, N_ ("SECONDS"),
                    N_ ("The end in DEV, if it differs from --to")),
    CS_FLAG_OPTION ("mean", &self->choice.takes_means,
                    N_ ("Compare the mean of each run’s ranks or threads")),
    CS_TEXT_OPTION ("top", &top, "N", N_ ("Print this many rows (30 in text; 0 for all)")),
    CS_TEXT_OPTION ("ref-label", &self->labels[CS_SIDE_REF], N_ ("TEXT"), N_ ("What to call REF")),
    CS_TEXT_OPTION ("dev-label", &self->labels[CS_SIDE_DEV], N_ ("TEXT"), N_ ("What to call DEV")),
    CS_TEXT_OPTION ("name", &self->names[CS_SIDE_REF], N_ ("GLOB"),
                    N_ ("Only this hotspot; with --by line, this file")),
    CS_TEXT_OPTION ("dev-name", &self->names[CS_SIDE_DEV], N_ ("GLOB"),
                    N_ ("The hotspot’s name in DEV")),
    CS_TEXT_OPTION ("ref-line", &ref_line, "N", N_ ("The hotspot’s line in REF")),
    CS_TEXT_OPTION ("dev-line", &dev_line, "N", N_ ("The hotspot’s line in DEV")),
    CS_TEXT_OPTION ("scaling", &scaling, N_ ("KIND"), N_ ("Add the scaling loss: strong or weak")),
    CS_TEXT_OPTION ("units", &units, "P,Q",
                    N_ ("The sizes of the two runs (default: ranks, or threads)")),
    CS_TEXT_OPTION ("fail-above", &fail_above, "P",
                    N_ ("Exit with 3 if the total, or the hotspot, grew by over this percentage")),
    G_OPTION_ENTRY_NULL,
  };

  invocation->operands = CS_OPERANDS_TWO_PROFILES;
  cs_tree_request_offer (&self->tree, invocation);
  cs_invocation_accept_query (invocation, FALSE);
  if (!cs_invocation_parse (invocation, entries, error)
      || !cs_tree_request_parse (&self->tree, invocation, error)
      || !cs_parse_choice ("--of", of, (const char *const[]){ "sum", "max", "lost", NULL }, &figure,
                           error))
    return FALSE;

  self->pairing.figure =
    (const CsFigure[]){ CS_FIGURE_NONE, CS_FIGURE_MAX, CS_FIGURE_LOST }[figure];
  self->top = invocation->is_for_people ? TEXT_TOP : 0;
  self->pairing.cost = is_inclusive ? CS_COST_INCLUSIVE : CS_COST_EXCLUSIVE;
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    self->pairing.labels[side] = self->labels[side];
  return cs_parse_count ("--top", top, 0, G_MAXUINT, &self->top, error)
         && cs_parse_count ("--ref-line", ref_line, 1, G_MAXINT, &self->lines[CS_SIDE_REF], error)
         && cs_parse_count ("--dev-line", dev_line, 1, G_MAXINT, &self->lines[CS_SIDE_DEV], error)
         && parse_scaling (scaling, units, &self->pairing, error)
         && parse_growth (fail_above, &self->allowed_growth, error)
         && check_combination (self, error);
}

static CsTerminal *
begin_with_verdict (CsInvocation *invocation, const CsComparison *comparison)
{
  CsTerminal *terminal = cs_invocation_begin_text (invocation);
  g_autofree char *verdict = cs_comparison_dup_verdict (comparison);
  g_autofree char *slowest = cs_comparison_dup_slowest_verdict (comparison);
  g_autofree char *scaling = cs_comparison_dup_scaling_verdict (comparison);
  const CsFigure figure = cs_comparison_get_pairing (comparison)->figure;

  cs_terminal_print (terminal, CS_STYLE_BOLD, NULL, "%s", verdict);
  if (slowest != NULL)
    cs_terminal_print (terminal, CS_STYLE_BOLD, NULL, "%s", slowest);
  if (figure != CS_FIGURE_NONE)
    cs_terminal_print (
      terminal, CS_STYLE_DIM, NULL, "%s",
      figure == CS_FIGURE_MAX
        ? _ ("Each row shows its maximum cost on any rank, or on any thread if there is one rank.")
        : _ (
          "Each row shows its lost time: its maximum cost on a rank or thread, minus the mean."));
  if (scaling != NULL)
    cs_terminal_print (terminal, CS_STYLE_BOLD, NULL, "%s", scaling);
  cs_terminal_end_line (terminal, NULL);
  return terminal;
}

static gboolean
say_what_is_folded (CsTerminal *terminal, double min_share, GError **error)
{
  return cs_terminal_print (
    terminal, CS_STYLE_DIM, error,
    _ ("Rows below %g%% in both runs are folded; --min-percent 0 shows all."), 100 * min_share);
}

static gboolean
compare_trees (CsInvocation *invocation, Request *self, GError **error)
{
  CsWalkOptions *walk = &self->tree.walk;
  CsTerminal *terminal;
  CsTableSink sink;

  if (walk->min_share > 0)
    walk->share_metric =
      cs_comparison_get_metric (self->comparison, CS_COMPARED_WEIGHT, CS_COST_INCLUSIVE);
  if (self->tree.hot_path != NULL)
    walk->hot_path_metric = walk->order.metric;
  if (!cs_tree_request_load (&self->tree, invocation, self->columns, error))
    return FALSE;

  if (!invocation->is_for_people)
    {
      sink = cs_invocation_begin_sink (invocation);
      return cs_write_compared_tree_table (&sink, invocation->view, self->columns, walk, error);
    }

  terminal = begin_with_verdict (invocation, self->comparison);
  return cs_print_tree (terminal, invocation->view, self->columns, walk, self->comparison, error)
         && (walk->min_share == 0 || say_what_is_folded (terminal, walk->min_share, error));
}

/* Leaves in @hotspots those that --name picks. A renamed or moved one becomes a single row. */
static gboolean
keep_named (CsInvocation *invocation, Request *self, GArray *hotspots, GError **error)
{
  g_autoptr (CsGlob) ref = cs_glob_new (self->names[CS_SIDE_REF]);
  g_autoptr (CsGlob) dev =
    cs_glob_new (self->names[self->names[CS_SIDE_DEV] != NULL ? CS_SIDE_DEV : CS_SIDE_REF]);
  const gboolean *is_present = self->watched.is_present;
  guint n_kept = 0;

  self->watched =
    cs_compared_hotspots_pick (self->hotspots, (const CsGlob *const[]){ ref, dev }, self->lines);
  if (!is_present[CS_SIDE_REF] && !is_present[CS_SIDE_DEV])
    return cs_fail (error, CS_ERROR_MISSING,
                    _ ("neither this run nor %s has cost in “%s”; the whole name must match"),
                    invocation->second_path, self->names[CS_SIDE_REF]);
  if (!isnan (self->allowed_growth) && is_present[CS_SIDE_REF] != is_present[CS_SIDE_DEV])
    {
      invocation->path = is_present[CS_SIDE_REF] ? invocation->second_path : invocation->path;
      return cs_fail (error, CS_ERROR_MISSING,
                      _ ("this run has no cost in the hotspot, so its growth cannot be checked"));
    }

  if (self->names[CS_SIDE_DEV] != NULL || self->lines[CS_SIDE_REF] != 0)
    g_array_index (hotspots, CsComparedHotspot, n_kept++) = self->watched;
  else
    for (guint i = 0; i < hotspots->len; i++)
      {
        const CsComparedHotspot *hotspot = &g_array_index (hotspots, CsComparedHotspot, i);

        if (cs_compared_hotspot_matches (hotspot, CS_SIDE_REF, ref)
            || cs_compared_hotspot_matches (hotspot, CS_SIDE_DEV, dev))
          g_array_index (hotspots, CsComparedHotspot, n_kept++) = *hotspot;
      }
  g_array_set_size (hotspots, n_kept);
  return TRUE;
}

/* Those that are small move to @folded. */
static void
keep_notable (const Request *self, GArray *hotspots, GArray *folded)
{
  const CsMetric *weight =
    cs_comparison_get_metric (self->comparison, CS_COMPARED_WEIGHT, self->pairing.cost);
  const gboolean is_named = self->names[CS_SIDE_REF] != NULL;
  guint n_kept = 0;

  for (guint i = 0; i < hotspots->len; i++)
    {
      const CsComparedHotspot hotspot = g_array_index (hotspots, CsComparedHotspot, i);
      const double share = cs_compared_hotspot_evaluate (&hotspot, self->comparison, weight);

      if ((share == 0 && !is_named)
          || (self->tree.condition != NULL
              && !(fabs (cs_compared_hotspot_evaluate (&hotspot, self->comparison,
                                                       self->tree.condition))
                   > 0)))
        continue;
      if (share < self->tree.walk.min_share && !is_named)
        g_array_append_vals (folded, &hotspot, 1);
      else
        g_array_index (hotspots, CsComparedHotspot, n_kept++) = hotspot;
    }
  g_array_set_size (hotspots, n_kept);
}

/* Such as a report by function, compared by line: every row then looks new or vanished. */
static void
warn_of_missing_level (const CsInvocation *invocation, const GArray *hotspots)
{
  gboolean has_level[CS_N_SIDES] = { FALSE };

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    for (guint i = 0; i < hotspots->len; i++)
      {
        const CsComparedHotspot *hotspot = &g_array_index (hotspots, CsComparedHotspot, i);

        has_level[side] |= hotspot->is_present[side] && hotspot->scopes[side].kind != CS_KIND_OTHER;
      }

  if (has_level[CS_SIDE_REF] != has_level[CS_SIDE_DEV])
    cs_experiment_add_warning (
      invocation->experiment,
      _ ("%s has no costs at this level, so no rows match; --by chooses another."),
      has_level[CS_SIDE_REF] ? invocation->second_path : invocation->path);
}

static gboolean
print_hotspots (CsInvocation *invocation,
                const Request *self,
                const GArray *hotspots,
                const GArray *folded,
                guint n_small,
                GError **error)
{
  CsTerminal *terminal = begin_with_verdict (invocation, self->comparison);
  const CsComparedHotspot sum = cs_compared_hotspots_join (self->hotspots, folded);

  return cs_print_compared_hotspots (terminal, self->comparison, hotspots, &sum, folded->len,
                                     self->columns, error)
         && (folded->len == n_small
             || cs_terminal_print (terminal, CS_STYLE_DIM, error, _ ("--top 0 shows all rows.")))
         && (n_small == 0 || say_what_is_folded (terminal, self->tree.walk.min_share, error));
}

static gboolean
compare_hotspots (CsInvocation *invocation, Request *self, GError **error)
{
  const gboolean is_by_line =
    self->by == NULL && cs_experiment_get_info (invocation->experiment)->is_by_line;
  g_autoptr (GArray) folded = g_array_new (FALSE, FALSE, sizeof (CsComparedHotspot));
  g_autoptr (GArray) hotspots = NULL;
  guint n_small;

  self->hotspots = cs_compared_hotspots_new (
    self->comparison, is_by_line ? CS_HOTSPOTS_BY_LINE : self->level, invocation->progress, error);
  if (self->hotspots == NULL)
    return FALSE;

  hotspots = cs_compared_hotspots_sort (
    self->hotspots,
    self->tree.sort != NULL
      ? self->tree.walk.order.metric
      : cs_comparison_get_column (self->comparison, CS_COMPARED_CHANGE, self->pairing.cost));
  warn_of_missing_level (invocation, hotspots);
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    cs_invocation_warn_of_missing_lines (
      invocation, cs_comparison_get_pairing (self->comparison)->experiments[side], self->level);
  if (self->names[CS_SIDE_REF] != NULL && !keep_named (invocation, self, hotspots, error))
    return FALSE;

  keep_notable (self, hotspots, folded);
  n_small = folded->len;
  if (self->top > 0 && self->top < hotspots->len)
    {
      g_array_append_vals (folded, &g_array_index (hotspots, CsComparedHotspot, self->top),
                           hotspots->len - self->top);
      g_array_set_size (hotspots, self->top);
    }

  return invocation->is_for_people
           ? print_hotspots (invocation, self, hotspots, folded, n_small, error)
           : cs_write_compared_hotspots (invocation, self->comparison, hotspots, self->columns,
                                         error);
}

static gboolean
give_overview (CsInvocation *invocation, const Request *self, GError **error)
{
  g_autoptr (CsFindings) findings =
    cs_invocation_load_view (invocation, error) ? cs_findings_new_of_comparison (
      invocation->view, self->comparison, invocation->progress, error)
                                                : NULL;

  return findings != NULL && cs_print_findings (invocation, findings, error);
}

static gboolean
check_growth (const Request *self, GError **error)
{
  const double ref = cs_compared_hotspot_evaluate (&self->watched, self->comparison,
                                                   self->columns->pdata[CS_COMPARED_REF]);
  const double dev = cs_compared_hotspot_evaluate (&self->watched, self->comparison,
                                                   self->columns->pdata[CS_COMPARED_DEV]);
  const double growth = cs_compared_hotspot_evaluate (
    &self->watched, self->comparison,
    cs_comparison_get_column (self->comparison, CS_COMPARED_PERCENT, self->pairing.cost));
  const char *what = self->names[CS_SIDE_REF] != NULL ? self->names[CS_SIDE_REF] : _ ("the total");

  if (!isnan (self->allowed_growth) && isnan (ref + dev))
    return cs_fail (error, CS_ERROR_CHECK, _ ("%s is undefined, so its growth cannot be checked"),
                    what);
  if (!isnan (self->allowed_growth) && ref == 0 && dev > 0)
    return cs_fail (error, CS_ERROR_CHECK, _ ("%s grew from nothing"), what);
  if (cs_value_add (growth, -self->allowed_growth) > 0)
    return cs_fail (error, CS_ERROR_CHECK, _ ("%s grew by %.4g%%, and %g%% is allowed"), what,
                    growth, self->allowed_growth);
  return TRUE;
}

gboolean
cs_compare_command (CsInvocation *invocation, GError **error)
{
  g_auto (Request) self = { .level = CS_HOTSPOTS_BY_FUNCTION, .allowed_growth = NAN };

  if (!parse (invocation, &self, error)
      || (self.comparison = cs_open_run_pair (invocation, self.pairing, &self.choice,
                                              !self.is_tree && !self.is_overview, error))
           == NULL)
    return FALSE;

  self.columns = cs_comparison_list_columns (self.comparison, self.pairing.cost);
  for (guint i = 0; i < invocation->derived->len; i++)
    g_ptr_array_add (self.columns, g_object_ref (g_ptr_array_index (invocation->derived, i)));
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    self.watched.values[side][self.pairing.cost] = self.watched.figure[side] = cs_metric_get_total (
      cs_comparison_get_column (self.comparison, (CsCompared) side, CS_COST_INCLUSIVE));
  if (self.is_overview)
    return give_overview (invocation, &self, error) && check_growth (&self, error);

  return cs_tree_request_resolve (
           &self.tree, invocation,
           cs_comparison_get_leading_metric (self.comparison, self.pairing.cost), error)
         && (self.is_tree ? compare_trees : compare_hotspots) (invocation, &self, error)
         && check_growth (&self, error);
}
