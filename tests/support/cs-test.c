#include "support/cs-test.h"

#include <locale.h>
#include <math.h>
#include <string.h>

void
cs_test_init (int *argc, char ***argv)
{
  g_assert_nonnull (setlocale (LC_ALL, "C.UTF-8"));
  g_test_init (argc, argv, NULL);
}

static void
report_mismatch (const char *file, int line, const char *actual, const char *how, const char *text)
{
  g_autofree char *message =
    g_strdup_printf ("got\n%s\n%s\n%s", actual != NULL ? actual : "NULL", how, text);

  g_assertion_message (G_LOG_DOMAIN, file, line, "", message);
}

void
cs_test_check_text (const char *file, int line, char *actual, const char *expected)
{
  if (g_strcmp0 (actual, expected) != 0)
    report_mismatch (file, line, actual, "instead of", expected);
  g_free (actual);
}

void
cs_test_check_contains (const char *file, int line, const char *text, const char *part)
{
  if (text == NULL || strstr (text, part) == NULL)
    report_mismatch (file, line, text, "which lacks", part);
}

char *
cs_test_print_number (double value)
{
  return isnan (value) ? g_strdup ("-") : g_strdup_printf ("%g", value);
}

CsMetric *
cs_test_new_metric (const char *quantity, CsStatistic statistic, CsCost cost)
{
  g_autoptr (CsFormula) formula = cs_formula_new_input (0);
  g_autofree char *name = g_strconcat (quantity, ": ", cs_statistic_get_name (statistic),
                                       cs_cost_get_suffix (cost), NULL);

  return cs_metric_new (&(CsMetricInfo){
    .name = name,
    .quantity = quantity,
    .cost = cost,
    .statistic = statistic,
    .unit = cs_unit_from_name (quantity),
    .formula = formula,
    .is_additive = statistic == CS_STATISTIC_SUM,
    .total = 1,
  });
}

const char *
cs_test_keep (char *text)
{
  g_test_queue_free (text);
  return text;
}
