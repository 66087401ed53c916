#include "app/tree/cs-name-cell.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/tree/cs-scope-labels.h"
#include "report/cs-cells.h"
#include "report/cs-comparison-words.h"
#include "report/cs-text.h"

#define CALL_SITE_ALPHA (G_MAXUINT16 * 6 / 10)

struct _CsNameCell
{
  GtkWidget parent_instance;

  GtkWidget *content;
  GtkImage *expander;
  GtkImage *icon;
  GtkInscription *text;
  GtkLabel *presence;

  CsRowModel *rows;
  CsIndentation *indentation;
  CsRow row;
  guint depth;
};

G_DEFINE_FINAL_TYPE (CsNameCell, cs_name_cell, GTK_TYPE_WIDGET)

static const CsView *
get_view (const CsNameCell *self)
{
  return cs_row_model_get_view (self->rows);
}

static gboolean
is_expandable (const CsNameCell *self)
{
  return cs_row_is_fold (self->row) || cs_view_has_children (get_view (self), self->row);
}

/* The keyboard focus is on the table's row, so that is what a screen reader speaks. */
static void
describe_table_row (CsNameCell *self)
{
  GtkWidget *ancestor = GTK_WIDGET (self);
  GtkAccessible *row;

  while (ancestor != NULL
         && gtk_accessible_get_accessible_role (GTK_ACCESSIBLE (ancestor))
              != GTK_ACCESSIBLE_ROLE_ROW)
    ancestor = gtk_widget_get_parent (ancestor);
  if (ancestor == NULL)
    return;

  row = GTK_ACCESSIBLE (ancestor);
  gtk_accessible_update_property (
    row, GTK_ACCESSIBLE_PROPERTY_LABEL, gtk_inscription_get_text (self->text),
    GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
    cs_row_is_fold (self->row) ? _ ("Rows below 1% in both runs")
                               : cs_row_get_kind_title (get_view (self), self->row),
    GTK_ACCESSIBLE_PROPERTY_LEVEL, (int) self->depth + 1, -1);
  if (is_expandable (self))
    gtk_accessible_update_state (row, GTK_ACCESSIBLE_STATE_EXPANDED,
                                 cs_row_model_is_expanded (self->rows, self->row), -1);
  else
    gtk_accessible_reset_state (row, GTK_ACCESSIBLE_STATE_EXPANDED);
}

static void
update_marks (CsNameCell *self)
{
  const char *arrow = NULL;

  if (self->row == CS_NO_ROW)
    return;

  if (is_expandable (self))
    arrow =
      cs_row_model_is_expanded (self->rows, self->row) ? "pan-down-symbolic" : "pan-end-symbolic";
  if (g_strcmp0 (arrow, gtk_image_get_icon_name (self->expander)) != 0)
    gtk_image_set_from_icon_name (self->expander, arrow);

  if (cs_row_model_is_hot (self->rows, self->row))
    gtk_widget_add_css_class (GTK_WIDGET (self), "hot");
  else
    gtk_widget_remove_css_class (GTK_WIDGET (self), "hot");
  describe_table_row (self);
}

static void
expander_pressed_cb (CsNameCell *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  if (!is_expandable (self))
    return;

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_widget_activate_action (GTK_WIDGET (self), "tree.toggle", "u", self->row);
}

static gboolean
cs_name_cell_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_key, GtkTooltip *tooltip)
{
  const CsNameCell *self = CS_NAME_CELL (widget);
  g_autofree char *text = cs_row_is_fold (self->row)
                            ? g_strdup (_ ("Rows below 1% in both runs"))
                            : cs_row_dup_tooltip (get_view (self), self->row);

  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

/* The indentation is left out: it takes only what room there is. */
static void
cs_name_cell_measure (GtkWidget *widget,
                      GtkOrientation orientation,
                      int for_size,
                      int *minimum,
                      int *natural,
                      int *minimum_baseline,
                      int *natural_baseline)
{
  gtk_widget_measure (CS_NAME_CELL (widget)->content, orientation, -1, minimum, natural, NULL,
                      NULL);
}

static void
cs_name_cell_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  CsNameCell *self = CS_NAME_CELL (widget);
  GtkAllocation area = { .height = height };
  int least;

  gtk_widget_measure (self->content, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
  area.width = MAX (least, width - cs_indentation_get_offset (self->indentation, self->depth));
  if (gtk_widget_get_direction (widget) != GTK_TEXT_DIR_RTL)
    area.x = width - area.width;
  gtk_widget_size_allocate (self->content, &area, -1);
}

static void
cs_name_cell_dispose (GObject *object)
{
  CsNameCell *self = CS_NAME_CELL (object);

  /* GTK 4.8 does not free them. */
  if (self->text != NULL)
    gtk_inscription_set_attributes (self->text, NULL);

  self->row = CS_NO_ROW;
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_NAME_CELL);
  g_clear_object (&self->rows);
  g_clear_object (&self->indentation);

  G_OBJECT_CLASS (cs_name_cell_parent_class)->dispose (object);
}

static void
cs_name_cell_class_init (CsNameCellClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_name_cell_dispose;
  widget_class->measure = cs_name_cell_measure;
  widget_class->size_allocate = cs_name_cell_size_allocate;
  widget_class->query_tooltip = cs_name_cell_query_tooltip;

  gtk_widget_class_set_css_name (widget_class, "namecell");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/io/github/callscope/Callscope/cs-name-cell.ui");
  gtk_widget_class_bind_template_child (widget_class, CsNameCell, content);
  gtk_widget_class_bind_template_child (widget_class, CsNameCell, expander);
  gtk_widget_class_bind_template_child (widget_class, CsNameCell, icon);
  gtk_widget_class_bind_template_child (widget_class, CsNameCell, text);
  gtk_widget_class_bind_template_child (widget_class, CsNameCell, presence);
  gtk_widget_class_bind_template_callback (widget_class, expander_pressed_cb);
}

static void
cs_name_cell_init (CsNameCell *self)
{
  self->row = CS_NO_ROW;
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
update_fold (CsNameCell *self)
{
  g_autofree char *name = NULL;
  g_autoptr (PangoAttrList) attributes = NULL;

  if (!cs_row_is_fold (self->row))
    return;

  name = cs_fold_dup_name (cs_fold_get_n_rows (cs_row_model_get_fold (self->rows, self->row)));
  attributes = pango_attr_list_new ();
  pango_attr_list_insert (attributes, pango_attr_foreground_alpha_new (CALL_SITE_ALPHA));
  gtk_inscription_set_text (self->text, name);
  gtk_inscription_set_attributes (self->text, attributes);
  gtk_image_set_from_icon_name (self->icon, "view-more-horizontal-symbolic");
  gtk_widget_set_visible (GTK_WIDGET (self->presence), FALSE);
}

GtkWidget *
cs_name_cell_new (CsRowModel *rows, CsIndentation *indentation)
{
  CsNameCell *self = g_object_new (CS_TYPE_NAME_CELL, NULL);

  self->rows = g_object_ref (rows);
  self->indentation = g_object_ref (indentation);
  g_signal_connect_object (rows, "marks-changed", G_CALLBACK (update_marks), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (rows, "values-changed", G_CALLBACK (update_fold), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (rows, "rows-replaced", G_CALLBACK (cs_name_cell_clear), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (indentation, "changed", G_CALLBACK (gtk_widget_queue_allocate), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

static void
add_attribute_from (PangoAttrList *attributes, gsize start, PangoAttribute *attribute)
{
  attribute->start_index = start;
  pango_attr_list_insert (attributes, attribute);
}

/* Once flattening has removed the modules, nothing else tells their unknown files apart. */
static char *
dup_site (const CsNameCell *self, const CsScope *scope)
{
  if (scope->kind == CS_KIND_FILE && cs_view_get_depth (get_view (self), self->row) == 1)
    return cs_text_dup_printable (cs_path_get_base (scope->module));
  return cs_scope_dup_call_site (scope);
}

/* One text for both, so that the call site is the first to be cut off. */
static void
show_name (CsNameCell *self, const CsScope *scope)
{
  g_autofree char *name = cs_scope_dup_short_name (scope);
  g_autofree char *site = dup_site (self, scope);
  g_autofree char *text = g_strjoin ("  ", name, site, NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  add_attribute_from (attributes, strlen (name), pango_attr_foreground_alpha_new (CALL_SITE_ALPHA));
  add_attribute_from (attributes, strlen (name), pango_attr_weight_new (PANGO_WEIGHT_NORMAL));
  add_attribute_from (attributes, strlen (name), pango_attr_scale_new (0.9));
  gtk_inscription_set_text (self->text, text);
  gtk_inscription_set_attributes (self->text, attributes);
}

static gboolean
has_cost_in (const CsNameCell *self, const CsComparison *comparison, CsCompared side)
{
  return cs_view_get_value (get_view (self), self->row,
                            cs_comparison_get_metric (comparison, side, CS_COST_INCLUSIVE))
         > 0;
}

/* A merged row may stand for very many contexts, which its costs mostly spare looking through. */
static void
show_presence (CsNameCell *self)
{
  const CsComparison *comparison = cs_row_model_get_comparison (self->rows);
  CsPresence presence = CS_PRESENCE_BOTH;

  if (comparison != NULL
      && !(has_cost_in (self, comparison, CS_COMPARED_REF)
           && has_cost_in (self, comparison, CS_COMPARED_DEV)))
    presence = cs_comparison_get_presence (comparison, get_view (self), self->row);
  gtk_label_set_text (self->presence, cs_presence_get_title (presence));
  gtk_widget_set_visible (GTK_WIDGET (self->presence), presence != CS_PRESENCE_BOTH);
}

void
cs_name_cell_show (CsNameCell *self, const CsRowItem *item)
{
  self->row = cs_row_item_get_row (item);
  self->depth = cs_row_item_get_depth (item);
  if (cs_row_is_fold (self->row))
    update_fold (self);
  else
    {
      const CsScope scope = cs_view_get_scope (get_view (self), self->row);

      gtk_image_set_from_icon_name (self->icon, cs_row_get_icon_name (get_view (self), self->row));
      show_name (self, &scope);
      show_presence (self);
    }
  update_marks (self);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

void
cs_name_cell_clear (CsNameCell *self)
{
  self->row = CS_NO_ROW;
}

CsRow
cs_name_cell_get_row (const CsNameCell *self)
{
  return self->row;
}
