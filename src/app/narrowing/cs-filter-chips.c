#include <glib/gi18n.h>

#include "analysis/views/cs-view-filters.h"
#include "app/state/cs-page-state.h"
#include "app/widgets/cs-pane.h"
#include "report/cs-filter-words.h"
#include "report/cs-text.h"

#define LONGEST_LABEL 36
#define LONGEST_TITLE 400

/* A button for each of the page's filters, which removes it. */
G_DECLARE_FINAL_TYPE (CsFilterChips, cs_filter_chips, CS, FILTER_CHIPS, CsPane)

struct _CsFilterChips
{
  CsPane parent_instance;

  GtkBox *box;

  CsPageState *state;
  CsView *view; /* whose filters the chips are, in order */
};

G_DEFINE_FINAL_TYPE (CsFilterChips, cs_filter_chips, CS_TYPE_PANE)

static void
remove_cb (CsFilterChips *self, GtkWidget *chip)
{
  guint position = 0;

  while ((chip = gtk_widget_get_prev_sibling (chip)) != NULL)
    position++;
  cs_view_loader_remove_filter (self->state->loader,
                                cs_view_get_query (self->view)->filters->pdata[position]);
}

static char *
dup_effect (const CsFilter *filter, guint n_matches)
{
  if (cs_filter_get_kind (filter) == CS_FILTER_RECURSION)
    return g_strdup_printf (
      ngettext ("Folds %'u recursive call.", "Folds %'u recursive calls.", n_matches), n_matches);
  if (n_matches == 0)
    return cs_filter_explain_no_match (filter);
  if (cs_filter_get_kind (filter) == CS_FILTER_OWN_CODE)
    return g_strdup (_ ("Keeps the program’s functions, and its calls into libraries."));
  return g_strdup_printf (ngettext ("Matches %'u row.", "Matches %'u rows.", n_matches), n_matches);
}

static GtkWidget *
create_chip (CsFilterChips *self, const CsFilter *filter, guint n_matches)
{
  const gboolean is_idle = n_matches == 0 && cs_filter_get_kind (filter) != CS_FILTER_RECURSION;
  g_autofree char *whole_title = cs_filter_dup_title (filter);
  g_autofree char *title = cs_text_dup_fitted (whole_title, LONGEST_TITLE);
  g_autofree char *effect = dup_effect (filter, n_matches);
  g_autofree char *name = g_strdup_printf (_ ("Remove Filter “%s”"), title);
  g_autofree char *tooltip = g_strjoin ("\n", name, effect, NULL);
  GtkBox *content = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));
  GtkWidget *chip = g_object_new (GTK_TYPE_BUTTON, "child", content, "tooltip-text", tooltip,
                                  "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_box_append (content,
                  g_object_new (GTK_TYPE_LABEL, "label", title, "ellipsize", PANGO_ELLIPSIZE_END,
                                "max-width-chars", LONGEST_LABEL, NULL));
  if (is_idle)
    gtk_box_append (content, gtk_label_new (_ ("(no match)")));
  gtk_box_append (content, gtk_image_new_from_icon_name ("window-close-symbolic"));
  gtk_accessible_update_property (GTK_ACCESSIBLE (chip), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, effect, -1);
  g_signal_connect_swapped (chip, "clicked", G_CALLBACK (remove_cb), self);
  return chip;
}

static void
update (CsFilterChips *self)
{
  CsView *view = cs_cursor_get_view (self->state->cursor);
  const GPtrArray *filters = cs_view_get_query (view)->filters;
  const gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (self->box)) != NULL;
  const gboolean is_same =
    self->view != NULL && cs_view_get_filtering (view) == cs_view_get_filtering (self->view);

  g_set_object (&self->view, view);
  if (is_same)
    return;

  cs_box_empty (self->box);
  for (guint i = 0; i < filters->len; i++)
    gtk_box_append (self->box,
                    create_chip (self, filters->pdata[i], cs_view_count_filter_matches (view, i)));

  /* To the next chip, or else to the nearest pane that takes it. */
  if (had_focus && !gtk_widget_child_focus (GTK_WIDGET (self->box), GTK_DIR_TAB_FORWARD))
    for (GtkWidget *above = gtk_widget_get_parent (GTK_WIDGET (self));
         above != NULL && !(CS_IS_PANE (above) && gtk_widget_grab_focus (above));)
      above = gtk_widget_get_parent (above);
}

static void
cs_filter_chips_bind (CsPane *pane, GObject *state)
{
  CsFilterChips *self = CS_FILTER_CHIPS (pane);

  self->state = CS_PAGE_STATE (state);
  cs_follow (self->state->cursor, "notify::view", update, self);
  update (self);
}

static void
cs_filter_chips_dispose (GObject *object)
{
  g_clear_object (&CS_FILTER_CHIPS (object)->view);

  G_OBJECT_CLASS (cs_filter_chips_parent_class)->dispose (object);
}

static void
cs_filter_chips_class_init (CsFilterChipsClass *klass)
{
  CS_PANE_CLASS (klass)->bind = cs_filter_chips_bind;
  G_OBJECT_CLASS (klass)->dispose = cs_filter_chips_dispose;

  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "chips");
  cs_class_set_template (klass, "narrowing/cs-filter-chips.ui");
  gtk_widget_class_bind_template_child (GTK_WIDGET_CLASS (klass), CsFilterChips, box);
}

static void
cs_filter_chips_init (CsFilterChips *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
