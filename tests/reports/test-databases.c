#include "reading.h"
#include "support/cs-test-trace.h"
#include "support/cs-test-xml.h"

#define RAW_TIME "<MetricTable><Metric i='0' n='T (sec)' v='raw' t='nil' show='1'/></MetricTable>"

#define MINOR_VERSION 15
#define META_CONTEXTS 0x48
#define CONTEXT_RELATION 0x15
#define CONTEXT_TYPE 0x16

/* The text of a database whose one function is NAME, and has 4 s. */
static char *
dup_xml (const char *name)
{
  g_autofree char *folder =
    cs_test_write_xml (RAW_TIME, "<PF i='2' n={NAME} f={a.c}><S i='3' l='2'>[0=4]</S></PF>");
  g_autoptr (GBytes) bytes = cs_test_read (folder, "experiment.xml");
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  return replace (text, "NAME", name);
}

static void
assert_function (const char *data, gsize size, const char *name)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *expected = g_strconcat (name, "|4\n", NULL);

  cs_test_write_data (folder, "experiment.xml", data, size);
  cs_assert_text (cs_test_read_cli_columns (folder, "hotspots", "name;exclusive"), expected);
}

static void
test_xml_encodings (void)
{
  g_autofree char *stray = dup_xml ("\xe9tude");
  g_autofree char *latin =
    g_strconcat ("<?xml version='1.0' encoding='ISO-8859-1'?>", strstr (stray, "?>") + 2, NULL);
  g_autofree char *clean = dup_xml ("étude");
  gsize size;
  g_autofree char *wide = g_convert (clean, -1, "UTF-16", "UTF-8", NULL, &size, NULL);

  assert_function (stray, strlen (stray), "�tude");
  assert_function (latin, strlen (latin), "étude");
  assert_function (wide, size, "étude");
}

/* The name is longer than the pieces in which the file is read. */
static void
test_xml_characters_stay_whole (void)
{
  g_autoptr (GString) name = g_string_new (NULL);

  for (guint i = 0; i < 50000; i++)
    g_string_append (name, "€");
  for (guint shift = 0; shift < 3; shift++)
    {
      g_autofree char *xml = dup_xml (g_string_prepend_c (name, 'x')->str);

      assert_function (xml, strlen (xml), name->str);
    }
}

static void
test_xml_zeros_are_not_mended (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *xml = dup_xml ("\xe9tude");
  const gsize size = strlen (xml);
  g_autofree char *message = NULL;

  for (char *at = strstr (xml, "<M "); !g_str_has_prefix (at, "</S>"); at++)
    *at = '\0';
  cs_test_write_data (folder, "experiment.xml", xml, size);
  message = cs_test_open_in_vain (folder, CS_ERROR, CS_ERROR_DAMAGED);
  cs_assert_contains (message, "experiment.xml");
}

/* What was read before the stray byte must not count twice. */
static void
test_xml_late_stray_byte (void)
{
  g_autofree char *clean = dup_xml ("étude");
  g_autofree char *padding = g_strnfill (200000, ' ');
  g_autofree char *comment = g_strconcat ("</S>", padding, "<!-- caf\xe9 -->", NULL);
  g_autofree char *xml = replace (clean, "</S>", comment);

  assert_function (xml, strlen (xml), "étude");
}

static void
test_last_rank_without_trace (void)
{
  g_autofree char *folder = cs_test_write_xml (
    "<MetricTable><Metric i='2' n='T (us):Sum (I)' v='derived-incr' t='inclusive' show='1'/>"
    "<Metric i='4' n='T (us):Mean (I):num-src' v='derived-incr' t='inclusive' show='0'/>"
    "</MetricTable>",
    "[2=20 4=2]<PF i='2' n={main}>[2=20 4=2]<S i='3' l='1' it='1'>[2=20 4=2]</S></PF>");
  g_autoptr (GByteArray) line = cs_test_encode_hpctrace (CS_TEST_TRACE_01_00, "0=1 10=1");
  g_autofree char *messages = NULL;

  cs_test_write_data (folder, "app-000000-000-a8c00270-76-0.hpctrace", line->data, line->len);
  g_free (cs_test_run_cli (folder, "trace", 0, &messages));
  cs_assert_contains (messages, "only 1 of the run’s 2 threads");

  cs_test_write_data (folder, "app-000001-000-a8c00270-77-0.hpctrace", line->data, line->len);
  g_free (cs_test_read_cli (folder, "trace"));
}

static void
test_undefined_costs_are_samples (void)
{
  g_autofree char *xml = dup_xml ("main");
  g_autofree char *undefined = replace (xml, "</S>", "</S><S i='4' l='3'><M n='0' v='-nan'/></S>");
  g_autofree char *path = write_report (undefined);
  g_autofree char *messages = NULL;

  g_free (cs_test_run_cli (path, "tree", 0, &messages));
  cs_assert_contains (messages, "not numbers");
  g_assert_null (strstr (messages, "no samples"));
}

static void
assert_unknown_kind (guint field, guint minor, CsError code, const char *cause)
{
  g_autofree char *folder =
    cs_sketch_write ("1 entry main\n  2 function main a.c:1 = 4\n", CS_SKETCH_PLAIN);
  const gsize section = cs_test_peek (folder, "meta.db", META_CONTEXTS, 8);
  const gsize entry = cs_test_peek (folder, "meta.db", section, 8);
  g_autofree char *message = NULL;

  cs_test_poke (folder, "meta.db", MINOR_VERSION, 1, minor);
  cs_test_poke (folder, "meta.db", cs_test_peek (folder, "meta.db", entry + 8, 8) + field, 1, 9);
  message = cs_test_open_in_vain (folder, CS_ERROR, (int) code);
  cs_assert_contains (message, cause);
}

static void
test_unknown_kind_of_context (void)
{
  assert_unknown_kind (CONTEXT_TYPE, 1, CS_ERROR_UNSUPPORTED, "needs a newer Callscope");
  assert_unknown_kind (CONTEXT_RELATION, 1, CS_ERROR_UNSUPPORTED, "version 4.1");
  assert_unknown_kind (CONTEXT_TYPE, 0, CS_ERROR_DAMAGED, "damaged");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/reports/databases/xml-encodings", test_xml_encodings);
  g_test_add_func ("/reports/databases/xml-characters-stay-whole", test_xml_characters_stay_whole);
  g_test_add_func ("/reports/databases/xml-zeros-are-not-mended", test_xml_zeros_are_not_mended);
  g_test_add_func ("/reports/databases/xml-late-stray-byte", test_xml_late_stray_byte);
  g_test_add_func ("/reports/databases/last-rank-without-trace", test_last_rank_without_trace);
  g_test_add_func ("/reports/databases/undefined-costs-are-samples",
                   test_undefined_costs_are_samples);
  g_test_add_func ("/reports/databases/unknown-kind-of-context", test_unknown_kind_of_context);
  return g_test_run ();
}
