#include "config.h"

#include <glib/gstdio.h>
#include <gtksourceview/gtksource.h>

#include "../window/widgets.h"
#include "analysis/cs-default-metrics.h"
#include "app/source/cs-source-pane.h"

#define LONG_FILE_LINES 20000

/* The pane reads no values, but an experiment needs a source of them. */
G_DECLARE_FINAL_TYPE (NoValues, no_values, NO, VALUES, GObject)

struct _NoValues
{
  GObject parent_instance;
};

G_DEFINE_FINAL_TYPE_WITH_CODE (NoValues,
                               no_values,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_SUMMARY_SOURCE, NULL))

static void
no_values_class_init (NoValuesClass *klass)
{
}

static void
no_values_init (NoValues *self)
{
}

enum
{
  ROW_SOLVE = 1,
  ROW_RELAX,
  ROW_NEAR_END,
  ROW_PAST_END,
  ROW_CALLED_ONLY,
  ROW_STRIPPED,
  ROW_LIBRARY,
  ROW_REGION,
  ROW_PLACEHOLDER,
  ROW_LOST,
  ROW_HUGE,
  N_ROWS
};

static const struct
{
  const char *file;
  const char *call_file;
  const char *module;
  guint32 line;
  guint32 call_line;
} scopes[N_ROWS] = {
  [ROW_SOLVE] = { .file = "src/long.c",
                  .line = 15000,
                  .call_file = "src/short.f90",
                  .call_line = 2 },
  [ROW_RELAX] = { .file = "src/long.c", .line = 40, .call_file = "src/long.c", .call_line = 15010 },
  [ROW_NEAR_END] = { .file = "src/short.f90", .line = 3, .call_file = "" },
  [ROW_PAST_END] = { .file = "src/short.f90", .line = 4, .call_file = "" },
  [ROW_CALLED_ONLY] = { .file = "[libc.so.6]", .call_file = "src/short.f90", .call_line = 1 },
  [ROW_STRIPPED] = { .file = "", .call_file = "", .module = "/bin/app" },
  [ROW_LIBRARY] = { .file = "", .call_file = "", .module = "/lib/libmpi.so.40" },
  [ROW_REGION] = { .file = "", .call_file = "" },
  [ROW_PLACEHOLDER] = { .file = "", .call_file = "" },
  [ROW_LOST] = { .file = "/no/such/folder/<b>été & co.c", .line = 2, .call_file = "" },
  [ROW_HUGE] = { .file = "src/huge.c", .line = 1, .call_file = "" },
};

typedef struct
{
  char *folder;
  CsView *view;
  GSettings *settings;
  GtkWindow *window;
  CsSourcePane *pane;
  GtkTextView *text_view;
  GtkTextBuffer *buffer;
} Fixture;

static const char *const files[] = { "src/long.c", "src/short.f90", "src/huge.c",
                                     "my códe/<b>été & co.c" };

static void
write_files (const char *folder)
{
  g_autoptr (GString) long_text = g_string_new (NULL);
  const char *texts[] = { NULL, "program p\n  call solve\nend\n", "", "int a;\nint b;\n" };
  g_autofree char *huge = g_build_filename (folder, "src", "huge.c", NULL);

  for (guint line = 1; line <= LONG_FILE_LINES; line++)
    g_string_append_printf (long_text, "int line_%u;\n", line);
  texts[0] = long_text->str;

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *path = g_build_filename (folder, files[i], NULL);
      g_autofree char *parent = g_path_get_dirname (path);

      g_assert_no_errno (g_mkdir_with_parents (parent, 0700));
      g_assert_true (g_file_set_contents (path, texts[i], -1, NULL));
    }
  g_assert_no_errno (truncate (huge, (off_t) 1 << 30));
}

static void
remove_files (const char *folder)
{
  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *path = g_build_filename (folder, files[i], NULL);
      g_autofree char *parent = g_path_get_dirname (path);

      g_assert_no_errno (g_remove (path));
      g_rmdir (parent);
    }
  g_assert_no_errno (g_rmdir (folder));
}

static CsView *
make_view (const char *folder)
{
  g_autofree char *path = g_build_filename (folder, "meta.db", NULL);
  const CsExperimentInfo info = { .path = path, .format = "", .title = "app" };
  g_autoptr (CsSymbols) symbols = cs_symbols_new ();
  g_autoptr (CsTree) tree = cs_tree_new (symbols, 0, N_ROWS);
  g_autoptr (NoValues) values = g_object_new (no_values_get_type (), NULL);
  g_autoptr (GPtrArray) metrics = g_ptr_array_new ();
  g_autoptr (CsExperiment) experiment = NULL;

  for (CsRow row = 1; row < N_ROWS; row++)
    {
      const CsProcedure procedure = {
        .kind = CS_KIND_FUNCTION,
        .name = cs_symbols_add_string (symbols, row == ROW_PLACEHOLDER ? "<omp idle>" : "f"),
        .module = scopes[row].module != NULL ? cs_symbols_add_string (symbols, scopes[row].module)
                                             : CS_EMPTY_STRING,
        .file = cs_symbols_add_string (symbols, scopes[row].file),
        .line = scopes[row].line,
      };
      const CsContext context = {
        .parent = CS_ROOT_ROW,
        .id = row,
        .kind = CS_KIND_FUNCTION,
        .procedure = cs_symbols_add_procedure (symbols, &procedure),
        .file = cs_symbols_add_string (symbols, scopes[row].call_file),
        .line = scopes[row].call_line,
      };

      cs_tree_append (tree, &context);
    }
  cs_tree_finish (tree);

  experiment = cs_experiment_new (&info, tree, CS_SUMMARY_SOURCE (values));
  return cs_view_new (experiment, metrics, NULL, NULL);
}

static gpointer
get_child (const Fixture *fixture, const char *name)
{
  return find_by_id (GTK_WIDGET (fixture->pane), name);
}

static void
set_up (Fixture *fixture, gconstpointer data)
{
  fixture->folder = g_dir_make_tmp ("callscope-XXXXXX", NULL);
  write_files (fixture->folder);
  fixture->view = make_view (fixture->folder);
  fixture->settings = g_settings_new (APPLICATION_ID);
  fixture->pane = g_object_new (CS_TYPE_SOURCE_PANE, NULL);
  fixture->text_view = get_child (fixture, "source_view");
  fixture->buffer = gtk_text_view_get_buffer (fixture->text_view);
  fixture->window = g_object_new (GTK_TYPE_WINDOW, "child", fixture->pane, "default-width", 320,
                                  "default-height", 180, NULL);
  gtk_window_present (fixture->window);
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  gtk_window_destroy (fixture->window);
  g_settings_reset (fixture->settings, "source-folders");
  g_settings_reset (fixture->settings, "prefer-call-site");
  g_object_unref (fixture->settings);
  g_object_unref (fixture->view);
  remove_files (fixture->folder);
  g_free (fixture->folder);
}

static void
select_row (const Fixture *fixture, CsRow row)
{
  cs_source_pane_show_row (fixture->pane, fixture->view, row,
                           cs_find_default_metric (cs_view_get_experiment (fixture->view)));
}

/* The text of a label, or "" while it cannot be seen. */
static const char *
read_label (const Fixture *fixture, const char *name)
{
  GtkWidget *label = get_child (fixture, name);

  return gtk_widget_get_mapped (label) ? gtk_label_get_text (GTK_LABEL (label)) : "";
}

/* If what is waited for never happens, the test runner's time limit fails the test. */
static void
wait_for_label (const Fixture *fixture, const char *name, const char *pattern)
{
  while (!g_pattern_match_simple (pattern, read_label (fixture, name)))
    g_main_context_iteration (NULL, TRUE);
}

static guint
count_marks (const Fixture *fixture, int line)
{
  g_autoptr (GSList) marks = gtk_source_buffer_get_source_marks_at_line (
    GTK_SOURCE_BUFFER (fixture->buffer), line - 1, NULL);

  return g_slist_length (marks);
}

static gboolean
is_in_view (const Fixture *fixture, int line)
{
  GdkRectangle visible;
  GtkTextIter iter;
  int y, height;

  gtk_text_view_get_visible_rect (fixture->text_view, &visible);
  gtk_text_buffer_get_iter_at_line (fixture->buffer, &iter, line - 1);
  gtk_text_view_get_line_yrange (fixture->text_view, &iter, &y, &height);
  return height > 0 && y >= visible.y && y + height <= visible.y + visible.height;
}

static void
wait_for_line (const Fixture *fixture, const char *name, int line)
{
  wait_for_label (fixture, "name_label", name);
  WAIT_UNTIL (is_in_view (fixture, line) && count_marks (fixture, line) == 1);
}

static gboolean
has_language (const Fixture *fixture, const char *id)
{
  GtkSourceLanguage *language =
    gtk_source_buffer_get_language (GTK_SOURCE_BUFFER (fixture->buffer));

  return language != NULL && g_str_equal (gtk_source_language_get_id (language), id);
}

static void
test_first_showing (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = g_build_filename (fixture->folder, "src", "long.c", NULL);

  select_row (fixture, ROW_SOLVE);
  wait_for_line (fixture, "long.c", 15000);
  g_assert_cmpstr (gtk_widget_get_tooltip_text (get_child (fixture, "name_label")), ==, path);
  WAIT_UNTIL (has_language (fixture, "c"));
  g_assert_cmpstr (read_label (fixture, "note_label"), ==, "");
  g_assert_false (gtk_text_view_get_editable (fixture->text_view));

  /* The line stays in view while those above it are measured. */
  for (int height = 0; height == 0;)
    {
      GtkTextIter iter;

      g_main_context_iteration (NULL, TRUE);
      gtk_text_buffer_get_end_iter (fixture->buffer, &iter);
      gtk_text_view_get_line_yrange (fixture->text_view, &iter, NULL, &height);
    }
  g_assert_true (is_in_view (fixture, 15000));
}

static void
test_same_file (Fixture *fixture, gconstpointer data)
{
  select_row (fixture, ROW_SOLVE);
  wait_for_line (fixture, "long.c", 15000);

  gtk_text_buffer_set_modified (fixture->buffer, FALSE);
  select_row (fixture, ROW_RELAX);
  wait_for_line (fixture, "long.c", 40);
  g_assert_cmpuint (count_marks (fixture, 15000), ==, 0);
  g_assert_false (gtk_text_buffer_get_modified (fixture->buffer));
}

static void
test_latest_row_wins (Fixture *fixture, gconstpointer data)
{
  select_row (fixture, ROW_NEAR_END);
  select_row (fixture, ROW_SOLVE);
  select_row (fixture, ROW_RELAX);
  wait_for_line (fixture, "long.c", 40);

  /* The pane is destroyed with this one pending. */
  select_row (fixture, ROW_NEAR_END);
}

static void
test_call_site (Fixture *fixture, gconstpointer data)
{
  GtkWidget *button = get_child (fixture, "call_site_button");

  select_row (fixture, ROW_CALLED_ONLY);
  wait_for_line (fixture, "short.f90", 1);
  g_assert_true (gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (button)));
  g_assert_false (gtk_widget_get_sensitive (button));

  select_row (fixture, ROW_SOLVE);
  wait_for_line (fixture, "long.c", 15000);
  g_signal_emit_by_name (button, "clicked");
  wait_for_line (fixture, "short.f90", 2);
  WAIT_UNTIL (has_language (fixture, "fortran"));

  select_row (fixture, ROW_NEAR_END);
  wait_for_line (fixture, "short.f90", 3);
  g_assert_false (gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (button)));
  g_assert_false (gtk_widget_get_sensitive (button));

  select_row (fixture, ROW_RELAX);
  wait_for_line (fixture, "long.c", 15010);
}

static void
test_past_the_end (Fixture *fixture, gconstpointer data)
{
  select_row (fixture, ROW_PAST_END);
  wait_for_label (fixture, "note_label", "Line 4 is past the end*");
  g_assert_cmpuint (count_marks (fixture, 3), ==, 0);

  select_row (fixture, ROW_NEAR_END);
  wait_for_line (fixture, "short.f90", 3);
  g_assert_cmpstr (read_label (fixture, "note_label"), ==, "");
}

static void
test_source_folder (Fixture *fixture, gconstpointer data)
{
  g_autofree char *folder = g_build_filename (fixture->folder, "my códe", NULL);

  select_row (fixture, ROW_LOST);
  wait_for_label (fixture, "advice_label", "Not found*");
  g_assert_cmpstr (gtk_widget_get_tooltip_text (get_child (fixture, "name_label")), ==,
                   scopes[ROW_LOST].file);
  g_assert_true (gtk_widget_get_mapped (get_child (fixture, "folder_button")));

  g_settings_set_strv (fixture->settings, "source-folders", (const char *[]){ folder, NULL });
  wait_for_label (fixture, "changed_label", "May have changed");
  wait_for_line (fixture, "<b>été & co.c", 2);
}

static gboolean
has_text (const Fixture *fixture)
{
  gboolean is_set;

  g_object_get (fixture->pane, "has-text", &is_set, NULL);
  return is_set;
}

static void
test_empty_states (Fixture *fixture, gconstpointer data)
{
  select_row (fixture, ROW_STRIPPED);
  wait_for_label (fixture, "advice_label", "*-g*hpcstruct*");
  g_assert_false (gtk_widget_get_mapped (get_child (fixture, "folder_button")));

  g_assert_false (has_text (fixture));

  select_row (fixture, ROW_LIBRARY);
  wait_for_label (fixture, "advice_label",
                  "The profile has no lines for this code in libmpi.so.40.");

  select_row (fixture, ROW_REGION);
  wait_for_label (fixture, "advice_label", "The profile names no source file for this row.");

  select_row (fixture, ROW_PLACEHOLDER);
  wait_for_label (fixture, "advice_label", "*not for code.");

  select_row (fixture, ROW_HUGE);
  wait_for_label (fixture, "advice_label", "*huge.c*not shown*");

  select_row (fixture, CS_NO_ROW);
  wait_for_label (fixture, "advice_label", "Select a function*");

  select_row (fixture, ROW_NEAR_END);
  wait_for_line (fixture, "short.f90", 3);
  select_row (fixture, ROW_SOLVE);
  g_assert_true (has_text (fixture));
}

static void
test_minimum_size (Fixture *fixture, gconstpointer data)
{
  static const CsRow rows[] = { ROW_PAST_END, ROW_LOST };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      const CsRow row = rows[i];
      int width, height;

      select_row (fixture, row);
      wait_for_label (fixture, "name_label", row == ROW_LOST ? "*co.c: 2" : "short.f90");
      gtk_widget_measure (GTK_WIDGET (fixture->pane), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL,
                          NULL, NULL);
      gtk_widget_measure (GTK_WIDGET (fixture->pane), GTK_ORIENTATION_VERTICAL, 320, &height, NULL,
                          NULL, NULL);
      g_assert_cmpint (width, <=, 320);
      g_assert_cmpint (height, <=, 180);
    }
}

static void
test_style (Fixture *fixture, gconstpointer data)
{
  GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER (fixture->buffer);

  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      ADW_COLOR_SCHEME_FORCE_DARK);
  g_assert_cmpstr (gtk_source_style_scheme_get_id (gtk_source_buffer_get_style_scheme (buffer)), ==,
                   "Adwaita-dark");
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      ADW_COLOR_SCHEME_FORCE_LIGHT);
  g_assert_cmpstr (gtk_source_style_scheme_get_id (gtk_source_buffer_get_style_scheme (buffer)), ==,
                   "Adwaita");
}

static void
test_stays_visible (Fixture *fixture, gconstpointer data)
{
  GtkAdjustment *vertical = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (fixture->text_view));
  GtkTextIter iter;
  int y, height;

  select_row (fixture, ROW_SOLVE);
  wait_for_line (fixture, "long.c", 15000);
  gtk_text_buffer_get_iter_at_line (fixture->buffer, &iter, 15000 - 1);
  gtk_text_view_get_line_yrange (fixture->text_view, &iter, &y, &height);
  while (gtk_adjustment_get_upper (vertical) < LONG_FILE_LINES * height)
    g_main_context_iteration (NULL, TRUE);
  wait_for_line (fixture, "long.c", 15000);

  /* Taller lines push it out of view, as late measuring can. */
  gtk_text_view_set_pixels_above_lines (fixture->text_view, 4 * height);
  while (gtk_adjustment_get_upper (vertical) < LONG_FILE_LINES * 5 * height)
    g_main_context_iteration (NULL, TRUE);
  wait_for_line (fixture, "long.c", 15000);
}

static void
test_find (Fixture *fixture, gconstpointer data)
{
  GtkTextIter start, end;

  select_row (fixture, ROW_SOLVE);
  wait_for_line (fixture, "long.c", 15000);
  gtk_toggle_button_set_active (get_child (fixture, "find_button"), TRUE);

  gtk_editable_set_text (get_child (fixture, "entry"), "19999");
  wait_for_label (fixture, "count_label", "1 of 1");
  g_assert_true (gtk_text_buffer_get_selection_bounds (fixture->buffer, &start, &end));
  g_assert_cmpint (gtk_text_iter_get_line (&start) + 1, ==, 19999);

  gtk_editable_set_text (get_child (fixture, "entry"), "nowhere");
  wait_for_label (fixture, "count_label", "No matches");
}

static void
add_test (const char *path, void (*test) (Fixture *, gconstpointer))
{
  g_test_add (path, Fixture, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  gtk_init ();
  adw_init ();

  add_test ("/source-pane/first-showing", test_first_showing);
  add_test ("/source-pane/stays-visible", test_stays_visible);
  add_test ("/source-pane/same-file", test_same_file);
  add_test ("/source-pane/latest-row-wins", test_latest_row_wins);
  add_test ("/source-pane/call-site", test_call_site);
  add_test ("/source-pane/past-the-end", test_past_the_end);
  add_test ("/source-pane/source-folder", test_source_folder);
  add_test ("/source-pane/empty-states", test_empty_states);
  add_test ("/source-pane/minimum-size", test_minimum_size);
  add_test ("/source-pane/find", test_find);
  add_test ("/source-pane/style", test_style);
  return g_test_run ();
}
