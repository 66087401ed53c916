#include <glib/gi18n.h>

#include "app/state/cs-page-state.h"
#include "app/widgets/cs-pane.h"

/* A button whose popover adds a filter by name. */
G_DECLARE_FINAL_TYPE (CsFilterButton, cs_filter_button, CS, FILTER_BUTTON, CsPane)

struct _CsFilterButton
{
  CsPane parent_instance;

  GtkMenuButton *button;
  GtkEditable *pattern_entry;
  GtkCheckButton *self_button;
  GtkCheckButton *below_button;
  GtkWidget *add_button;

  CsPageState *state;
  gboolean has_draft; /* the entry holds something typed that is not a filter yet */
};

G_DEFINE_FINAL_TYPE (CsFilterButton, cs_filter_button, CS_TYPE_PANE)

/* Empty for the rows that filters never match. */
static char *
dup_suggestion (const CsPageState *state)
{
  const CsRow row = cs_cursor_get_row (state->cursor);
  g_autofree char *name = NULL;
  CsScope scope;

  if (row == CS_NO_ROW || row == CS_ROOT_ROW)
    return g_strdup ("");

  scope = cs_view_get_scope (cs_cursor_get_view (state->cursor), row);
  if (scope.kind == CS_KIND_MODULE || scope.kind == CS_KIND_FILE)
    return g_strdup ("");

  name = cs_scope_dup_name (&scope);
  return cs_name_dup_without_parameters (name);
}

static void
begin_typing_cb (CsFilterButton *self)
{
  if (!self->has_draft)
    {
      g_autofree char *suggestion = dup_suggestion (self->state);

      gtk_editable_set_text (self->pattern_entry, suggestion);
      self->has_draft = FALSE;
    }
  gtk_widget_grab_focus (GTK_WIDGET (self->pattern_entry));
}

static void
pattern_changed_cb (CsFilterButton *self)
{
  self->has_draft = *gtk_editable_get_text (self->pattern_entry) != '\0';
  gtk_widget_set_sensitive (self->add_button, self->has_draft);
}

static CsHiding
get_hiding (const CsFilterButton *self)
{
  if (gtk_check_button_get_active (self->self_button))
    return CS_HIDE_SELF;
  return gtk_check_button_get_active (self->below_button) ? CS_HIDE_BELOW : CS_HIDE_SUBTREE;
}

static void
add_cb (CsFilterButton *self)
{
  g_autoptr (CsFilter) filter =
    cs_filter_new (get_hiding (self), gtk_editable_get_text (self->pattern_entry), NULL);

  if (filter == NULL)
    return;

  self->has_draft = FALSE;
  gtk_menu_button_popdown (self->button);
  cs_view_loader_add_filter (self->state->loader, filter);
}

static void
cs_filter_button_bind (CsPane *pane, GObject *state)
{
  CsFilterButton *self = CS_FILTER_BUTTON (pane);

  self->state = CS_PAGE_STATE (state);
  if (cs_experiment_get_info (cs_view_get_experiment (cs_cursor_get_view (self->state->cursor)))
        ->is_flat)
    {
      gtk_widget_set_sensitive (GTK_WIDGET (self->button), FALSE);
      cs_widget_set_tooltip (self->button,
                             _ ("This profile has no call paths, which filters need."));
    }
}

static void
cs_filter_button_class_init (CsFilterButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_filter_button_bind;

  cs_class_set_template (klass, "narrowing/cs-filter-button.ui");
  gtk_widget_class_bind_template_child (widget_class, CsFilterButton, button);
  gtk_widget_class_bind_template_child (widget_class, CsFilterButton, pattern_entry);
  gtk_widget_class_bind_template_child (widget_class, CsFilterButton, self_button);
  gtk_widget_class_bind_template_child (widget_class, CsFilterButton, below_button);
  gtk_widget_class_bind_template_child (widget_class, CsFilterButton, add_button);
  gtk_widget_class_bind_template_callback (widget_class, begin_typing_cb);
  gtk_widget_class_bind_template_callback (widget_class, pattern_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, add_cb);
}

static void
cs_filter_button_init (CsFilterButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
