#include "app/tree/cs-tree-columns-private.h"

#define NARROWEST_NAME_WIDTH 100
#define LEAST_NAME_WIDTH 270 /* unless the user chooses one */
#define ROOMY_NAME_WIDTH 340
#define FULL_VALUE_WIDTH 140
#define NAMED_RUN_WIDTH 115

static CsColumnStyles *
get_styles (const CsTreeColumns *self)
{
  return cs_page_state_get_column_styles (self->state);
}

/* All the cells of a column ask for the same width, so the first row's will do. */
static void
measure_cells (const CsTreeColumns *self, guint index, int *least, int *natural)
{
  GtkWidget *list = gtk_widget_get_last_child (GTK_WIDGET (self->table));
  GtkWidget *row = gtk_widget_get_first_child (list);
  GtkWidget *cell = row != NULL ? gtk_widget_get_first_child (row) : NULL;

  for (guint i = 0; i < index && cell != NULL; i++)
    cell = gtk_widget_get_next_sibling (cell);

  *least = *natural = 0;
  if (cell != NULL && gtk_widget_get_first_child (cell) != NULL)
    gtk_widget_measure (gtk_widget_get_first_child (cell), GTK_ORIENTATION_HORIZONTAL, -1, least,
                        natural, NULL, NULL);
}

/* GTK would cut the end off a number, and leave "1.2" of "1.2 G". */
static int
choose_width (const CsTreeColumns *self, guint index, int wanted)
{
  int least;
  int natural;

  if (index == 0)
    return wanted == CS_AUTOMATIC_WIDTH ? LEAST_NAME_WIDTH : MAX (wanted, NARROWEST_NAME_WIDTH);
  if (wanted == CS_AUTOMATIC_WIDTH)
    return wanted;

  measure_cells (self, index, &least, &natural);
  return MAX (wanted, least);
}

void
cs_tree_columns_update_widths (CsTreeColumns *self)
{
  self->is_updating = TRUE;
  for (guint i = 0; i < self->columns->len; i++)
    {
      const CsTreeColumn *column = cs_tree_columns_at (self, i);
      const int wanted = cs_column_styles_get_width (get_styles (self), column->metric);
      const gboolean is_automatic = wanted == CS_AUTOMATIC_WIDTH;
      GtkWidget *label = gtk_widget_get_first_child (gtk_widget_get_first_child (column->title));

      gtk_column_view_column_set_fixed_width (column->column, choose_width (self, i, wanted));
      gtk_column_view_column_set_expand (column->column, i == 0 && is_automatic);
      gtk_label_set_ellipsize (GTK_LABEL (label),
                               is_automatic ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_MIDDLE);
    }
  self->is_updating = FALSE;
}

static void
resized_cb (CsTreeColumns *self, GParamSpec *pspec, GtkColumnViewColumn *column)
{
  for (guint i = 0; i < self->columns->len && !self->is_updating; i++)
    {
      const CsTreeColumn *own = cs_tree_columns_at (self, i);
      const int width = gtk_column_view_column_get_fixed_width (column);
      const int wanted = cs_column_styles_get_width (get_styles (self), own->metric);

      /* Our own correction of the user's width is announced only after we have made it. */
      if (own->column == column && width != choose_width (self, i, wanted))
        cs_column_styles_set_width (get_styles (self), own->metric, width);
    }
}

void
cs_tree_columns_follow_resizing (CsTreeColumns *self, GtkColumnViewColumn *column)
{
  gtk_column_view_column_set_resizable (column, TRUE);
  g_signal_connect_object (column, "notify::fixed-width", G_CALLBACK (resized_cb), self,
                           G_CONNECT_SWAPPED);
}

void
cs_tree_columns_fit_values (CsTreeColumns *self)
{
  for (guint i = 1; i < self->columns->len; i++)
    {
      int least;
      int natural;

      measure_cells (self, i, &least, &natural);
      cs_column_styles_set_width (get_styles (self), cs_tree_columns_at (self, i)->metric, natural);
    }
}

static void
update_crowding (CsTreeColumns *self)
{
  const int values_width = ((int) self->columns->len - 1) * FULL_VALUE_WIDTH;
  const gboolean is_crowded =
    gtk_widget_get_width (GTK_WIDGET (self->table)) - values_width < ROOMY_NAME_WIDTH;

  if (is_crowded == self->is_crowded)
    return;

  self->is_crowded = is_crowded;
  g_signal_emit_by_name (self, "crowding-changed", is_crowded);
}

static void
fit_titles (CsTreeColumns *self)
{
  const int needed = LEAST_NAME_WIDTH + ((int) self->columns->len - 1) * NAMED_RUN_WIDTH;
  const gboolean has_short_titles = cs_page_state_get_comparison (self->state) != NULL
                                    && gtk_widget_get_width (GTK_WIDGET (self->table)) < needed;

  if (has_short_titles == self->has_short_titles)
    return;

  self->has_short_titles = has_short_titles;
  cs_tree_columns_update_titles (self);
}

static void
reveal_column (CsTreeColumns *self)
{
  const guint index = self->revealed;
  GtkWidget *title = index < self->columns->len ? cs_tree_columns_at (self, index)->title : NULL;
  graphene_rect_t bounds;

  self->revealed = CS_NO_COLUMN;
  if (title != NULL && gtk_widget_compute_bounds (title, gtk_widget_get_parent (title), &bounds))
    gtk_adjustment_clamp_page (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->table)),
                               bounds.origin.x, bounds.origin.x + bounds.size.width);
}

void
cs_tree_columns_settle (CsTreeColumns *self)
{
  cs_tree_columns_update_widths (self);
  update_crowding (self);
  fit_titles (self);
  reveal_column (self);
}

int
cs_tree_columns_get_name_width (const CsTreeColumns *self)
{
  return gtk_widget_get_width (cs_tree_columns_at (self, 0)->title);
}
