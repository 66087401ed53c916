#include "config.h"

#include "app/machine/cs-fact-cards.h"

#include <glib/gi18n.h>

#define PROPERTY_WIDTH 22 /* in characters */

static GtkGrid *
add_card (AdwPreferencesGroup *group)
{
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 12, NULL);

  gtk_widget_add_css_class (grid, "card");
  gtk_widget_add_css_class (grid, "fact-card");
  adw_preferences_group_add (group, grid);
  return GTK_GRID (grid);
}

static GtkWidget *
new_label (const char *text, const char *style, float alignment)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", alignment, "yalign",
                                   0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

  /* A hyphen would look like a part of a path. */
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  gtk_label_set_attributes (GTK_LABEL (label), attributes);
  gtk_widget_add_css_class (label, style);
  return label;
}

/* It can be copied, but Tab does not stop at each of hundreds. */
static GtkWidget *
new_value (const CsFact *fact, float alignment)
{
  g_autofree char *text = cs_fact_dup_text (fact);
  GtkWidget *label = new_label (text, "numeric", alignment);

  gtk_label_set_selectable (GTK_LABEL (label), TRUE);
  gtk_widget_set_focusable (label, FALSE);
  gtk_widget_set_hexpand (label, TRUE);
  return label;
}

static void
fill_card (GtkGrid *grid, const CsItem *item)
{
  if (item->name[0] != '\0')
    gtk_grid_attach (grid, new_label (item->name, "heading", 0), 0, -1, 2, 1);

  for (guint i = 0; i < item->facts->len; i++)
    {
      const CsFact *fact = &g_array_index (item->facts, CsFact, i);
      GtkWidget *property = new_label (_ (fact->property), "dim-label", 0);

      gtk_label_set_width_chars (GTK_LABEL (property), PROPERTY_WIDTH);
      gtk_grid_attach (grid, property, 0, (int) i, 1, 1);
      gtk_grid_attach (grid, new_value (fact, 0), 1, (int) i, 1, 1);
    }
}

static void
fill_table (GtkGrid *grid, const GPtrArray *items)
{
  for (int row = 0; row < (int) items->len; row++)
    {
      const CsItem *item = g_ptr_array_index (items, row);

      gtk_grid_attach (grid, new_label (item->name, "numeric", 0), -1, row, 1, 1);
      for (int column = 0; column < (int) item->facts->len; column++)
        {
          const CsFact *fact = &g_array_index (item->facts, CsFact, column);

          if (row == 0)
            gtk_grid_attach (grid, new_label (_ (fact->property), "dim-label", 1), column, -1, 1,
                             1);
          gtk_grid_attach (grid, new_value (fact, 1), column, row, 1, 1);
        }
    }
}

void
cs_fact_cards_fill (AdwPreferencesGroup *group, const CsMachine *machine, CsSection section)
{
  const GPtrArray *items = machine->sections[section];

  adw_preferences_group_set_title (group, cs_section_get_title (section));
  if (items->len == 0)
    adw_preferences_group_set_description (group, _ ("PAPI reports none."));
  else if (section == CS_SECTION_CACHES || section == CS_SECTION_TLBS)
    fill_table (add_card (group), items);
  else
    for (guint i = 0; i < items->len; i++)
      fill_card (add_card (group), g_ptr_array_index (items, i));
}
