#include "formats/v4/cs-v4-yaml-formula.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"
#include "model/cs-formula-parser.h"

struct _CsV4Translator
{
  CsV4Database *database;
  GHashTable *metrics_by_name;
  GHashTable *inputs_by_description;
};

CsV4Translator *
cs_v4_translator_new (CsV4Database *database)
{
  CsV4Translator *self = g_new (CsV4Translator, 1);

  self->database = database;
  self->metrics_by_name = g_hash_table_new (g_str_hash, g_str_equal);
  self->inputs_by_description = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = database->metrics->len; i-- > 0;)
    g_hash_table_insert (self->metrics_by_name, cs_v4_database_get_metric (database, i)->name,
                         GUINT_TO_POINTER (i));
  return self;
}

void
cs_v4_translator_free (CsV4Translator *self)
{
  g_hash_table_unref (self->metrics_by_name);
  g_hash_table_unref (self->inputs_by_description);
  g_free (self);
}

static CsFormula *
fail (GError **error, const char *cause)
{
  cs_fail (error, CS_ERROR_DAMAGED, "%s", cause);
  return NULL;
}

static CsFormula *
resolve_thread_value (char sigil, const char *name, gpointer user_data, GError **error)
{
  if (sigil == '$' && g_str_equal (name, "$"))
    return cs_formula_new_input (0);
  return fail (error, _ ("a statistic can refer to “$$” only"));
}

static const char *
lookup_text (const CsYaml *node, const char *key, const char *fallback)
{
  const char *text = cs_yaml_get_text (cs_yaml_lookup (node, key));

  return text != NULL ? text : fallback;
}

static CsFormula *
translate_input (CsV4Translator *self, const CsYaml *node, GError **error)
{
  static const char *const combiners[] = { "sum", "min", "max" };
  const CsV4Scope scope = cs_v4_scope_from_name (lookup_text (node, "scope", ""));
  const char *per_thread = lookup_text (node, "formula", "$$");
  CsV4Input input = { .cost = scope == CS_V4_EXECUTION ? CS_COST_INCLUSIVE : CS_COST_EXCLUSIVE };
  g_autofree char *description = NULL;
  gpointer found;

  while (input.combiner < CS_V4_N_COMBINERS
         && !g_str_equal (combiners[input.combiner], lookup_text (node, "combine", "sum")))
    input.combiner++;
  if (scope == CS_V4_N_SCOPES || input.combiner == CS_V4_N_COMBINERS
      || !g_hash_table_lookup_extended (self->metrics_by_name, lookup_text (node, "metric", ""),
                                        NULL, &found))
    return fail (error, _ ("it uses a statistic that the database does not have"));

  input.metric = GPOINTER_TO_UINT (found);
  if (input.combiner == CS_V4_SUM && g_str_equal (per_thread, "$$"))
    return cs_formula_new_input (cs_v4_get_sum_input (input.metric, input.cost));

  description =
    g_strdup_printf ("%u %u %u %s", input.metric, input.cost, input.combiner, per_thread);
  if (g_hash_table_lookup_extended (self->inputs_by_description, description, NULL, &found))
    return cs_formula_new_input (GPOINTER_TO_UINT (found));

  if (!g_str_equal (per_thread, "$$")
      && (input.per_thread = cs_formula_parse (per_thread, resolve_thread_value, NULL, NULL, error))
           == NULL)
    return NULL;

  g_hash_table_insert (self->inputs_by_description, g_steal_pointer (&description),
                       GUINT_TO_POINTER (self->database->inputs->len));
  g_array_append_val (self->database->inputs, input);
  return cs_formula_new_input (self->database->inputs->len - 1);
}

static CsFormula *
translate_number (const char *text, GError **error)
{
  char *end;
  const double value = g_ascii_strtod (text, &end);

  if (end == text || *end != '\0')
    return fail (error, _ ("its formula has a word where a number belongs"));
  return cs_formula_new_constant (value);
}

static CsFormula *
call (const char *name, const GPtrArray *operands, GError **error)
{
  if (g_str_equal (name, "prod"))
    name = "*";
  else if (g_str_equal (name, "log") && operands->len == 1)
    name = "ln";
  return cs_formula_new_call (name, operands, error);
}

/* NOLINTBEGIN(misc-no-recursion): YAML documents are shallow. */

/* Real files write formulas in prefix form, as in {/: [*a, *b]}. */
CsFormula *
cs_v4_translate (CsV4Translator *self, const CsYaml *node, GError **error)
{
  g_autoptr (GPtrArray) operands = cs_formula_array_new ();
  const CsYaml *list;

  if (node->type == CS_YAML_SCALAR)
    return translate_number (node->text, error);
  if (cs_yaml_lookup (node, "metric") != NULL)
    return translate_input (self, node, error);
  if (node->type != CS_YAML_MAPPING || node->items->len != 2
      || cs_yaml_get_item (node, 0)->type != CS_YAML_SCALAR)
    return fail (error, _ ("its formula is not of the form {operator: [operands]}"));

  list = cs_yaml_get_item (node, 1);
  for (guint i = 0; i < (list->type == CS_YAML_SEQUENCE ? list->items->len : 1); i++)
    {
      CsFormula *operand = cs_v4_translate (
        self, list->type == CS_YAML_SEQUENCE ? cs_yaml_get_item (list, i) : list, error);

      if (operand == NULL)
        return NULL;
      g_ptr_array_add (operands, operand);
    }
  return call (cs_yaml_get_item (node, 0)->text, operands, error);
}

/* NOLINTEND(misc-no-recursion) */
