#include <glib/gi18n.h>

#include "analysis/cs-thread-query.h"
#include "app/state/cs-page-state.h"
#include "app/widgets/cs-pane.h"
#include "report/cs-group-words.h"
#include "report/cs-text.h"

/* A button that says how many threads the page shows, and chooses others by number or by label. */
G_DECLARE_FINAL_TYPE (CsThreadChooser, cs_thread_chooser, CS, THREAD_CHOOSER, CsPane)

struct _CsThreadChooser
{
  CsPane parent_instance;

  GtkMenuButton *button;
  GtkToggleButton *by_number_button;
  GtkToggleButton *by_label_button;
  GtkEditable *ranks_entry;
  GtkEditable *threads_entry;
  GtkEditable *pattern_entry;
  GtkLabel *verdict_label;
  GtkWidget *choose_button;
  GtkWidget *all_button;
  GtkWidget *group_section;
  GtkListBox *group_list;

  CsPageState *state;
  CsThreadSelection *typed; /* NULL for all threads, and after a mistake */
};

G_DEFINE_FINAL_TYPE (CsThreadChooser, cs_thread_chooser, CS_TYPE_PANE)

static CsExperiment *
get_experiment (const CsThreadChooser *self)
{
  return cs_experiment_get_original (
    cs_view_get_experiment (cs_cursor_get_view (self->state->cursor)));
}

/* NULL for all threads. */
static CsThreadSelection *
get_chosen (const CsThreadChooser *self)
{
  return cs_view_get_query (cs_cursor_get_view (self->state->cursor))->selection;
}

static guint
find_group (const CsThreadChooser *self)
{
  const CsView *view = cs_cursor_get_view (self->state->cursor);

  return cs_view_find_thread_group (view, cs_cursor_get_metric (self->state->cursor));
}

/* NULL without per-thread values. */
static CsThreadSelection *
new_whole_selection (const CsThreadChooser *self)
{
  return cs_thread_selection_new_from_lists (get_experiment (self), find_group (self), NULL, NULL,
                                             NULL);
}

static guint
count_candidates (const CsThreadSelection *selection)
{
  return cs_thread_list_get_length (cs_thread_selection_get_threads (selection));
}

/* NULL if it is blank. */
static char *
dup_entered (GtkEditable *entry)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (entry)));

  return *text != '\0' ? g_steal_pointer (&text) : NULL;
}

/* NULL without an error if nothing is entered. @suspect gets the entry that an error is about. */
static CsThreadSelection *
parse_entries (const CsThreadChooser *self, GtkEditable **suspect, GError **error)
{
  CsExperiment *experiment = get_experiment (self);
  const guint group = find_group (self);
  g_autofree char *pattern = dup_entered (self->pattern_entry);
  g_autofree char *ranks = dup_entered (self->ranks_entry);
  g_autofree char *threads = dup_entered (self->threads_entry);
  g_autoptr (CsThreadSelection) of_ranks = NULL;

  *suspect = self->pattern_entry;
  if (gtk_toggle_button_get_active (self->by_label_button))
    return pattern != NULL
             ? cs_thread_selection_new_from_pattern (experiment, group, pattern, error)
             : NULL;

  *suspect = self->ranks_entry;
  if (ranks != NULL
      && (of_ranks = cs_thread_selection_new_from_lists (experiment, group, ranks, NULL, error))
           == NULL)
    return NULL;

  *suspect = self->threads_entry;
  return threads != NULL
           ? cs_thread_selection_new_from_lists (experiment, group, ranks, threads, error)
           : g_steal_pointer (&of_ranks);
}

static char *
dup_count (const CsThreadChooser *self)
{
  g_autoptr (CsThreadSelection) selection =
    self->typed != NULL ? g_object_ref (self->typed) : new_whole_selection (self);
  const guint n_threads = count_candidates (selection);

  return g_strdup_printf (ngettext ("%u of %u thread", "%u of %u threads", n_threads),
                          cs_thread_selection_get_positions (selection)->len, n_threads);
}

static void
check_entries (CsThreadChooser *self)
{
  GtkEditable *const entries[] = { self->ranks_entry, self->threads_entry, self->pattern_entry };
  g_autoptr (GError) error = NULL;
  g_autofree char *verdict = NULL;
  GtkEditable *suspect;

  g_clear_object (&self->typed);
  self->typed = parse_entries (self, &suspect, &error);
  verdict = error != NULL ? cs_error_dup_sentence (error) : dup_count (self);

  gtk_label_set_text (self->verdict_label, verdict);
  gtk_widget_set_sensitive (self->choose_button, error == NULL);
  cs_widget_set_class (self->verdict_label, "error", error != NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    cs_widget_set_class (entries[i], "error", error != NULL && entries[i] == suspect);
}

static void
begin_typing_cb (CsThreadChooser *self)
{
  const gboolean is_by_label = gtk_toggle_button_get_active (self->by_label_button);

  check_entries (self);
  gtk_widget_grab_focus (GTK_WIDGET (is_by_label ? self->pattern_entry : self->ranks_entry));
}

static void
show_unlisted (CsThreadChooser *self, const CsThreadSelection *chosen)
{
  const guint n_threads = count_candidates (chosen);
  g_autofree char *verdict = g_strdup_printf (
    ngettext ("%u of %u thread, which these lists cannot describe. Type to choose others.",
              "%u of %u threads, which these lists cannot describe. Type to choose others.",
              n_threads),
    cs_thread_selection_get_positions (chosen)->len, n_threads);

  gtk_label_set_text (self->verdict_label, verdict);
  gtk_widget_set_sensitive (self->choose_button, FALSE);
}

/* They are the profile's threads, and not a trace's tracks. */
static void
show_groups (CsThreadChooser *self)
{
  const CsGroups *groups = cs_group_finder_ask (self->state->groups);
  const guint length = groups != NULL ? cs_groups_get_length (groups) : 0;

  gtk_widget_set_visible (
    self->group_section,
    length > 1 && !cs_view_get_query (cs_cursor_get_view (self->state->cursor))->has_range);
  if (gtk_list_box_get_row_at_index (self->group_list, 0) != NULL)
    return;

  for (guint i = 0; i < length; i++)
    {
      g_autofree char *title = cs_groups_dup_title (groups, i);
      g_autofree char *trait = cs_groups_dup_trait (groups, i);
      g_autofree char *text =
        g_markup_printf_escaped ("%u. %s\n<small>%s</small>", i + 1, title, trait);

      gtk_list_box_append (
        self->group_list, g_object_new (GTK_TYPE_LABEL, "label", text, "use-markup", TRUE, "xalign",
                                        0.0, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars",
                                        44, "margin-top", 3, "margin-bottom", 3, NULL));
    }
}

static void
group_activated_cb (CsThreadChooser *self, GtkListBoxRow *row)
{
  g_autoptr (CsThreadSelection) selection =
    cs_groups_select (cs_group_finder_ask (self->state->groups), gtk_list_box_row_get_index (row));

  gtk_menu_button_popdown (self->button);
  cs_view_loader_choose_threads (self->state->loader, selection);
}

/* Threads are also chosen in the timeline and the thread pane. What was typed stays if it fits. */
static void
opened_cb (CsThreadChooser *self)
{
  const CsThreadSelection *chosen = get_chosen (self);
  g_autofree char *ranks = NULL;
  g_autofree char *threads = NULL;
  gboolean is_listed;

  show_groups (self);
  begin_typing_cb (self);
  if (gtk_widget_get_sensitive (self->choose_button)
      && cs_thread_selection_equal (self->typed, chosen))
    return;

  is_listed = chosen == NULL || cs_thread_selection_dup_lists (chosen, &ranks, &threads);
  gtk_editable_set_text (self->ranks_entry, ranks != NULL ? ranks : "");
  gtk_editable_set_text (self->threads_entry, threads != NULL ? threads : "");
  gtk_editable_set_text (self->pattern_entry, "");
  if (chosen != NULL)
    gtk_toggle_button_set_active (self->by_number_button, TRUE);
  begin_typing_cb (self);
  if (!is_listed)
    show_unlisted (self, chosen);
}

static void
choose_cb (CsThreadChooser *self)
{
  if (!gtk_widget_get_sensitive (self->choose_button))
    return;

  gtk_menu_button_popdown (self->button);
  cs_view_loader_choose_threads (self->state->loader, self->typed);
}

static void
choose_all_cb (CsThreadChooser *self)
{
  gtk_menu_button_popdown (self->button);
  cs_view_loader_choose_threads (self->state->loader, NULL);
}

static char *
dup_button_label (const CsThreadSelection *chosen, const CsThreadSelection *whole)
{
  if (chosen != NULL)
    return g_strdup_printf (_ ("Threads: %u of %u"),
                            cs_thread_selection_get_positions (chosen)->len,
                            count_candidates (chosen));
  return whole != NULL ? g_strdup_printf (_ ("Threads: all %u"), count_candidates (whole))
                       : g_strdup (_ ("Threads"));
}

static void
update_button (CsThreadChooser *self)
{
  const CsThreadSelection *chosen = get_chosen (self);
  g_autoptr (CsThreadSelection) whole = new_whole_selection (self);
  g_autofree char *label = dup_button_label (chosen, whole);

  gtk_menu_button_set_label (self->button, label);
  gtk_widget_set_sensitive (GTK_WIDGET (self->button), whole != NULL);
  cs_widget_set_tooltip (
    self->button, whole != NULL ? _ ("Choose Threads")
                                : cs_experiment_explain_missing_threads (get_experiment (self)));
  gtk_widget_set_sensitive (self->all_button, chosen != NULL);
}

static void
cs_thread_chooser_finalize (GObject *object)
{
  CsThreadChooser *self = CS_THREAD_CHOOSER (object);

  g_clear_object (&self->typed);

  G_OBJECT_CLASS (cs_thread_chooser_parent_class)->finalize (object);
}

static void
cs_thread_chooser_bind (CsPane *pane, GObject *state)
{
  CsThreadChooser *self = CS_THREAD_CHOOSER (pane);

  self->state = CS_PAGE_STATE (state);
  if (!cs_view_source_has (cs_cursor_get_source (self->state->cursor), CS_FEATURE_THREADS))
    {
      gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
      return;
    }
  cs_follow (self->state->cursor, "notify::view", update_button, self);
  cs_follow (self->state->groups, "found", show_groups, self);
  update_button (self);
}

static void
cs_thread_chooser_class_init (CsThreadChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_thread_chooser_bind;
  G_OBJECT_CLASS (klass)->finalize = cs_thread_chooser_finalize;

  cs_class_set_template (klass, "narrowing/cs-thread-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, CsThreadChooser, button);
  gtk_widget_class_bind_template_child (widget_class, CsThreadChooser, by_number_button);
  gtk_widget_class_bind_template_child (widget_class, CsThreadChooser, by_label_button);
  gtk_widget_class_bind_template_child (widget_class, CsThreadChooser, ranks_entry);
  gtk_widget_class_bind_template_child (widget_class, CsThreadChooser, threads_entry);
  gtk_widget_class_bind_template_child (widget_class, CsThreadChooser, pattern_entry);
  gtk_widget_class_bind_template_child (widget_class, CsThreadChooser, verdict_label);
  gtk_widget_class_bind_template_child (widget_class, CsThreadChooser, choose_button);
  gtk_widget_class_bind_template_child (widget_class, CsThreadChooser, all_button);
  gtk_widget_class_bind_template_child (widget_class, CsThreadChooser, group_section);
  gtk_widget_class_bind_template_child (widget_class, CsThreadChooser, group_list);
  gtk_widget_class_bind_template_callback (widget_class, group_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, check_entries);
  gtk_widget_class_bind_template_callback (widget_class, begin_typing_cb);
  gtk_widget_class_bind_template_callback (widget_class, opened_cb);
  gtk_widget_class_bind_template_callback (widget_class, choose_cb);
  gtk_widget_class_bind_template_callback (widget_class, choose_all_cb);
}

static void
cs_thread_chooser_init (CsThreadChooser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
