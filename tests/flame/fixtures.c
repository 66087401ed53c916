#include "fixtures.h"

#include "analysis/cs-default-metrics.h"
#include "report/flame/cs-flame-words.h"
#include "support/cs-test-view.h"
#include "support/cs-test-xml.h"

const char small_sketch[] = "thread rank=0\n"
                            "thread rank=1\n"
                            "1 entry main\n"
                            "  2 function main = 5 5\n"
                            "    3 function put in=/lib/libc.so = 10 0\n"
                            "    4 function solve = 10 10\n"
                            "      5 loop solve.c:7 = 10 10\n"
                            "        6 function walk = 5 5\n"
                            "          7 function walk = 25 5\n";

char *
write_pruned_profile (void)
{
  return cs_test_write_xml (CS_TEST_XML_SUMS,
                            "[2=10]<PF i='2' n={main} f={m.c} lm={/bin/app} l='1'>[2=10 3=2]"
                            "<C i='3' l='2'><PF i='4' n={f} f={m.c} lm={/bin/app} l='5'>[2=5 3=5]"
                            "</PF></C></PF>");
}

CsFlame *
try_flame (CsExperiment *experiment, CsViewKind kind, CsFlameOptions options, GError **error)
{
  g_autoptr (CsQuery) query = cs_query_new ();
  g_autoptr (CsView) view = NULL;

  query->kind = kind;
  view = cs_view_new_for_query (experiment, query, NULL, NULL, NULL);
  g_assert_nonnull (view);

  if (options.metric == NULL)
    options.metric = cs_find_default_metric (experiment);
  if (options.max_depth == 0)
    options.max_depth = G_MAXUINT;
  if (options.resolution == 0)
    options.resolution = 10000;
  return cs_flame_new (view, &options, NULL, error);
}

CsFlame *
new_flame (const char *sketch, CsViewKind kind, CsFlameOptions options)
{
  g_autoptr (CsExperiment) experiment = cs_test_open_sketch (sketch);
  g_autoptr (GError) error = NULL;
  CsFlame *flame = try_flame (experiment, kind, options, &error);

  g_assert_no_error (error);
  return flame;
}

guint
find_box (const CsFlame *flame, const char *name)
{
  for (guint i = 0; i < flame->boxes->len; i++)
    {
      g_autofree char *found = cs_flame_dup_box_name (flame, cs_flame_get_box (flame, i));

      if (g_str_equal (found, name))
        return i;
    }
  g_error ("No box is named %s", name);
}
