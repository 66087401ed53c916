#pragma once

#include "app/tree/cs-tree-columns.h"

G_BEGIN_DECLS

#define CS_NO_COLUMN G_MAXUINT

typedef struct
{
  CsMetric *metric; /* NULL for the names */
  GtkColumnViewColumn *column;
  GtkWidget *title;
} CsTreeColumn;

struct _CsTreeColumns
{
  GObject parent_instance;

  GtkColumnView *table;
  CsPageState *state;
  CsRowModel *rows;
  CsIndentation *indentation;

  GArray *columns; /* of CsTreeColumn, the names first */
  guint revealed;  /* the column to scroll to after the next layout, or CS_NO_COLUMN */
  gboolean is_updating;
  gboolean is_crowded;
  gboolean has_short_titles; /* "Ref" and "Dev", for want of room */

  CsMetric *clicked;
  guint dropped_position; /* where the user has just dragged a column */
  guint drop_source;
};

static inline const CsTreeColumn *
cs_tree_columns_at (const CsTreeColumns *self, guint index)
{
  return &g_array_index (self->columns, CsTreeColumn, index);
}

/* That of the names if @metric has no column. */
guint cs_tree_columns_find (const CsTreeColumns *self, const CsMetric *metric);

GtkListItemFactory *cs_tree_columns_new_name_factory (CsTreeColumns *self);
GtkListItemFactory *cs_tree_columns_new_value_factory (CsTreeColumns *self, CsMetric *metric);

GtkSorter *cs_tree_columns_new_sorter (CsMetric *metric);
void cs_tree_columns_follow_sorting (CsTreeColumns *self);
void cs_tree_columns_show_order (CsTreeColumns *self);

/* What sorts the difference in a comparison by its size; NULL for any other @column. */
CsMetric *cs_tree_columns_find_size_metric (const CsTreeColumns *self, const CsMetric *column);

void cs_tree_columns_update_titles (CsTreeColumns *self);

void cs_tree_columns_follow_resizing (CsTreeColumns *self, GtkColumnViewColumn *column);
void cs_tree_columns_update_widths (CsTreeColumns *self);

G_END_DECLS
