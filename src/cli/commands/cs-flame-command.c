#include <glib/gi18n.h>

#include "cli/commands/cs-commands.h"
#include "model/cs-error.h"
#include "report/flame/cs-flame-chart.h"
#include "report/flame/cs-flame-parts.h"
#include "report/flame/cs-folded-stacks.h"

typedef struct
{
  char *metric;
  char *root;
  char *search;
  GPtrArray *overrides;
  gboolean is_folded;
  guint shape;
  CsFlameOptions options;
} Request;

static void
request_clear (Request *self)
{
  g_free (self->metric);
  g_free (self->root);
  g_free (self->search);
  g_clear_pointer (&self->overrides, g_ptr_array_unref);
  g_clear_pointer (&self->options.colors, cs_procedure_colors_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

static gboolean
check_output (const CsInvocation *invocation,
              const Request *request,
              gboolean describes_picture,
              GError **error)
{
  if (request->is_folded == (invocation->picture.output != NULL))
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("give either -o FILE for a picture, or --folded for stacks as text"));
  if (request->is_folded && describes_picture)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("--shape, --color and --search describe a picture, not --folded"));
  if (request->is_folded && !invocation->is_for_people)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("--folded is a format of its own; for a table, use “tree --frames”"));
  if (request->search != NULL && !g_utf8_validate (request->search, -1, NULL))
    return cs_fail (error, CS_ERROR_USAGE, _ ("--search takes text in UTF-8"));
  return TRUE;
}

static gboolean
parse (CsInvocation *invocation, Request *request, GError **error)
{
  static const char *const shapes[] = { "rect", "wheel", NULL };
  static const char *const colorings[] = { "module", "imbalance", "procedure", NULL };
  g_autofree char *view = NULL;
  g_autofree char *depth = NULL;
  g_autofree char *shape = NULL;
  g_autofree char *color = NULL;
  g_auto (GStrv) paints = NULL;
  guint coloring = CS_FLAME_BY_MODULE;
  const GOptionEntry entries[] = {
    CS_FLAG_OPTION ("folded", &request->is_folded, N_ ("Print folded stacks instead")),
    CS_TEXT_OPTION ("view", &view, N_ ("VIEW"), N_ ("top-down (default), bottom-up or flat")),
    CS_TEXT_OPTION ("metric", &request->metric, N_ ("COL"), N_ ("The cost that gives the widths")),
    CS_TEXT_OPTION ("root", &request->root, N_ ("ID"), N_ ("Start at this row")),
    CS_TEXT_OPTION ("depth", &depth, "N", N_ ("Stop below this depth")),
    CS_FLAG_OPTION ("frames", &request->options.is_frames_only, N_ ("Leave out loops and lines")),
    CS_TEXT_OPTION ("shape", &shape, N_ ("SHAPE"), N_ ("rect (default) or wheel")),
    CS_TEXT_OPTION ("color", &color, N_ ("BY"), N_ ("module (default), imbalance or procedure")),
    CS_PAINT_OPTION (&paints),
    CS_TEXT_OPTION ("search", &request->search, N_ ("TEXT"),
                    N_ ("Highlight the functions whose names contain this")),
    G_OPTION_ENTRY_NULL,
  };

  cs_invocation_accept_query (invocation, TRUE);
  cs_invocation_accept_picture (invocation, CS_FIELDS_OF_PAGE);
  if (!cs_invocation_parse (invocation, entries, error)
      || !cs_parse_view_kind ("--view", view, &invocation->query->kind, error)
      || !cs_parse_count ("--depth", depth, 0, G_MAXUINT, &request->options.max_depth, error)
      || !cs_parse_choice ("--shape", shape, shapes, &request->shape, error)
      || !cs_parse_choice ("--color", color, colorings, &coloring, error)
      || !cs_parse_colors ("--paint", paints, &request->overrides, error)
      || !cs_picture_arguments_parse (&invocation->picture, CS_FIELDS_OF_PAGE, error))
    return FALSE;

  if (paints != NULL && coloring != CS_FLAME_BY_PROCEDURE)
    return cs_fail (error, CS_ERROR_USAGE, _ ("--paint needs --color procedure"));

  request->options.coloring = coloring;
  request->options.search = request->search;
  request->options.resolution = invocation->picture.options.width;
  return check_output (invocation, request,
                       shape != NULL || color != NULL || request->search != NULL, error);
}

static gboolean
print_folded (CsInvocation *invocation, const CsFlameOptions *options, GError **error)
{
  CsQuery *query = invocation->query;
  CsFoldOptions fold = { options->root, .max_depth = options->max_depth };

  /* All chains of callers are the top-down stacks read backwards, which need no tree to be built.
   */
  fold.is_reversed =
    query->kind == CS_VIEW_BOTTOM_UP && fold.root == CS_ROOT_ROW && fold.max_depth == G_MAXUINT;
  if (fold.is_reversed)
    query->kind = CS_VIEW_TOP_DOWN;
  if (!cs_invocation_load_view (invocation, error))
    return FALSE;

  fold.metric = cs_flame_find_metric (invocation->view, options->metric, error);
  if (fold.metric == NULL)
    return FALSE;

  cs_folded_stacks_add_metrics (query, invocation->experiment, fold.metric);
  return cs_invocation_load_view (invocation, error)
         && cs_write_folded_stacks (cs_invocation_begin_sink (invocation).stream, invocation->view,
                                    &fold, error);
}

/* They are those of the timeline, if there is a trace that opens. */
static CsProcedureColors *
choose_colors (CsInvocation *invocation, GPtrArray *overrides)
{
  g_autoptr (CsTrace) trace =
    cs_experiment_load_trace (invocation->experiment, invocation->progress, NULL);
  g_autoptr (CsProcedureColors) automatic = cs_procedure_colors_new (trace, NULL);

  return cs_procedure_colors_override (automatic, overrides);
}

static gboolean
draw (CsInvocation *invocation, const Request *request, GError **error)
{
  g_autoptr (CsFlame) flame =
    cs_flame_new (invocation->view, &request->options, invocation->progress, error);
  g_autoptr (CsChart) chart = flame != NULL ? cs_flame_chart_new (flame, request->shape) : NULL;

  return chart != NULL && cs_invocation_draw (invocation, chart, error);
}

gboolean
cs_flame_command (CsInvocation *invocation, GError **error)
{
  g_auto (Request) request = { .options.max_depth = G_MAXUINT };
  CsFlameOptions *options = &request.options;

  if (!parse (invocation, &request, error) || !cs_invocation_open (invocation, error))
    return FALSE;

  options->metric = cs_invocation_find_metric (invocation, request.metric, error);
  if (options->metric == NULL || !cs_invocation_load_view (invocation, error)
      || !cs_parse_row ("--root", request.root, invocation->view, &options->root, error))
    return FALSE;

  if (options->coloring == CS_FLAME_BY_PROCEDURE)
    options->colors = choose_colors (invocation, request.overrides);
  return request.is_folded ? print_folded (invocation, options, error)
                           : draw (invocation, &request, error);
}
