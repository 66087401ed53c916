#include "app/shell/cs-tab-group.h"
#include "app/state/cs-file-source.h"
#include "app/widgets/cs-pane.h"
#include "report/cs-text.h"

/* In the tree and the source, the others go to the first and the last line. */
#define TAB_KEYS                                                                                   \
  (ADW_TAB_VIEW_SHORTCUT_ALL_SHORTCUTS                                                             \
   & ~(ADW_TAB_VIEW_SHORTCUT_CONTROL_HOME | ADW_TAB_VIEW_SHORTCUT_CONTROL_END                      \
       | ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_HOME | ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_END))

struct _CsTabGroup
{
  GtkBox parent_instance;

  AdwTabBar *bar;
  AdwTabView *tabs;
  gboolean is_active;
};

G_DEFINE_FINAL_TYPE (CsTabGroup, cs_tab_group, GTK_TYPE_BOX)

static CsPage *
get_page (AdwTabPage *tab)
{
  return tab != NULL ? CS_PAGE (adw_tab_page_get_child (tab)) : NULL;
}

static void
emit_changed (CsTabGroup *self)
{
  g_signal_emit_by_name (self, "changed");
}

static void
emit_entered (CsTabGroup *self)
{
  g_signal_emit_by_name (self, "entered");
}

/* The tab other than @except that has @file, or NULL. */
static AdwTabPage *
find_tab (const CsTabGroup *self, GFile *file, const AdwTabPage *except)
{
  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++)
    {
      AdwTabPage *tab = adw_tab_view_get_nth_page (self->tabs, i);

      if (tab != except && cs_view_source_has_file (cs_page_get_source (get_page (tab)), file))
        return tab;
    }
  return NULL;
}

static gboolean
has_loaded (AdwTabPage *tab)
{
  return cs_page_get_main_file (get_page (tab)) != NULL;
}

/* The newer reading wins, because hpcprof may have written the database again in between. */
static void
replace_tab (CsTabGroup *self, AdwTabPage *older, AdwTabPage *newer)
{
  adw_tab_view_reorder_page (self->tabs, newer, adw_tab_view_get_page_position (self->tabs, older));
  if (adw_tab_page_get_selected (older))
    adw_tab_view_set_selected_page (self->tabs, newer);
  adw_tab_view_close_page (self->tabs, older);
}

static void
show_state (AdwTabPage *tab)
{
  g_autofree char *title = cs_view_source_dup_title (cs_page_get_source (get_page (tab)));

  adw_tab_page_set_title (tab, title);
  adw_tab_page_set_loading (tab, cs_page_is_loading (get_page (tab)));
}

static void
page_changed_cb (CsTabGroup *self, CsPage *page)
{
  AdwTabPage *tab = adw_tab_view_get_page (self->tabs, GTK_WIDGET (page));
  GFile *main_file = cs_page_get_main_file (page);
  AdwTabPage *duplicate = main_file != NULL ? find_tab (self, main_file, tab) : NULL;

  /* A database has several names, which are known to be one only when it has been read. */
  if (duplicate != NULL && has_loaded (duplicate))
    replace_tab (self, duplicate, tab);

  if (main_file != NULL)
    g_signal_emit_by_name (self, "opened", main_file);
  show_state (tab);
  emit_changed (self);
  if (self->is_active && adw_tab_page_get_selected (tab))
    gtk_widget_grab_focus (GTK_WIDGET (page));
}

/* A page may have finished loading on its way from another group. */
static void
page_attached_cb (CsTabGroup *self, AdwTabPage *tab)
{
  cs_follow (get_page (tab), "changed", page_changed_cb, self);
  show_state (tab);
}

static void
page_detached_cb (CsTabGroup *self, AdwTabPage *tab)
{
  g_signal_handlers_disconnect_by_func (get_page (tab), page_changed_cb, self);
}

/* Something else may keep a closed page alive for a while. */
static gboolean
close_page_cb (CsTabGroup *self, AdwTabPage *tab)
{
  cs_page_stop_loading (get_page (tab));
  return GDK_EVENT_PROPAGATE;
}

static AdwTabView *
create_window_cb (CsTabGroup *self)
{
  g_autoptr (CsTabGroup) other = NULL;

  g_signal_emit_by_name (self, "create-window", &other);
  return other->tabs;
}

static void
cs_tab_group_dispose (GObject *object)
{
  CsTabGroup *self = CS_TAB_GROUP (object);

  if (self->tabs != NULL)
    g_signal_handlers_disconnect_by_data (self->tabs, self);
  self->tabs = NULL;

  G_OBJECT_CLASS (cs_tab_group_parent_class)->dispose (object);
}

static void
cs_tab_group_class_init (CsTabGroupClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_tab_group_dispose;

  cs_class_add_signal (klass, "changed", G_TYPE_NONE);
  cs_class_add_signal (klass, "entered", G_TYPE_NONE);
  cs_class_add_signal (klass, "opened", G_TYPE_FILE);
  g_signal_new ("create-window", CS_TYPE_TAB_GROUP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                CS_TYPE_TAB_GROUP, 0);

  cs_class_set_template (klass, "shell/cs-tab-group.ui");
  gtk_widget_class_bind_template_child (widget_class, CsTabGroup, bar);
  gtk_widget_class_bind_template_child (widget_class, CsTabGroup, tabs);
  gtk_widget_class_bind_template_callback (widget_class, emit_changed);
  gtk_widget_class_bind_template_callback (widget_class, emit_entered);
  gtk_widget_class_bind_template_callback (widget_class, page_attached_cb);
  gtk_widget_class_bind_template_callback (widget_class, page_detached_cb);
  gtk_widget_class_bind_template_callback (widget_class, close_page_cb);
  gtk_widget_class_bind_template_callback (widget_class, create_window_cb);
}

static void
cs_tab_group_init (CsTabGroup *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

guint
cs_tab_group_count (const CsTabGroup *self)
{
  return adw_tab_view_get_n_pages (self->tabs);
}

CsPage *
cs_tab_group_get_nth_page (const CsTabGroup *self, guint position)
{
  return get_page (adw_tab_view_get_nth_page (self->tabs, (int) position));
}

CsPage *
cs_tab_group_get_page (const CsTabGroup *self)
{
  return get_page (adw_tab_view_get_selected_page (self->tabs));
}

gboolean
cs_tab_group_awaits_tab (const CsTabGroup *self)
{
  return adw_tab_view_get_is_transferring_page (self->tabs);
}

void
cs_tab_group_add (CsTabGroup *self, CsPage *page)
{
  adw_tab_view_set_selected_page (self->tabs, adw_tab_view_append (self->tabs, GTK_WIDGET (page)));
  cs_page_load (page);
}

static AdwTabPage *
add_tab (CsTabGroup *self, GFile *file)
{
  g_autoptr (CsViewSource) source = cs_file_source_new (file);
  AdwTabPage *tab = adw_tab_view_append (self->tabs, GTK_WIDGET (cs_page_new (source)));
  g_autofree char *place = g_file_get_parse_name (file);
  g_autofree char *printable = cs_text_dup_printable (place);
  g_autofree char *tooltip = g_markup_escape_text (printable, -1);

  adw_tab_page_set_tooltip (tab, tooltip);
  return tab;
}

void
cs_tab_group_open (CsTabGroup *self, GFile *file)
{
  AdwTabPage *existing = find_tab (self, file, NULL);
  AdwTabPage *tab = existing != NULL && !has_loaded (existing) ? existing : add_tab (self, file);

  if (existing != NULL && existing != tab)
    replace_tab (self, existing, tab);
  adw_tab_view_set_selected_page (self->tabs, tab);
  cs_page_load (get_page (tab));
}

void
cs_tab_group_close_page (CsTabGroup *self)
{
  adw_tab_view_close_page (self->tabs, adw_tab_view_get_selected_page (self->tabs));
}

void
cs_tab_group_move_page (CsTabGroup *self, CsTabGroup *destination)
{
  adw_tab_view_transfer_page (self->tabs, adw_tab_view_get_selected_page (self->tabs),
                              destination->tabs, adw_tab_view_get_n_pages (destination->tabs));
}

void
cs_tab_group_absorb (CsTabGroup *self, CsTabGroup *other, guint position)
{
  AdwTabPage *selected = adw_tab_view_get_selected_page (self->tabs);

  while (cs_tab_group_count (other) > 0)
    adw_tab_view_transfer_page (other->tabs, adw_tab_view_get_nth_page (other->tabs, 0), self->tabs,
                                (int) position++);
  if (selected != NULL)
    adw_tab_view_set_selected_page (self->tabs, selected);
}

void
cs_tab_group_set_role (CsTabGroup *self, gboolean is_beside_another, gboolean is_active)
{
  self->is_active = is_active;
  adw_tab_bar_set_autohide (self->bar, !is_beside_another);
  adw_tab_view_set_shortcuts (self->tabs, is_active ? TAB_KEYS : ADW_TAB_VIEW_SHORTCUT_NONE);
  cs_widget_set_class (self->bar, "active-half", is_beside_another && is_active);
}
