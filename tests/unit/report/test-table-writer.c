#include <math.h>

#include "report/cs-table-writer.h"
#include "support/cs-test.h"

static const char *const one_column[] = { "a", NULL };

static char *
finish (CsTableWriter *writer, GOutputStream *stream)
{
  g_assert_true (cs_table_writer_finish (writer, NULL));
  g_assert_cmpint (g_output_stream_write (stream, "", 1, NULL, NULL), ==, 1);
  return g_strdup (g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (stream)));
}

static const char *const sample_columns[] = { "name", "id", "shown", "X.[0,0]", NULL };

static void
add_sample_row (CsTableWriter *writer, guint position, gconstpointer user_data)
{
  cs_table_writer_add_text (writer, position == 0 ? "main" : "");
  cs_table_writer_add_index (writer, position % 2 == 0 ? (gint64) position + 7 : -1);
  cs_table_writer_add_boolean (writer, position == 0);
  cs_table_writer_add_number (writer, position == 0 ? -1.5 : NAN);
}

static char *
write_sample (CsTableFormat format, guint n_rows)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  g_autoptr (CsTableWriter) writer = cs_table_writer_new (stream, format, sample_columns, FALSE);

  for (guint i = 0; i < n_rows; i++)
    {
      add_sample_row (writer, i, NULL);
      g_assert_true (cs_table_writer_end_row (writer, NULL));
    }
  return finish (writer, stream);
}

static void
test_many_rows_at_once (void)
{
  for (CsTableFormat format = CS_TABLE_CSV; format <= CS_TABLE_JSON; format++)
    for (guint n_rows = 0; n_rows < 20000; n_rows = 10 * n_rows + 1)
      {
        g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
        g_autoptr (CsTableWriter) writer =
          cs_table_writer_new (stream, format, sample_columns, FALSE);
        g_autofree char *expected = write_sample (format, n_rows);

        g_assert_true (cs_table_writer_add_rows (writer, 0, add_sample_row, NULL, NULL));
        g_assert_true (cs_table_writer_add_rows (writer, n_rows, add_sample_row, NULL, NULL));
        cs_assert_text (finish (writer, stream), expected);
      }
}

static void
test_formats (void)
{
  cs_assert_text (write_sample (CS_TABLE_CSV, 2), "name,id,shown,\"X.[0,0]\"\n"
                                                  "main,7,true,-1.5\n"
                                                  ",,false,\n");
  cs_assert_text (write_sample (CS_TABLE_TSV, 2), "name\tid\tshown\tX.[0,0]\n"
                                                  "main\t7\ttrue\t-1.5\n"
                                                  "\t\tfalse\t\n");
  cs_assert_text (write_sample (CS_TABLE_JSON, 2),
                  "[\n"
                  "{\"name\": \"main\", \"id\": 7, \"shown\": true, \"X.[0,0]\": -1.5},\n"
                  "{\"name\": \"\", \"id\": null, \"shown\": false, \"X.[0,0]\": null}\n"
                  "]\n");
}

static void
test_no_rows (void)
{
  cs_assert_text (write_sample (CS_TABLE_TSV, 0), "name\tid\tshown\tX.[0,0]\n");
  cs_assert_text (write_sample (CS_TABLE_JSON, 0), "[\n]\n");
}

static char *
write_cell (CsTableFormat format, gboolean is_terminal, const char *text)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  g_autoptr (CsTableWriter) writer = cs_table_writer_new (stream, format, one_column, is_terminal);

  cs_table_writer_add_text (writer, text);
  g_assert_true (cs_table_writer_end_row (writer, NULL));
  return finish (writer, stream);
}

static void
test_quoting (void)
{
  cs_assert_text (write_cell (CS_TABLE_CSV, FALSE, "f(a, b)"), "a\n\"f(a, b)\"\n");
  cs_assert_text (write_cell (CS_TABLE_CSV, FALSE, "x\"\"_s"), "a\n\"x\"\"\"\"_s\"\n");
  cs_assert_text (write_cell (CS_TABLE_CSV, FALSE, "x\ny"), "a\n\"x\ny\"\n");
  cs_assert_text (write_cell (CS_TABLE_TSV, FALSE, "f(a, b)"), "a\nf(a, b)\n");
  cs_assert_text (write_cell (CS_TABLE_TSV, FALSE, "x\ty"), "a\n\"x\ty\"\n");
  cs_assert_text (write_cell (CS_TABLE_JSON, FALSE, "é\"\\\n\x1b"),
                  "[\n{\"a\": \"é\\\"\\\\\\u000a\\u001b\"}\n]\n");
}

static void
test_spreadsheet_guard (void)
{
  cs_assert_text (write_cell (CS_TABLE_CSV, FALSE, "=1+1"), "a\n'=1+1\n");
  cs_assert_text (write_cell (CS_TABLE_CSV, FALSE, "+SUM(1,2)"), "a\n\"'+SUM(1,2)\"\n");
  cs_assert_text (write_cell (CS_TABLE_TSV, FALSE, "-x"), "a\n'-x\n");
  cs_assert_text (write_cell (CS_TABLE_TSV, FALSE, "@x"), "a\n'@x\n");
  cs_assert_text (write_cell (CS_TABLE_CSV, FALSE, "x=1"), "a\nx=1\n");
  cs_assert_text (write_cell (CS_TABLE_JSON, FALSE, "=1"), "[\n{\"a\": \"=1\"}\n]\n");
}

static void
test_terminal_guard (void)
{
  cs_assert_text (write_cell (CS_TABLE_CSV, TRUE, "\x1b[2J"), "a\n\\x1b[2J\n");
  cs_assert_text (write_cell (CS_TABLE_CSV, FALSE, "\x1b[2J"), "a\n\x1b[2J\n");
}

static void
test_round_trip (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  g_autoptr (CsTableWriter) writer = cs_table_writer_new (stream, CS_TABLE_CSV, one_column, FALSE);
  double values[5000] = { 0, 0x1p53, 0x1p53 - 1, 0x1p63, G_MAXDOUBLE, G_MINDOUBLE, -3 };
  g_autofree char *text = NULL;
  char *at;

  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    {
      if (i >= 10)
        values[i] = ldexp (g_rand_double_range (rand, -1, 1), g_rand_int_range (rand, -80, 80));
      cs_table_writer_add_number (writer, values[i]);
      g_assert_true (cs_table_writer_end_row (writer, NULL));
    }

  /* Output is streamed, so some has been written by now. */
  g_assert_cmpuint (g_memory_output_stream_get_data_size (G_MEMORY_OUTPUT_STREAM (stream)), >, 0);

  text = finish (writer, stream);
  at = text + 1;
  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    g_assert_cmpfloat (g_ascii_strtod (at, &at), ==, values[i]);
  g_assert_cmpstr (at, ==, "\n");
}

static void
test_full_stream (void)
{
  char room[1];
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new (room, sizeof room, NULL, NULL);
  g_autoptr (CsTableWriter) writer = cs_table_writer_new (stream, CS_TABLE_CSV, one_column, FALSE);
  g_autoptr (GError) error = NULL;

  g_assert_false (cs_table_writer_finish (writer, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE);
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/table-writer/formats", test_formats);
  g_test_add_func ("/table-writer/many-rows-at-once", test_many_rows_at_once);
  g_test_add_func ("/table-writer/no-rows", test_no_rows);
  g_test_add_func ("/table-writer/quoting", test_quoting);
  g_test_add_func ("/table-writer/spreadsheet-guard", test_spreadsheet_guard);
  g_test_add_func ("/table-writer/terminal-guard", test_terminal_guard);
  g_test_add_func ("/table-writer/round-trip", test_round_trip);
  g_test_add_func ("/table-writer/full-stream", test_full_stream);
  return g_test_run ();
}
