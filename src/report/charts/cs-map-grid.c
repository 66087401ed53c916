#include "report/charts/cs-map-grid.h"

#include <math.h>

/* In pixels. */
#define LEAST_CELL 6.0
#define LEAST_CELL_WITH_HEADINGS 9.0
#define GREATEST_CELL 56.0
#define BAND_GAP 3.0

static gint64
identify_host (const CsThread *thread)
{
  return thread->host != 0 ? thread->host : thread->node;
}

/* For each host, in the order in which they first appear, an array of its positions. */
static GPtrArray *
list_hosts (const CsThreadValues *values)
{
  GPtrArray *hosts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < cs_thread_values_get_length (values); i++)
    {
      gpointer key = GSIZE_TO_POINTER (identify_host (cs_thread_values_get_thread (values, i)));
      GArray *positions = g_hash_table_lookup (known, key);

      if (positions == NULL)
        {
          g_ptr_array_add (hosts, positions = g_array_new (FALSE, FALSE, sizeof (guint)));
          g_hash_table_insert (known, key, positions);
        }
      g_array_append_val (positions, i);
    }
  return hosts;
}

/* The threads of a single rank are columns of their own. */
static void
add_host (CsMapGrid *self,
          const CsThreadValues *values,
          const GArray *positions,
          gboolean has_ranks)
{
  const guint *host = (gconstpointer) positions->data;

  for (guint i = 0, first = 0; i < positions->len; i++)
    {
      if (i == 0 || !has_ranks
          || cs_thread_values_get_thread (values, host[i])->rank
               != cs_thread_values_get_thread (values, host[i - 1])->rank)
        {
          first = i;
          g_array_append_vals (self->starts, &(guint){ self->positions->len + i }, 1);
        }
      self->height = MAX (self->height, i - first + 1);
    }
  g_array_append_vals (self->positions, host, positions->len);
}

CsMapGrid *
cs_map_grid_new (const CsThreadValues *values)
{
  const guint length = cs_thread_values_get_length (values);
  const gboolean has_ranks = length > 0
                             && cs_thread_values_get_thread (values, 0)->rank
                                  != cs_thread_values_get_thread (values, length - 1)->rank;
  g_autoptr (GPtrArray) hosts = list_hosts (values);
  CsMapGrid *self = g_new0 (CsMapGrid, 1);

  self->positions = g_array_sized_new (FALSE, FALSE, sizeof (guint), length);
  self->starts = g_array_new (FALSE, FALSE, sizeof (guint));
  self->per_host = 1;
  for (guint i = 0; i < hosts->len; i++)
    {
      const guint before = self->starts->len;

      add_host (self, values, hosts->pdata[i], has_ranks);
      self->per_host = hosts->len > 1 && (i == 0 || self->starts->len - before == self->per_host)
                         ? self->starts->len - before
                         : 1;
    }
  g_array_append_val (self->starts, length);
  return self;
}

void
cs_map_grid_free (CsMapGrid *self)
{
  g_array_unref (self->positions);
  g_array_unref (self->starts);
  g_free (self);
}

static guint
divide_up (guint a, guint b)
{
  g_assert (b > 0);
  return (a + b - 1) / b;
}

/* Takes the number of bands that gives the largest cells, and gives their size. */
static double
wrap (CsMapGrid *self, double width, double height, double heading_height)
{
  const guint step =
    self->per_host % self->columns_per_cell == 0 ? self->per_host / self->columns_per_cell : 1;
  double best = -INFINITY;

  self->heading_height = heading_height;
  for (guint n_bands = 1; n_bands <= self->n_columns
                          && (n_bands == 1 || n_bands * (heading_height + self->n_rows) < height);
       n_bands++)
    {
      const guint least = divide_up (self->n_columns, n_bands);
      const guint length = least >= step ? divide_up (least, step) * step : least;
      const double across = width / length;
      const double down =
        (height / divide_up (self->n_columns, length) - heading_height) / self->n_rows;

      if (fmin (fmin (across, down), GREATEST_CELL) > best)
        {
          best = fmin (fmin (across, down), GREATEST_CELL);
          self->band_length = length;
          self->cell_width = fmin (across, 2 * GREATEST_CELL);
          self->cell_height = CLAMP (down, 1, GREATEST_CELL);
        }
    }
  return best;
}

void
cs_map_grid_lay_out (CsMapGrid *self, double width, double height, double line_height)
{
  const guint n_ranks = self->starts->len - 1;

  if (n_ranks == 0)
    return;

  self->threads_per_cell =
    divide_up (self->height, (guint) fmax ((height - BAND_GAP) / LEAST_CELL, 1));
  self->n_rows = divide_up (self->height, self->threads_per_cell);
  for (self->columns_per_cell = 1;; self->columns_per_cell *= 2)
    {
      self->n_columns = divide_up (n_ranks, self->columns_per_cell);
      if (wrap (self, width, height, line_height) >= LEAST_CELL_WITH_HEADINGS
          || wrap (self, width, height, self->n_rows > 1 ? BAND_GAP : 0) >= LEAST_CELL
          || self->n_columns == 1)
        return;
    }
}

guint
cs_map_grid_count_cells (const CsMapGrid *self)
{
  return self->n_columns * self->n_rows;
}

cairo_rectangle_t
cs_map_grid_get_area (const CsMapGrid *self, guint cell)
{
  const guint band = cell / self->n_rows / self->band_length;
  const double x = (cell / self->n_rows % self->band_length) * self->cell_width;
  const double y = (band + 1) * self->heading_height
                   + (band * self->n_rows + cell % self->n_rows) * self->cell_height;

  return (cairo_rectangle_t){ round (x), round (y), round (x + self->cell_width) - round (x),
                              round (y + self->cell_height) - round (y) };
}

void
cs_map_grid_collect (const CsMapGrid *self, guint cell, GArray *positions)
{
  const guint *starts = (gconstpointer) self->starts->data;
  const guint first = cell / self->n_rows * self->columns_per_cell;

  for (guint column = first; column < MIN (first + self->columns_per_cell, self->starts->len - 1);
       column++)
    {
      const guint top = starts[column] + cell % self->n_rows * self->threads_per_cell;

      if (top < starts[column + 1])
        g_array_append_vals (positions, &g_array_index (self->positions, guint, top),
                             MIN (self->threads_per_cell, starts[column + 1] - top));
    }
}
