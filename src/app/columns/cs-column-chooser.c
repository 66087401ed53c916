#include <glib/gi18n.h>
#include <string.h>

#include "analysis/trace/cs-trace-time.h"
#include "app/columns/cs-metric-row.h"
#include "app/state/cs-page-state.h"
#include "app/widgets/cs-pane.h"

/* A searchable list of a profile's metrics, in which to tick the columns. */
G_DECLARE_FINAL_TYPE (CsColumnChooser, cs_column_chooser, CS, COLUMN_CHOOSER, CsPane)

struct _CsColumnChooser
{
  CsPane parent_instance;

  GtkSearchEntry *search_entry;
  GtkStack *stack;
  GtkCheckButton *empty_check;
  GtkFilterListModel *matches;
  GtkWidget *switcher;
  GtkWidget *reset_button;

  CsPageState *state;
  GListStore *offered;
};

G_DEFINE_FINAL_TYPE (CsColumnChooser, cs_column_chooser, CS_TYPE_PANE)

/* Each word must occur somewhere in the title, the stored name or the description. */
static gboolean
matches_search (const CsPageState *state, const CsMetric *metric, const char *search)
{
  const CsMetricInfo *info = cs_metric_get_info (metric);
  g_autofree char *title = cs_page_state_dup_title (state, metric);
  g_autofree char *text = g_strjoin (" ", title, info->name, info->description, NULL);
  g_autofree char *folded_text = g_utf8_casefold (text, -1);
  g_autofree char *folded_search = g_utf8_casefold (search, -1);
  g_auto (GStrv) words = g_strsplit (folded_search, " ", -1);

  for (guint i = 0; words[i] != NULL; i++)
    if (strstr (folded_text, words[i]) == NULL)
      return FALSE;
  return TRUE;
}

static gboolean
filter_cb (gpointer metric, gpointer user_data)
{
  CsColumnChooser *self = user_data;

  return (!cs_metric_is_empty (metric) || gtk_check_button_get_active (self->empty_check)
          || cs_column_set_is_requested (self->state->columns, metric))
         && matches_search (self->state, metric,
                            gtk_editable_get_text (GTK_EDITABLE (self->search_entry)));
}

static void
refilter (CsColumnChooser *self)
{
  g_autoptr (GtkCustomFilter) filter = gtk_custom_filter_new (filter_cb, self, NULL);

  gtk_filter_list_model_set_filter (self->matches, GTK_FILTER (filter));
  gtk_stack_set_visible_child_name (
    self->stack, g_list_model_get_n_items (G_LIST_MODEL (self->matches)) > 0 ? "list" : "none");
}

static void
toggle_match (CsColumnChooser *self, guint position)
{
  g_autoptr (CsMetric) metric = g_list_model_get_item (G_LIST_MODEL (self->matches), position);

  if (metric != NULL)
    cs_column_set_request (self->state->columns, metric,
                           !cs_column_set_is_requested (self->state->columns, metric));
}

/* A row looks like a check box, but GTK would only select it. */
static gboolean
list_key_cb (CsColumnChooser *self, guint key)
{
  return key == GDK_KEY_space
         && gtk_widget_activate (gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self))));
}

/* The entry reports changes after a delay, which Enter may overtake. */
static void
search_activated_cb (CsColumnChooser *self)
{
  refilter (self);
  toggle_match (self, 0);
}

static void
setup_row_cb (CsColumnChooser *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, cs_metric_row_new (self->state));
}

static void
bind_row_cb (CsColumnChooser *self, GtkListItem *item)
{
  cs_metric_row_show (CS_METRIC_ROW (gtk_list_item_get_child (item)),
                      gtk_list_item_get_item (item));
}

/* Returns how many it offered. */
static guint
offer_metrics (CsColumnChooser *self, const GPtrArray *metrics, gboolean with_values)
{
  guint count = 0;

  for (guint i = 0; i < metrics->len; i++)
    {
      CsMetric *metric = g_ptr_array_index (metrics, i);

      if (cs_metric_get_info (metric)->visibility != CS_VISIBILITY_INTERNAL
          && cs_metric_is_empty (metric) != with_values)
        {
          g_list_store_append (self->offered, metric);
          count++;
        }
    }
  return count;
}

static void
offer_made_metrics (CsColumnChooser *self)
{
  const GPtrArray *derived = cs_column_set_get_formulas (self->state->columns);
  const GPtrArray *families =
    cs_view_source_get_families (cs_cursor_get_source (self->state->cursor));
  const gboolean is_trace_time = cs_experiment_is_trace_time (
    cs_view_get_experiment (cs_cursor_get_view (self->state->cursor)), NULL);

  for (guint i = 0; !is_trace_time && i < families->len; i++)
    {
      const CsMetricFamily *family = g_ptr_array_index (families, i);

      if (!g_list_store_find (self->offered, family->whole, NULL))
        g_list_store_append (self->offered, family->whole);
    }
  g_list_store_splice (self->offered, 0, 0, derived->pdata, derived->len);
}

static void
offer_all (CsColumnChooser *self)
{
  const GPtrArray *metrics =
    cs_experiment_get_metrics (cs_view_get_experiment (cs_cursor_get_view (self->state->cursor)));
  g_autofree char *label = NULL;
  guint n_empty;

  gtk_filter_list_model_set_model (self->matches, NULL);
  g_list_store_remove_all (self->offered);
  offer_metrics (self, metrics, TRUE);
  n_empty = offer_metrics (self, metrics, FALSE);
  offer_made_metrics (self);

  label = g_strdup_printf (ngettext ("List %u _empty metric", "List %u _empty metrics", n_empty),
                           n_empty);
  gtk_check_button_set_label (self->empty_check, label);
  gtk_widget_set_visible (GTK_WIDGET (self->empty_check), n_empty > 0);
}

/* The list is filled only when it shows, since its rows cost as much as those of the tree. */
static void
cs_column_chooser_map (GtkWidget *widget)
{
  CsColumnChooser *self = CS_COLUMN_CHOOSER (widget);

  gtk_editable_set_text (GTK_EDITABLE (self->search_entry), "");
  offer_all (self);
  gtk_filter_list_model_set_model (self->matches, G_LIST_MODEL (self->offered));
  refilter (self);

  GTK_WIDGET_CLASS (cs_column_chooser_parent_class)->map (widget);
  if (gtk_widget_get_mapped (GTK_WIDGET (self->search_entry)))
    gtk_widget_grab_focus (GTK_WIDGET (self->search_entry));
}

static void
close_cb (CsColumnChooser *self)
{
  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_native (GTK_WIDGET (self))));
}

static void
formulas_cb (GtkWidget *self)
{
  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_ancestor (self, GTK_TYPE_POPOVER)));
  gtk_widget_activate_action (self, "profile.formulas", NULL);
}

static void
reset_cb (CsColumnChooser *self)
{
  cs_column_set_reset (self->state->columns);
  close_cb (self);
}

static void
cs_column_chooser_finalize (GObject *object)
{
  CsColumnChooser *self = CS_COLUMN_CHOOSER (object);

  g_clear_object (&self->offered);

  G_OBJECT_CLASS (cs_column_chooser_parent_class)->finalize (object);
}

static void
cs_column_chooser_bind (CsPane *pane, GObject *state)
{
  CsColumnChooser *self = CS_COLUMN_CHOOSER (pane);
  CsViewSource *source = cs_cursor_get_source (CS_PAGE_STATE (state)->cursor);

  self->state = CS_PAGE_STATE (state);
  gtk_widget_set_visible (self->reset_button,
                          cs_view_source_has (source, CS_FEATURE_STORED_COLUMNS));
  gtk_widget_set_visible (self->switcher, cs_view_source_has (source, CS_FEATURE_THREADS));
}

static void
cs_column_chooser_class_init (CsColumnChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CS_PANE_CLASS (klass)->bind = cs_column_chooser_bind;
  G_OBJECT_CLASS (klass)->finalize = cs_column_chooser_finalize;
  widget_class->map = cs_column_chooser_map;

  cs_class_set_template (klass, "columns/cs-column-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, CsColumnChooser, search_entry);
  gtk_widget_class_bind_template_child (widget_class, CsColumnChooser, stack);
  gtk_widget_class_bind_template_child (widget_class, CsColumnChooser, empty_check);
  gtk_widget_class_bind_template_child (widget_class, CsColumnChooser, matches);
  gtk_widget_class_bind_template_child (widget_class, CsColumnChooser, switcher);
  gtk_widget_class_bind_template_child (widget_class, CsColumnChooser, reset_button);
  gtk_widget_class_bind_template_callback (widget_class, reset_cb);
  gtk_widget_class_bind_template_callback (widget_class, formulas_cb);
  gtk_widget_class_bind_template_callback (widget_class, refilter);
  gtk_widget_class_bind_template_callback (widget_class, toggle_match);
  gtk_widget_class_bind_template_callback (widget_class, search_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, list_key_cb);
  gtk_widget_class_bind_template_callback (widget_class, setup_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, bind_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, close_cb);
}

static void
cs_column_chooser_init (CsColumnChooser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->offered = g_list_store_new (CS_TYPE_METRIC);
}
