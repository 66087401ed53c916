#pragma once

#include "model/cs-metric.h"

G_BEGIN_DECLS

/* g_test_init(), in a locale that writes numbers and messages the same way everywhere. */
void cs_test_init (int *argc, char ***argv);

/* Frees @actual, and shows it whole if it differs. */
#define cs_assert_text(actual, expected) cs_test_check_text (__FILE__, __LINE__, actual, expected)
#define cs_assert_number(actual, expected) cs_assert_text (cs_test_print_number (actual), expected)
void cs_test_check_text (const char *file, int line, char *actual, const char *expected);

#define cs_assert_contains(text, part) cs_test_check_contains (__FILE__, __LINE__, text, part)
void cs_test_check_contains (const char *file, int line, const char *text, const char *part);

/* Six significant digits, or "-" for undefined. */
char *cs_test_print_number (double value);

/* A shown column that reads input 0, named as in version 4. Its total is 1. */
CsMetric *cs_test_new_metric (const char *quantity, CsStatistic statistic, CsCost cost);

/* Frees @text when the test ends. */
const char *cs_test_keep (char *text);

G_END_DECLS
