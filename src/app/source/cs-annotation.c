#include "app/source/cs-annotation.h"

#include <glib/gi18n.h>

#include "analysis/cs-function.h"
#include "analysis/cs-own-code.h"

gpointer
cs_annotation_request_new (const CsAnnotationRequest *requested)
{
  g_object_ref (requested->view);
  for (guint i = 0; i < CS_N_COST_COLUMNS; i++)
    if (requested->metrics[i] != NULL)
      g_object_ref (requested->metrics[i]);
  return g_memdup2 (requested, sizeof *requested);
}

void
cs_annotation_request_free (gpointer data)
{
  CsAnnotationRequest *request = data;

  g_object_unref (request->view);
  for (guint i = 0; i < CS_N_COST_COLUMNS; i++)
    g_clear_object (&request->metrics[i]);
  g_clear_pointer (&request->text_request, cs_source_request_free);
  g_free (request);
}

/* Whether it is own code, in a module where none of that has line information. */
static gboolean
was_built_without_lines (const CsExperiment *experiment, const CsScope *scope)
{
  const CsTree *tree = cs_experiment_get_tree (experiment);
  g_autofree gboolean *is_own = cs_classify_own_code (experiment);
  gboolean is_found = FALSE;

  for (CsProcedureId id = 0; id < cs_symbols_get_n_procedures (tree->symbols); id++)
    {
      const CsScope other = cs_tree_describe_procedure (tree, id);

      if (!is_own[id] || !g_str_equal (other.module, scope->module))
        continue;
      if (cs_source_is_known (other.file))
        return FALSE;
      is_found |= g_str_equal (other.procedure, scope->procedure);
    }
  return is_found;
}

/* Only the program's own code can be compiled again, and that helps only a database: a report or a
 * region has no lines whatever the compiler did. */
static char *
explain_missing_file (const CsExperiment *experiment, const CsScope *scope)
{
  if (!cs_kind_is_code (scope->kind))
    return g_strdup (_ ("Select a function, a loop or a line."));
  if (scope->kind == CS_KIND_MODULE)
    return g_strdup (_ ("Select one of this module’s files or functions."));
  if (scope->kind == CS_KIND_FILE)
    return g_strdup (_ ("This row gathers the functions whose source file is not known."));
  if (cs_name_is_placeholder (scope->procedure))
    return g_strdup (_ ("This row stands for a state or an activity, not for code."));
  if (*scope->module == '\0' || cs_experiment_get_info (experiment)->is_single_file)
    return g_strdup (_ ("The profile names no source file for this row."));
  if (was_built_without_lines (experiment, scope))
    return g_strdup (_ ("Compile this code with -g. With HPCToolkit, also run hpcstruct on the "
                        "measurements before hpcprof."));
  /* Translators: %s is a library or a program, such as libmpi.so.40. */
  return g_strdup_printf (_ ("The profile has no lines for this code in %s."),
                          cs_path_get_base (scope->module));
}

static CsLineCosts *
add_up (CsAnnotation *self, CsRow row, CsMetric *metric, CsProgress *progress)
{
  g_autoptr (GError) error = NULL;
  CsLineCosts *costs = metric != NULL
                         ? cs_line_costs_new (self->view, row, self->file, metric, progress, &error)
                         : NULL;

  if (error != NULL && self->cost_error == NULL)
    self->cost_error = g_strdup (error->message);
  return costs;
}

/* The line to open at is the row's, even beside the costs of the whole run. */
static void
add_costs (CsAnnotation *self, const CsAnnotationRequest *request, CsProgress *progress)
{
  const CsRow counted = request->is_whole_run ? CS_ROOT_ROW : self->row;
  g_autoptr (CsLineCosts) own = add_up (self, self->row, request->metrics[0], progress);

  if (own == NULL)
    return;

  if (!request->is_at_call_site && own->ranking->len > 0)
    self->line = g_array_index (own->ranking, guint32, 0);
  self->spans = cs_line_costs_list_spans (own, self->line);
  self->costs[0] = counted == self->row ? g_steal_pointer (&own)
                                        : add_up (self, counted, request->metrics[0], progress);
  self->costs[1] = add_up (self, counted, request->metrics[1], progress);
}

gpointer
cs_annotation_request_run (gconstpointer data, CsProgress *progress, GError **error)
{
  const CsAnnotationRequest *request = data;
  const CsScope scope = cs_view_get_scope (request->view, request->row);
  g_autoptr (CsAnnotation) self = g_new (CsAnnotation, 1);

  *self = (CsAnnotation){
    .view = g_object_ref (request->view),
    .row = request->row,
    .file = request->is_at_call_site ? scope.call_file : scope.file,
    .line = request->is_at_call_site ? scope.call_line : scope.line,
  };

  if (!cs_source_is_known (self->file))
    self->advice = explain_missing_file (cs_view_get_experiment (self->view), &scope);
  else if (request->text_request != NULL
           && (self->source = cs_source_request_run (request->text_request, progress, error))
                == NULL)
    return NULL;
  else
    add_costs (self, request, progress);
  return g_steal_pointer (&self);
}

void
cs_annotation_free (CsAnnotation *self)
{
  g_object_unref (self->view);
  g_free (self->advice);
  g_clear_pointer (&self->source, cs_source_text_free);
  for (guint i = 0; i < CS_N_COST_COLUMNS; i++)
    g_clear_pointer (&self->costs[i], cs_line_costs_free);
  g_free (self->cost_error);
  g_clear_pointer (&self->spans, g_array_unref);
  g_free (self);
}
