#include "analysis/formulas/cs-derivations.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"
#include "model/cs-formula-parser.h"
#include "model/cs-metric-names.h"

static const char *const display_words[] = {
  [CS_DISPLAY_NUMBER] = "number",   [CS_DISPLAY_SHARE] = "share", [CS_DISPLAY_PERCENT] = "percent",
  [CS_DISPLAY_SECONDS] = "seconds", [CS_DISPLAY_BYTES] = "bytes",
};

const char *
cs_display_get_word (CsDisplay display)
{
  return display_words[display];
}

gboolean
cs_display_parse (const char *word, CsDisplay *display)
{
  for (*display = 0; *display < G_N_ELEMENTS (display_words); ++*display)
    if (g_strcmp0 (word, display_words[*display]) == 0)
      return TRUE;
  return FALSE;
}

static void
free_derivation (gpointer data)
{
  CsDerivation *derivation = data;

  g_free ((char *) derivation->name);
  g_free ((char *) derivation->formula);
  g_free (derivation);
}

GPtrArray *
cs_derivations_new (void)
{
  return g_ptr_array_new_with_free_func (free_derivation);
}

void
cs_derivations_add (GPtrArray *derivations, const CsDerivation *derivation)
{
  CsDerivation *copy = g_new (CsDerivation, 1);

  *copy = (CsDerivation){ g_strdup (derivation->name), g_strdup (derivation->formula),
                          derivation->display };
  g_ptr_array_add (derivations, copy);
}

CsDerivation
cs_metric_get_derivation (const CsMetric *metric)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  CsDisplay display = info->shows_share ? CS_DISPLAY_SHARE : CS_DISPLAY_NUMBER;

  if (info->unit == CS_UNIT_PERCENT)
    display = CS_DISPLAY_PERCENT;
  else if (info->unit == CS_UNIT_SECONDS)
    display = CS_DISPLAY_SECONDS;
  else if (info->unit == CS_UNIT_BYTES)
    display = CS_DISPLAY_BYTES;
  return (CsDerivation){ info->name, info->description, display };
}

typedef struct
{
  GPtrArray *operands;
  GPtrArray *dependents;
  gboolean names_dependent;
} Search;

static CsFormula *
note_operand (char sigil, const char *name, gpointer user_data, GError **error)
{
  Search *search = user_data;
  const CsMetric *named = sigil == '{' ? cs_metrics_find (search->operands, name, NULL) : NULL;

  for (guint i = 0; i < search->dependents->len; i++)
    {
      const CsMetric *dependent = g_ptr_array_index (search->dependents, i);

      search->names_dependent |=
        sigil == '{' ? dependent == named
                     : cs_metric_get_info (dependent)->number == g_ascii_strtoull (name, NULL, 10);
    }
  return cs_formula_new_constant (0);
}

GPtrArray *
cs_list_dependents (const CsExperiment *experiment, const GPtrArray *derived, CsMetric *metric)
{
  g_autoptr (GPtrArray) operands = cs_list_operands (experiment, NULL);
  GPtrArray *dependents = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (dependents, g_object_ref (metric));
  for (guint i = 0; i < derived->len; i++)
    {
      CsMetric *other = g_ptr_array_index (derived, i);
      Search search = { operands, dependents, FALSE };
      g_autoptr (CsFormula) parsed = cs_formula_parse (cs_metric_get_derivation (other).formula,
                                                       note_operand, &search, NULL, NULL);

      if (parsed != NULL && search.names_dependent)
        g_ptr_array_add (dependents, g_object_ref (other));
      g_ptr_array_add (operands, other);
    }
  return dependents;
}

GPtrArray *
cs_redefine_metric (const CsExperiment *experiment,
                    const GPtrArray *derived,
                    CsMetric *metric,
                    const CsDerivation *derivation,
                    guint *error_offset,
                    GError **error)
{
  g_autoptr (GPtrArray) dependents = cs_list_dependents (experiment, derived, metric);
  g_autoptr (GPtrArray) replacements = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) earlier = g_ptr_array_new ();

  for (guint i = 0; i < derived->len; i++)
    if (!g_ptr_array_find (dependents, g_ptr_array_index (derived, i), NULL))
      g_ptr_array_add (earlier, g_ptr_array_index (derived, i));

  for (guint i = 0; i < dependents->len; i++)
    {
      const CsMetric *old = g_ptr_array_index (dependents, i);
      const CsDerivation unchanged = cs_metric_get_derivation (old);
      g_autoptr (GError) failure = NULL;
      g_autoptr (CsMetric) fresh =
        i == 0 ? cs_derive_metric (experiment, earlier, derivation, error_offset, error)
               : cs_derive_metric (experiment, earlier, &unchanged, NULL, &failure);

      if (failure != NULL)
        cs_fail (error, CS_ERROR_USAGE, _ ("“%s” uses this column, and would fail: %s"),
                 unchanged.name, failure->message);
      if (fresh == NULL)
        return NULL;

      g_ptr_array_add (replacements,
                       cs_metric_new_renumbered (fresh, cs_metric_get_info (old)->number));
      g_ptr_array_add (earlier, g_ptr_array_index (replacements, i));
    }
  return g_steal_pointer (&replacements);
}
