#include "formats/v4/cs-v4-columns.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "formats/v4/cs-v4-yaml-formula.h"
#include "model/cs-error.h"

typedef struct
{
  CsV4Database *database;
  CsV4Translator *translator;
  GPtrArray *metrics;
  GHashTable *name_counts;
  guint next_number;
  GError *first_error;
} Columns;

static CsV4Key
get_stored_key (const CsV4Database *database, const CsV4Input *input)
{
  const CsV4Key *keys =
    cs_v4_database_get_metric (database, input->metric)->summary_keys[input->combiner];

  if (input->per_thread != NULL)
    return CS_V4_NO_KEY;
  if (input->cost == CS_COST_INCLUSIVE)
    return keys[CS_V4_EXECUTION];
  return keys[CS_V4_LEX_AWARE] != CS_V4_NO_KEY ? keys[CS_V4_LEX_AWARE] : keys[CS_V4_FUNCTION];
}

static guint
find_first_free_number (const CsV4Database *database)
{
  CsV4Key highest = CS_V4_NO_KEY;

  for (guint i = 0; i < database->metrics->len; i++)
    for (CsV4Combiner combiner = 0; combiner < CS_V4_N_COMBINERS; combiner++)
      for (CsV4Scope scope = 0; scope < CS_V4_N_SCOPES; scope++)
        highest =
          MAX (highest, cs_v4_database_get_metric (database, i)->summary_keys[combiner][scope]);
  return highest + 1;
}

static const CsV4Input *
get_plain_input (const Columns *self, const CsFormula *formula)
{
  const CsInput input = cs_formula_get_plain_input (formula);

  return input != CS_NO_INPUT ? cs_v4_database_get_input (self->database, input) : NULL;
}

/* Completes @info with its name and number. A column that is nothing but a stored metric goes by
 * the stored name, whatever title the file gives it. */
static void
add_column (Columns *self, CsMetricInfo info, const char *variant)
{
  const CsV4Input *input = get_plain_input (self, info.formula);
  const CsV4Key key = input != NULL ? get_stored_key (self->database, input) : CS_V4_NO_KEY;
  g_autofree char *name = NULL;
  g_autofree char *quantity = NULL;
  guint count;

  if (input != NULL && cs_v4_input_is_sum (input))
    {
      const char *stored = cs_v4_database_get_metric (self->database, input->metric)->name;

      if (!g_str_equal (stored, info.quantity))
        info.alias = info.quantity;
      info.quantity = stored;
      info.cost = input->cost;
      info.is_additive = TRUE;
      variant = cs_statistic_get_name (CS_STATISTIC_SUM);
    }

  name = g_strconcat (info.quantity, *variant != '\0' ? ": " : "", variant,
                      cs_cost_get_suffix (info.cost), NULL);
  count = GPOINTER_TO_UINT (g_hash_table_lookup (self->name_counts, name)) + 1;
  g_hash_table_insert (self->name_counts, g_strdup (name), GUINT_TO_POINTER (count));
  if (count > 1 && info.is_additive)
    return;

  /* Different formulas may have one title. */
  if (count > 1)
    {
      g_autofree char *first_name = g_steal_pointer (&name);

      name = g_strdup_printf ("%u.%s", count, first_name);
      quantity = g_strdup_printf ("%u.%s", count, info.quantity);
      info.quantity = quantity;
    }

  info.name = name;
  info.number = key != CS_V4_NO_KEY ? (guint) key : self->next_number++;
  info.statistic = cs_statistic_from_name (variant);
  if (info.unit == CS_UNIT_NONE && info.statistic != CS_STATISTIC_CFVAR)
    info.unit = cs_unit_from_name (info.quantity);
  g_ptr_array_add (self->metrics, cs_metric_new (&info));
}

static gboolean
is_hidden (const CsYaml *node, const CsYaml *variant)
{
  const char *is_visible = cs_yaml_get_text (cs_yaml_lookup (node, "visible by default"));
  const CsYaml *render = cs_yaml_lookup (variant, "render");

  for (guint i = 0; render != NULL && i < render->items->len; i++)
    if (g_strcmp0 (cs_yaml_get_item (render, i)->text, "hidden") == 0)
      return TRUE;
  return g_strcmp0 (cs_yaml_get_text (render), "hidden") == 0
         || (is_visible != NULL && g_ascii_strcasecmp (is_visible, "false") == 0);
}

/* "custom" and "standard" differ on loops only, where we always show what "custom" does. */
static const CsYaml *
choose_formula (const CsYaml *choices)
{
  const CsYaml *custom = cs_yaml_lookup (choices, "custom");
  const CsYaml *standard = cs_yaml_lookup (choices, "standard");

  if (custom != NULL)
    return custom;
  return standard != NULL ? standard : choices;
}

static void
add_variant (Columns *self, const CsYaml *node, const char *variant_name, const CsYaml *variant)
{
  static const char *const cost_keys[] = { "inclusive", "exclusive" };
  const char *title = cs_yaml_get_text (cs_yaml_lookup (node, "name"));
  const char *description = cs_yaml_get_text (cs_yaml_lookup (node, "description"));
  const char *format = cs_yaml_get_text (cs_yaml_lookup (node, "format"));

  for (CsCost cost = CS_COST_INCLUSIVE;
       title != NULL && variant_name != NULL && cost <= CS_COST_EXCLUSIVE; cost++)
    {
      const CsYaml *choices = cs_yaml_lookup (cs_yaml_lookup (variant, "formula"), cost_keys[cost]);
      g_autoptr (GError) error = NULL;
      g_autoptr (CsFormula) formula =
        choices != NULL ? cs_v4_translate (self->translator, choose_formula (choices), &error)
                        : NULL;
      const CsMetricInfo info = {
        .quantity = title,
        .description = g_strcmp0 (description, title) != 0 ? description : NULL,
        .cost = cost,
        .visibility = is_hidden (node, variant) ? CS_VISIBILITY_HIDDEN : CS_VISIBILITY_SHOWN,
        .unit = format != NULL && g_str_has_suffix (format, "%%") ? CS_UNIT_PERCENT : CS_UNIT_NONE,
        .formula = formula,
      };

      if (formula != NULL)
        add_column (self, info, variant_name);
      else if (error != NULL && self->first_error == NULL)
        cs_fail (&self->first_error, CS_ERROR_DAMAGED, _ ("the column “%s” is left out: %s"), title,
                 error->message);
    }
}

/* NOLINTBEGIN(misc-no-recursion): YAML documents are shallow. */

static void
add_nodes (Columns *self, const CsYaml *nodes)
{
  for (guint i = 0; nodes != NULL && i < nodes->items->len; i++)
    {
      const CsYaml *node = cs_yaml_get_item (nodes, i);
      const CsYaml *variants = cs_yaml_lookup (node, "variants");

      for (guint v = 0; variants != NULL && v + 1 < variants->items->len; v += 2)
        add_variant (self, node, cs_yaml_get_item (variants, v)->text,
                     cs_yaml_get_item (variants, v + 1));
      add_nodes (self, cs_yaml_lookup (node, "children"));
    }
}

/* NOLINTEND(misc-no-recursion) */

static void
add_described_columns (Columns *self, const char *path, CsWarnings *warnings)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CsYaml) document = cs_yaml_load (path, &error);
  const CsYaml *roots = cs_yaml_lookup (document, "roots");

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    return;

  if (document != NULL && (roots == NULL || roots->type != CS_YAML_SEQUENCE))
    cs_fail_in_file (&error, CS_ERROR_DAMAGED, path, _ ("it describes no columns"));
  if (error != NULL)
    {
      cs_warnings_add (warnings, CS_WARNING_DAMAGE, _ ("%s. Each metric is shown as a plain sum."),
                       error->message);
      return;
    }

  add_nodes (self, roots);
  if (self->first_error != NULL)
    {
      cs_fail_in_file (&error, CS_ERROR_DAMAGED, path, "%s", self->first_error->message);
      cs_warnings_add (warnings, CS_WARNING_NOTE, "%s", error->message);
      g_clear_error (&self->first_error);
    }
}

static void
add_remaining_sums (Columns *self)
{
  const CsVisibility visibility =
    self->metrics->len > 0 ? CS_VISIBILITY_HIDDEN : CS_VISIBILITY_SHOWN;

  for (guint i = 0; i < self->database->metrics->len; i++)
    for (CsCost cost = CS_COST_INCLUSIVE; cost <= CS_COST_EXCLUSIVE; cost++)
      {
        const CsV4Metric *metric = cs_v4_database_get_metric (self->database, i);
        const gboolean is_accumulator = strstr (metric->name, "_ACUMU") != NULL;
        g_autoptr (CsFormula) formula = cs_formula_new_input (cs_v4_get_sum_input (i, cost));
        const CsMetricInfo info = {
          .quantity = metric->name,
          .visibility = is_accumulator ? CS_VISIBILITY_INTERNAL : visibility,
          .formula = formula,
        };

        if (metric->thread_keys[cost == CS_COST_INCLUSIVE ? CS_V4_EXECUTION : CS_V4_FUNCTION]
            != CS_V4_NO_KEY)
          add_column (self, info, "");
      }
}

GPtrArray *
cs_v4_read_columns (CsV4Database *database, const char *path, CsWarnings *warnings)
{
  g_autoptr (CsV4Translator) translator = cs_v4_translator_new (database);
  g_autoptr (GHashTable) name_counts =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Columns columns = {
    .database = database,
    .translator = translator,
    .metrics = g_ptr_array_new_with_free_func (g_object_unref),
    .name_counts = name_counts,
    .next_number = find_first_free_number (database),
  };

  add_described_columns (&columns, path, warnings);
  add_remaining_sums (&columns);
  return columns.metrics;
}
