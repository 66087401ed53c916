#include <json-glib/json-glib.h>

#include "measure/database/cs-database-folder.h"
#include "measure/database/cs-v4-writers.h"
#include "model/cs-error.h"
#include "model/cs-formula-parser.h"

/* A string of JSON is one of YAML too. */
static char *
dup_quoted (const char *text)
{
  g_autoptr (JsonNode) node = json_node_init_string (json_node_alloc (), text);

  return json_to_string (node, FALSE);
}

static CsFormula *
resolve_cb (char sigil, const char *name, gpointer user_data, GError **error)
{
  const CsDraft *draft = user_data;

  for (guint i = 0; sigil == '{' && i < cs_draft_get_n_metrics (draft); i++)
    if (g_str_equal (cs_draft_get_metric (draft, i)->name, name)
        && *cs_draft_get_metric (draft, i)->formula == '\0')
      return cs_formula_new_input (i);

  cs_fail (error, CS_ERROR_DAMAGED, "%s", name);
  return NULL;
}

static void
add_inputs (GString *text, const CsDraftMetric *metric, guint number)
{
  static const char *const scopes[] = { "execution", "lex_aware", "function" };
  g_autofree char *name = dup_quoted (metric->name);

  for (gsize i = 0; i < G_N_ELEMENTS (scopes); i++)
    g_string_append_printf (text,
                            "  - &metric%u-%s\n"
                            "    metric: %s\n"
                            "    scope: %s\n"
                            "    formula: $$\n"
                            "    combine: sum\n",
                            number, scopes[i], name, scopes[i]);
}

static void
add_text (GString *text, const char *key, const char *value)
{
  g_autofree char *quoted = dup_quoted (value);

  g_string_append_printf (text, "%s: %s\n", key, quoted);
}

static void
add_formula (GString *text, const char *key, const CsFormula *formula, const char *scope)
{
  g_autofree char *yaml = cs_formula_dup_yaml (formula, "*metric", scope);

  g_string_append_printf (text, "            %s: %s\n", key, yaml);
}

static void
add_columns (GString *text, const CsDraftMetric *metric, const CsFormula *formula)
{
  add_text (text, "  - name", metric->name);
  add_text (text, "    description", metric->description);
  if (*metric->format != '\0')
    add_text (text, "    format", metric->format);
  if (metric->columns == CS_COLUMNS_HIDDEN)
    g_string_append (text, "    visible by default: false\n");
  g_string_append_printf (text,
                          "    variants:\n"
                          "      %s:\n"
                          "        render: [number%s]\n"
                          "        formula:\n",
                          *metric->formula != '\0' ? "\"\"" : "Sum",
                          metric->has_percent ? ", percent" : "");
  if (metric->columns != CS_COLUMNS_EXCLUSIVE)
    add_formula (g_string_append (text, "          inclusive:\n"), "standard", formula,
                 "-execution");
  if (metric->columns != CS_COLUMNS_INCLUSIVE)
    {
      add_formula (g_string_append (text, "          exclusive:\n"), "custom", formula,
                   "-lex_aware");
      add_formula (text, "standard", formula, "-function");
    }
}

char *
cs_v4_dup_columns (const CsDraft *draft)
{
  GString *text = g_string_new (CS_COLUMNS_SIGNATURE "version: 0\ninputs:\n");
  g_autoptr (GString) roots = g_string_new (NULL);

  for (guint i = 0; i < cs_draft_get_n_metrics (draft); i++)
    {
      const CsDraftMetric *metric = cs_draft_get_metric (draft, i);
      const gboolean is_stored = *metric->formula == '\0';
      g_autoptr (GError) error = NULL;
      g_autoptr (CsFormula) formula =
        is_stored ? cs_formula_new_input (i)
                  : cs_formula_parse (metric->formula, resolve_cb, (gpointer) draft, NULL, &error);

      if (is_stored)
        add_inputs (text, metric, i);
      if (formula != NULL && metric->columns != CS_COLUMNS_NONE
          && !cs_formula_reads_depth (formula))
        add_columns (roots, metric, formula);
    }
  g_string_append_printf (text, "roots:%s\n%s", roots->len > 0 ? "" : " []", roots->str);
  return g_string_free (text, FALSE);
}
