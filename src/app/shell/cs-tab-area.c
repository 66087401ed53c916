#include "app/shell/cs-tab-area.h"

#include "app/shell/cs-tab-group.h"
#include "app/widgets/cs-pane.h"

#define LEAST_HALF_WIDTH 950

struct _CsTabArea
{
  AdwBin parent_instance;

  GtkPaned *paned;
  CsTabGroup *first;
  CsTabGroup *second;

  CsTabGroup *active;
  gboolean is_split;
};

G_DEFINE_FINAL_TYPE (CsTabArea, cs_tab_area, ADW_TYPE_BIN)

static CsTabGroup *
get_other (const CsTabArea *self)
{
  return self->active == self->first ? self->second : self->first;
}

/* A half that has lost its last tab to a drag stays, in case that tab comes back. */
static gboolean
is_occupied (CsTabGroup *group)
{
  return cs_tab_group_count (group) > 0
         || (cs_tab_group_awaits_tab (group) && gtk_widget_get_visible (GTK_WIDGET (group)));
}

static void
update_halves (CsTabArea *self)
{
  if (self->active == NULL)
    return;

  if (!is_occupied (self->active) && is_occupied (get_other (self)))
    self->active = get_other (self);
  self->is_split = is_occupied (get_other (self));

  gtk_widget_set_visible (GTK_WIDGET (self->active), TRUE);
  gtk_widget_set_visible (GTK_WIDGET (get_other (self)), self->is_split);
  cs_tab_group_set_role (self->active, self->is_split, TRUE);
  cs_tab_group_set_role (get_other (self), self->is_split, FALSE);
  g_signal_emit_by_name (self, "changed");
}

/* Many buttons take no focus, and keys must not go on to reach the other half. */
static void
activate (CsTabArea *self, CsTabGroup *group)
{
  CsPage *page = cs_tab_group_get_page (group);

  self->active = group;
  update_halves (self);
  if (page != NULL && gtk_widget_get_focus_child (GTK_WIDGET (self->paned)) != GTK_WIDGET (group))
    gtk_widget_grab_focus (GTK_WIDGET (page));
}

static void
entered_cb (CsTabArea *self, CsTabGroup *group)
{
  if (self->is_split && group != self->active)
    activate (self, group);
}

static void
opened_cb (CsTabArea *self, GFile *file)
{
  g_signal_emit_by_name (self, "opened", file);
}

static CsTabGroup *
create_window_cb (CsTabArea *self)
{
  g_autoptr (CsTabArea) other = NULL;

  g_signal_emit_by_name (self, "create-window", &other);
  return g_object_ref (other->active);
}

static void
cs_tab_area_dispose (GObject *object)
{
  CsTabArea *self = CS_TAB_AREA (object);

  self->active = NULL;
  self->is_split = FALSE;

  G_OBJECT_CLASS (cs_tab_area_parent_class)->dispose (object);
}

static void
cs_tab_area_class_init (CsTabAreaClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_tab_area_dispose;

  cs_class_add_signal (klass, "changed", G_TYPE_NONE);
  cs_class_add_signal (klass, "opened", G_TYPE_FILE);
  g_signal_new ("create-window", CS_TYPE_TAB_AREA, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                CS_TYPE_TAB_AREA, 0);

  cs_class_set_template (klass, "shell/cs-tab-area.ui");
  gtk_widget_class_bind_template_child (widget_class, CsTabArea, paned);
  gtk_widget_class_bind_template_child (widget_class, CsTabArea, first);
  gtk_widget_class_bind_template_child (widget_class, CsTabArea, second);
  gtk_widget_class_bind_template_callback (widget_class, update_halves);
  gtk_widget_class_bind_template_callback (widget_class, entered_cb);
  gtk_widget_class_bind_template_callback (widget_class, opened_cb);
  gtk_widget_class_bind_template_callback (widget_class, create_window_cb);
}

static void
cs_tab_area_init (CsTabArea *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->active = self->first;
  update_halves (self);
}

CsPage *
cs_tab_area_get_page (const CsTabArea *self)
{
  return cs_tab_group_get_page (self->active);
}

GPtrArray *
cs_tab_area_list_pages (const CsTabArea *self)
{
  const CsTabGroup *const groups[] = { self->first, self->second };
  GPtrArray *pages = g_ptr_array_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (groups); i++)
    for (guint position = 0; position < cs_tab_group_count (groups[i]); position++)
      g_ptr_array_add (pages, cs_tab_group_get_nth_page (groups[i], position));
  return pages;
}

void
cs_tab_area_add (CsTabArea *self, CsPage *page)
{
  cs_tab_group_add (self->active, page);
}

void
cs_tab_area_open (CsTabArea *self, GFile *file)
{
  cs_tab_group_open (self->active, file);
}

void
cs_tab_area_close_page (CsTabArea *self)
{
  cs_tab_group_close_page (self->active);
  activate (self, self->active);
}

gboolean
cs_tab_area_is_split (const CsTabArea *self)
{
  return self->is_split;
}

gboolean
cs_tab_area_can_split (const CsTabArea *self)
{
  const CsPage *page = cs_tab_area_get_page (self);

  return cs_tab_group_count (self->active) > 1
         || (page != NULL && cs_page_get_main_file (page) != NULL);
}

/* Side by side if there is room for that, and otherwise one above the other. */
static void
divide_evenly (CsTabArea *self)
{
  const int width = gtk_widget_get_width (GTK_WIDGET (self));
  const int height = gtk_widget_get_height (GTK_WIDGET (self));
  const gboolean is_wide = width >= 2 * LEAST_HALF_WIDTH;

  gtk_orientable_set_orientation (GTK_ORIENTABLE (self->paned),
                                  is_wide ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL);
  gtk_paned_set_position (self->paned, (is_wide ? width : height) / 2);
}

static void
split (CsTabArea *self)
{
  CsTabGroup *other = get_other (self);

  if (cs_tab_group_count (self->active) > 1)
    cs_tab_group_move_page (self->active, other);
  else
    cs_tab_group_open (other, cs_page_get_main_file (cs_tab_area_get_page (self)));
  divide_evenly (self);
  activate (self, other);
}

static void
join (CsTabArea *self)
{
  CsTabGroup *kept = self->active;

  cs_tab_group_absorb (kept, get_other (self), kept == self->first ? cs_tab_group_count (kept) : 0);
  activate (self, kept);
}

void
cs_tab_area_set_split (CsTabArea *self, gboolean is_split)
{
  if (self->is_split && !is_split)
    join (self);
  else if (!self->is_split && is_split && cs_tab_area_can_split (self))
    split (self);
}

void
cs_tab_area_switch_halves (CsTabArea *self)
{
  entered_cb (self, get_other (self));
}
