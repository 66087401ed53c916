#include "describe.h"

#include "report/findings/cs-finding-words.h"
#include "support/cs-test-view.h"

CsFindings *
examine (CsExperiment *experiment)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CsQuery) query = cs_query_new ();
  g_autoptr (CsView) view = cs_view_new_for_query (experiment, query, NULL, NULL, NULL);
  CsFindings *findings = cs_findings_new (view, NULL, NULL, &error);

  g_assert_no_error (error);
  return findings;
}

char *
describe_sketch (const char *sketch, CsTopic topic)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (sketch);
  g_autoptr (CsFindings) findings = examine (experiment);
  const CsSection *section = &findings->sections[topic];
  GString *text = g_string_new (section->unavailable);

  for (guint i = 0; i < section->findings->len; i++)
    {
      const CsFinding *finding = &g_array_index (section->findings, CsFinding, i);
      g_autofree char *title = cs_findings_dup_title (findings, finding, NULL);

      g_string_append_printf (text, "%s %g (%.0f%%)\n", title, finding->value,
                              100 * finding->share);
    }
  return g_string_free (text, FALSE);
}
