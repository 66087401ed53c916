#include "app/overview/cs-kernel-table.h"

#include <glib/gi18n.h>

#include "app/widgets/cs-pane.h"
#include "report/cs-metric-words.h"
#include "report/findings/cs-kernel-words.h"

#define NAME_CHARS 16

struct _CsKernelTable
{
  AdwBin parent_instance;

  GtkBox *header;
  GtkListBox *list;

  CsCursor *cursor;                           /* its profile owns the jumps' metrics */
  GArray *jumps;                              /* of CsJump, by row */
  GtkSizeGroup *columns[CS_N_KERNEL_COLUMNS]; /* NULL for an empty one; its cells own it */
};

G_DEFINE_FINAL_TYPE (CsKernelTable, cs_kernel_table, ADW_TYPE_BIN)

static void
row_activated_cb (CsKernelTable *self, GtkListBoxRow *row)
{
  cs_cursor_jump (self->cursor,
                  &g_array_index (self->jumps, CsJump, gtk_list_box_row_get_index (row)));
}

static GtkWidget *
add_cell (CsKernelTable *self, GtkBox *box, CsKernelColumn column, const char *text)
{
  const gboolean is_numeric = cs_kernel_column_is_numeric (column);
  GtkWidget *cell =
    g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", is_numeric ? 1.0 : 0.0, "width-chars",
                  column == CS_KERNEL_NAME ? NAME_CHARS : -1, "ellipsize",
                  is_numeric ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_MIDDLE, NULL);

  cs_widget_set_class (cell, "numeric", is_numeric);
  gtk_size_group_add_widget (self->columns[column], cell);
  gtk_box_append (box, cell);
  return cell;
}

static void
add_row (CsKernelTable *self, const CsKernel *kernel, const CsTitler *titler)
{
  const CsJump jump = kernel->line != CS_NO_ROW
                        ? (CsJump){ CS_VIEW_TOP_DOWN, kernel->line, kernel->stall }
                        : (CsJump){ CS_VIEW_BOTTOM_UP, kernel->time.context, kernel->time.metric };
  g_autoptr (GString) label = g_string_new (NULL);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);

  for (CsKernelColumn column = 0; column < CS_N_KERNEL_COLUMNS; column++)
    if (self->columns[column] != NULL)
      {
        g_autofree char *text = cs_kernel_dup_cell (kernel, column, titler);
        GtkWidget *cell = add_cell (self, box, column, text);

        if (*text == '\0')
          continue;
        g_string_append (label, label->len > 0 ? "\n" : "");
        g_string_append_printf (label, _ ("%s: %s"), cs_kernel_column_get_title (column), text);
        if (column == CS_KERNEL_STALL)
          {
            g_autofree char *tooltip = cs_metric_dup_tooltip (kernel->stall);

            gtk_widget_set_tooltip_text (cell, tooltip);
          }
      }
  gtk_box_append (box, g_object_new (GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic", "hexpand",
                                     TRUE, "halign", GTK_ALIGN_END, "accessible-role",
                                     GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_widget_set_tooltip_text (row, label->str);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, label->str,
                                  -1);
  g_array_append_vals (self->jumps, &jump, 1);
  gtk_list_box_append (self->list, row);
}

static void
cs_kernel_table_finalize (GObject *object)
{
  CsKernelTable *self = CS_KERNEL_TABLE (object);

  g_clear_object (&self->cursor);
  g_array_unref (self->jumps);

  G_OBJECT_CLASS (cs_kernel_table_parent_class)->finalize (object);
}

static void
cs_kernel_table_class_init (CsKernelTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_kernel_table_finalize;
  gtk_widget_class_set_css_name (widget_class, "kerneltable");

  cs_class_set_template (klass, "overview/cs-kernel-table.ui");
  gtk_widget_class_bind_template_child (widget_class, CsKernelTable, header);
  gtk_widget_class_bind_template_child (widget_class, CsKernelTable, list);
  gtk_widget_class_bind_template_callback (widget_class, row_activated_cb);
}

static void
cs_kernel_table_init (CsKernelTable *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->jumps = g_array_new (FALSE, FALSE, sizeof (CsJump));
}

GtkWidget *
cs_kernel_table_new (CsCursor *cursor, const CsFindings *findings, const CsTitler *titler)
{
  CsKernelTable *self = g_object_new (CS_TYPE_KERNEL_TABLE, NULL);

  self->cursor = g_object_ref (cursor);
  for (CsKernelColumn column = 0; column < CS_N_KERNEL_COLUMNS; column++)
    if (cs_findings_has_kernel_column (findings, column))
      {
        g_autoptr (GtkSizeGroup) group = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);

        self->columns[column] = group;
        gtk_widget_set_tooltip_text (
          add_cell (self, self->header, column, cs_kernel_column_get_title (column)),
          cs_kernel_column_get_description (column));
      }

  /* It stands above the rows' arrows. */
  gtk_box_append (self->header, g_object_new (GTK_TYPE_IMAGE, "accessible-role",
                                              GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  for (guint i = 0; i < findings->kernels->len; i++)
    add_row (self, &g_array_index (findings->kernels, CsKernel, i), titler);
  return GTK_WIDGET (self);
}

GtkListBox *
cs_kernel_table_get_list (const CsKernelTable *self)
{
  return self->list;
}
