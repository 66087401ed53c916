#include "support/cs-test-xml.h"

#include <string.h>

#include "support/cs-test-files.h"

typedef struct
{
  const char *attribute;
  const char *element;
  GPtrArray *names;
  GString *xml;
} NameTable;

static gboolean
replace_name_cb (const GMatchInfo *match, GString *result, gpointer user_data)
{
  NameTable *table = user_data;
  g_autofree char *name = g_match_info_fetch (match, 1);
  g_autofree char *flag = g_match_info_fetch (match, 2);
  guint position = table->names->len;

  if (!g_ptr_array_find_with_equal_func (table->names, name, g_str_equal, &position))
    {
      g_autofree char *escaped = g_markup_escape_text (name, -1);

      g_string_append_printf (table->xml, "<%s i='%u' n='%s'", table->element, 100 + position,
                              escaped);
      if (*flag != '\0')
        g_string_append_printf (table->xml, " f='%s'", flag);
      g_string_append (table->xml, "/>\n");
      g_ptr_array_add (table->names, g_steal_pointer (&name));
    }
  g_string_append_printf (result, " %s='%u'", table->attribute, 100 + position);
  return FALSE;
}

static gboolean
replace_values_cb (const GMatchInfo *match, GString *result, gpointer user_data)
{
  g_autofree char *list = g_match_info_fetch (match, 1);
  g_auto (GStrv) parts = g_strsplit_set (list, " =", -1);

  for (guint i = 0; parts[i] != NULL; i += 2)
    g_string_append_printf (result, "<M n='%s' v='%s'/>", parts[i], parts[i + 1]);
  return FALSE;
}

static void
replace (GString *text, const char *pattern, GRegexEvalCallback callback, gpointer user_data)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
  g_autofree char *result =
    g_regex_replace_eval (regex, text->str, (gssize) text->len, 0, 0, callback, user_data, NULL);

  g_string_assign (text, result);
}

static void
move_names (GString *tree, GString *tables, const char *attribute, const char *element)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *pattern = g_strdup_printf (" %s=\\{([^}]*)\\}(\\d?)", attribute);

  g_string_append_printf (tables, "<%sTable>\n", element);
  replace (tree, pattern, replace_name_cb, &(NameTable){ attribute, element, names, tables });
  g_string_append_printf (tables, "</%sTable>\n", element);
}

char *
cs_test_write_xml (const char *tables, const char *tree)
{
  g_autoptr (GString) header = g_string_new (tables);
  g_autoptr (GString) data = g_string_new (tree);
  g_autofree char *xml = NULL;
  char *folder = cs_test_new_folder ();

  move_names (data, header, "lm", "LoadModule");
  move_names (data, header, "f", "File");
  move_names (data, header, "n", "Procedure");
  replace (data, "\\[([^]]+)\\]", replace_values_cb, NULL);

  xml = g_strdup_printf ("<?xml version='1.0'?>\n"
                         "<HPCToolkitExperiment version='2.2'>\n"
                         "<Header n='app'><Info/></Header>\n"
                         "<SecCallPathProfile i='0' n='app'>\n"
                         "<SecHeader>\n%s</SecHeader>\n"
                         "<SecCallPathProfileData>\n%s\n</SecCallPathProfileData>\n"
                         "</SecCallPathProfile>\n"
                         "</HPCToolkitExperiment>",
                         header->str, data->str);
  cs_test_write (folder, "experiment.xml", xml);
  return folder;
}

static void
append_big_endian (GByteArray *out, guint width, guint64 value)
{
  for (guint i = width; i-- > 0;)
    g_byte_array_append (out, &(guint8){ (guint8) (value >> 8 * i) }, 1);
}

/* Gives the number of values. */
static guint
append_values (GByteArray *out, const char *values, gboolean as_integers)
{
  guint n_values = 0;

  for (char *end; *values != '\0'; values = end + strspn (end, ", "), n_values++)
    {
      const union
      {
        double value;
        guint64 bits;
      } both = { g_ascii_strtod (values, &end) };

      g_assert_true (end > values);
      append_big_endian (out, 8, as_integers ? (guint64) both.value : both.bits);
    }
  return n_values;
}

static void
append_metric_db (GByteArray *out, const char *values)
{
  static const char magic[] = "HPCPROF-metricdb__00.10b";
  g_autoptr (GByteArray) body = g_byte_array_new ();
  const guint n_values = append_values (body, values, FALSE);
  guint n_nodes = 1;

  for (const char *at = values; *at != '\0'; at++)
    n_nodes += *at == ',';

  g_byte_array_append (out, (const guint8 *) magic, strlen (magic));
  append_big_endian (out, 4, n_nodes);
  append_big_endian (out, 4, n_values / n_nodes);
  g_byte_array_append (out, body->data, body->len);
}

void
cs_test_write_metric_db (const char *folder, const char *name, const char *values)
{
  g_autoptr (GByteArray) out = g_byte_array_new ();

  append_metric_db (out, values);
  cs_test_write_data (folder, name, out->data, out->len);
}

void
cs_test_write_headerless (const char *folder, const char *name, const char *values)
{
  g_autoptr (GByteArray) out = g_byte_array_new ();

  append_values (out, values, TRUE);
  cs_test_write_data (folder, name, out->data, out->len);
}

void
cs_test_write_merged (const char *folder,
                      const char *name,
                      const CsTestMember *members,
                      guint n_members)
{
  g_autoptr (GByteArray) out = g_byte_array_new ();
  g_autoptr (GByteArray) files = g_byte_array_new ();
  guint flags = 0;

  for (guint i = 0; i < n_members; i++)
    flags |= (members[i].rank != 0) | (members[i].thread != 0) << 1;
  append_big_endian (out, 4, flags);
  append_big_endian (out, 4, n_members);

  for (guint i = 0; i < n_members; i++)
    {
      append_big_endian (out, 4, members[i].rank);
      append_big_endian (out, 4, members[i].thread);
      append_big_endian (out, 8, 8 + 16 * n_members + files->len);
      append_metric_db (files, members[i].values);
    }

  g_byte_array_append (out, files->data, files->len);
  append_big_endian (out, 8, 0xffffffffdeadf00d);
  cs_test_write_data (folder, name, out->data, out->len);
}
