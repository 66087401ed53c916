#include "measurements.h"

#define EPOCH_SECONDS 1700000000

static void
put (GString *out, guint width, guint64 value)
{
  while (width-- > 0)
    g_string_append_c (out, (char) (value >> (8 * width)));
}

static void
put_text (GString *out, const char *text)
{
  put (out, 4, strlen (text));
  g_string_append (out, text);
}

static void
put_pair (GString *out, const char *name, gboolean is_hexadecimal, guint64 value)
{
  g_autofree char *text =
    g_strdup_printf (is_hexadecimal ? "%llx" : "%llu", (unsigned long long) value);

  put_text (out, name);
  put_text (out, text);
}

static void
put_header (GString *out, const Measurement *self, guint version)
{
  g_string_append_printf (out, "HPCRUN-profile____0%u.00b", MAX (version, 2));
  put (out, 4, 5);
  put_text (out, "program-name");
  put_text (out, "app");
  put_pair (out, "mpi-rank", FALSE, self->rank);
  put_pair (out, "thread-id", FALSE, self->thread);
  put_pair (out, "host-id", TRUE, self->host);
  put_pair (out, "trace-min-time", FALSE, self->trace_start);
}

static void
put_modules (GString *out, const Measurement *self)
{
  g_auto (GStrv) paths = g_strsplit (self->modules, ";", -1);

  put (out, 4, g_strv_length (paths));
  for (guint i = 0; paths[i] != NULL; i++)
    {
      put (out, 2, i + 1);
      put_text (out, paths[i]);
      put (out, 8, 0);
    }
}

static const char *
get_field (GStrv fields, guint position, const char *fallback)
{
  return position < g_strv_length (fields) ? fields[position] : fallback;
}

/* Gives for each whether it is of whole numbers. */
static GByteArray *
put_metrics (GString *out, const Measurement *self, gboolean has_tails)
{
  g_auto (GStrv) metrics = g_strsplit (self->metrics, ";", -1);
  GByteArray *is_whole = g_byte_array_new ();

  put (out, 4, g_strv_length (metrics));
  for (char **metric = metrics; *metric != NULL; metric++)
    {
      g_auto (GStrv) fields = g_strsplit (*metric, ",", 4);
      const char *letters = get_field (fields, 2, "");
      const char *columns = strpbrk (letters, "01234");
      const guint8 whole = strchr (letters, 'i') != NULL;
      const guint8 flags[16] = { 1,
                                 0,
                                 whole ? 1 : 2,
                                 strchr (letters, 'f') != NULL,
                                 0,
                                 0,
                                 columns != NULL ? *columns - '0' : 1,
                                 1 };

      g_byte_array_append (is_whole, &whole, 1);
      put_text (out, fields[0]);
      put_text (out, fields[0]);
      g_string_append_len (out, (const char *) flags, sizeof flags);
      put (out, 8, g_ascii_strtoull (get_field (fields, 1, "1"), NULL, 10));
      put_text (out, get_field (fields, 3, ""));
      put_text (out, "");
      for (guint i = 0; has_tails && i < 20; i++)
        put (out, 1, 0);
    }
  return is_whole;
}

static void
put_place (GString *out, GStrv words)
{
  put (out, 4, g_ascii_strtoll (words[0], NULL, 10));
  put (out, 4, g_ascii_strtoll (words[1], NULL, 10));
  put (out, 2, g_ascii_strtoll (words[2], NULL, 10));
  if (g_ascii_isdigit (*words[3]))
    put (out, 8, g_ascii_strtoull (words[3], NULL, 0));
  else
    g_string_append (out, g_strdelimit (words[3], "_", ' '));
}

static guint64
get_value (GStrv words, guint metric, const GByteArray *is_whole)
{
  g_autofree char *prefix = g_strdup_printf ("%u=", metric);
  double value = 0;
  guint64 bits;

  for (char **word = words + 4; *word != NULL; word++)
    if (g_str_has_prefix (*word, prefix))
      value = g_ascii_strtod (*word + strlen (prefix), NULL);
  memcpy (&bits, &value, sizeof bits);
  return is_whole->data[metric] ? (guint64) value : bits;
}

static void
put_epoch (GString *out, const Measurement *self, GStrv nodes, gboolean has_tails)
{
  g_autoptr (GByteArray) is_whole = NULL;

  g_string_append (out, "EPOCH___");
  for (guint i = 0; i < 3; i++)
    put (out, 8, 0);
  is_whole = put_metrics (out, self, has_tails);
  put_modules (out, self);
  put (out, 8, g_strv_length (nodes));
  for (char **node = nodes; *node != NULL; node++)
    {
      g_auto (GStrv) words = g_strsplit (g_strstrip (*node), " ", -1);

      put_place (out, words);
      for (guint metric = 0; metric < is_whole->len; metric++)
        put (out, 8, get_value (words, metric, is_whole));
    }
}

static void
put_id (GString *out, guint kind, guint numbering, guint64 physical, guint64 logical)
{
  put (out, 2, numbering << 14 | kind);
  put (out, 8, physical);
  put (out, 8, logical);
}

static void
put_values (GString *out, const Measurement *self, GStrv nodes, const GByteArray *is_whole)
{
  g_autoptr (GString) values = g_string_new (NULL);
  g_autoptr (GString) index = g_string_new (NULL);

  for (char **node = nodes; *node != NULL; node++)
    {
      g_auto (GStrv) words = g_strsplit (*node, " ", -1);

      put (index, 4, g_ascii_strtoll (words[0], NULL, 10));
      put (index, 8, values->len / 10);
      for (guint metric = 0; metric < is_whole->len; metric++)
        if (get_value (words, metric, is_whole) != 0)
          {
            put (values, 8, get_value (words, metric, is_whole));
            put (values, 2, metric);
          }
    }
  g_string_append (index, "end!");
  put (index, 8, values->len / 10);

  put (out, 2, 3);
  put_id (out, 0, 1, self->host, 0);
  put_id (out, 1, 3, self->rank, self->rank);
  put_id (out, self->thread >= 500 ? 3 : 2, 3, self->thread, self->thread);
  put (out, 8, values->len / 10);
  put (out, 4, g_strv_length (nodes));
  g_string_append_len (g_string_append_len (out, values->str, (gssize) values->len), index->str,
                       (gssize) index->len);
}

static void
put_sections (GString *out, const Measurement *self, GStrv nodes)
{
  static const char *const kinds[] = { "NODE", "RANK", "THREAD", "GPUSTREAM" };
  g_autoptr (GByteArray) is_whole = NULL;
  guint64 starts[7] = { 0, out->len };

  put_modules (out, self);
  starts[2] = out->len;
  put (out, 8, g_strv_length (nodes));
  for (char **node = nodes; *node != NULL; node++)
    {
      g_auto (GStrv) words = g_strsplit (g_strstrip (*node), " ", -1);

      put_place (out, words);
      put (out, 1, g_strcmp0 (words[4], "?") != 0);
    }

  starts[3] = out->len;
  is_whole = put_metrics (out, self, TRUE);
  starts[4] = out->len;
  put (out, 2, G_N_ELEMENTS (kinds));
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      put (out, 2, i);
      put_text (out, kinds[i]);
    }
  starts[5] = out->len;
  put_values (out, self, nodes, is_whole);
  starts[6] = out->len;

  for (guint i = 0; i < 13; i++)
    put (out, 8, starts[(i + 1) / 2]);
  g_string_append (out, "HPCRUNsm");
}

/* Old versions have microseconds. */
static void
write_trace (const char *folder, const char *stem, const Measurement *self, guint version)
{
  g_autofree char *name = g_strconcat (stem, ".hpctrace", NULL);
  g_autoptr (GString) out = g_string_new ("HPCRUN-trace______01.01b");
  g_auto (GStrv) records = g_strsplit (self->trace, " ", -1);

  put (out, 8, self->trace_flags);
  for (char **record = records; *record != NULL; record++)
    {
      char *rest;

      put (out, 8,
           (EPOCH_SECONDS + g_ascii_strtoull (*record, &rest, 10)) * G_USEC_PER_SEC
             * (version < 3 ? 1 : 1000));
      put (out, 4, g_ascii_strtoull (rest + 1, NULL, 10));
    }
  cs_test_write_data (folder, name, out->str, out->len);
}

const char *
write_measurement (const char *folder, const Measurement *measurement)
{
  const guint version = measurement->version != 0 ? measurement->version : 4;
  g_autofree char *stem = g_strdup_printf ("app-%06u-%03u-%08x-77-0", measurement->rank,
                                           measurement->thread, measurement->host);
  g_autofree char *name = g_strconcat (stem, ".hpcrun", NULL);
  g_auto (GStrv) nodes = g_strsplit (measurement->nodes, ";", -1);
  g_autoptr (GString) out = g_string_new (NULL);

  put_header (out, measurement, version);
  if (version == 4)
    put_sections (out, measurement, nodes);
  else
    put_epoch (out, measurement, nodes, version > 1);
  cs_test_write_data (folder, name, out->str, out->len);
  if (measurement->trace != NULL)
    write_trace (folder, stem, measurement, version);
  return g_intern_string (name);
}

void
write_structure (const char *folder, const char *name, const char *module, const char *body)
{
  g_autofree char *path = g_strdup_printf ("structs/%s.hpcstruct", name);
  g_autofree char *text = g_strdup_printf (
    "<?xml version='1.0'?>\n<!DOCTYPE HPCToolkitStructure [<!ELEMENT LM "
    "ANY>]>\n<HPCToolkitStructure version='4.9'><LM n='%s'>%s</LM></HPCToolkitStructure>\n",
    module, body);

  cs_test_write (folder, path, text);
}

char *
analyze_into_new (const char *folder, const char *options, char **messages)
{
  char *output = cs_test_new_folder ();
  g_autofree char *quoted = g_shell_quote (output);
  g_autofree char *arguments = g_strdup_printf ("analyze -o %s %s", quoted, options);

  g_free (cs_test_run_cli (folder, arguments, 0, messages));
  g_free (cs_test_run_cli (output, "check", 0, NULL));
  return output;
}

char *
read_columns (const char *profile, const char *arguments, const char *columns)
{
  g_autofree char *database = analyze_into_new (profile, "", NULL);

  return cs_test_read_cli_columns (database, arguments, columns);
}

void
assert_same_database (const char *first, const char *second)
{
  static const char *const names[] = { "meta.db", "profile.db", "cct.db", "trace.db",
                                       "metrics/default.yaml" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GBytes) a = cs_test_read (first, names[i]);
      g_autoptr (GBytes) b = cs_test_read (second, names[i]);

      g_test_message ("%s", names[i]);
      g_assert_true (g_bytes_equal (a, b));
    }
}
