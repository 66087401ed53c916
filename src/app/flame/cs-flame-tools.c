#include "app/flame/cs-flame-tools.h"

#include <glib/gi18n.h>

#include "app/widgets/cs-menus.h"

struct _CsFlameTools
{
  GtkBox parent_instance;

  CsFlamePage *page;
  CsPageState *state;

  GtkEditable *search_entry;
  GMenu *side_section;
};

G_DEFINE_FINAL_TYPE (CsFlameTools, cs_flame_tools, GTK_TYPE_BOX)

static void
search_changed_cb (CsFlameTools *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "flame.highlight", "s",
                              gtk_editable_get_text (self->search_entry));
}

static void
stop_search_cb (CsFlameTools *self)
{
  gtk_editable_set_text (self->search_entry, "");
  gtk_widget_grab_focus (GTK_WIDGET (self->page));
}

static void
list_sides (CsFlameTools *self)
{
  static const char *const sides[] = { [CS_SIDE_REF] = "ref", [CS_SIDE_DEV] = "dev" };
  const CsComparison *comparison = cs_page_state_get_comparison (self->state);

  g_menu_remove_all (self->side_section);
  for (CsSide side = 0; comparison != NULL && side < CS_N_SIDES; side++)
    {
      const char *run = cs_comparison_get_pairing (comparison)->labels[side];
      /* Translators: the name of one of two runs. */
      g_autofree char *label = g_strdup_printf (_ ("Widths from %s"), run);

      cs_menu_append_text (self->side_section, label, "flame.side",
                           g_variant_new_string (sides[side]));
    }
}

static void
cs_flame_tools_class_init (CsFlameToolsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  cs_class_set_template (klass, "flame/cs-flame-tools.ui");
  gtk_widget_class_bind_template_child (widget_class, CsFlameTools, search_entry);
  gtk_widget_class_bind_template_child (widget_class, CsFlameTools, side_section);
  gtk_widget_class_bind_template_callback (widget_class, search_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, stop_search_cb);
}

static void
cs_flame_tools_init (CsFlameTools *self)
{
  /* As in CsPane: in GTK 4.8, the children would not see a first group that is added later. */
  gtk_widget_insert_action_group (GTK_WIDGET (self), "flame", NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
cs_flame_tools_new (CsFlamePage *page, CsPageState *state)
{
  CsFlameTools *self = g_object_new (CS_TYPE_FLAME_TOOLS, NULL);

  self->page = page;
  self->state = state;
  gtk_widget_insert_action_group (GTK_WIDGET (self), "flame", cs_flame_page_get_actions (page));
  cs_follow (state->loader, "notify::source", list_sides, self);
  list_sides (self);
  return GTK_WIDGET (self);
}
