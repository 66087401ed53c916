#include "report/flame/cs-flame-legend.h"

#include <glib/gi18n.h>

#include "analysis/spread/cs-view-spread.h"
#include "report/cs-text.h"
#include "report/flame/cs-flame-change.h"
#include "report/flame/cs-flame-colors.h"

#define MAX_MODULE_WIDTH 28

typedef struct
{
  char *text;
  const char *module; /* NULL for a step */
  double amount;      /* the module's area, or the imbalance */
  double x;
  double y;
} Entry;

struct _CsFlameLegend
{
  GPtrArray *entries;
  gboolean has_changes; /* then there is an entry for each of their steps */
  double line_height;
  double height;
};

static void
free_entry (gpointer entry)
{
  g_free (((Entry *) entry)->text);
  g_free (entry);
}

/* Takes @text. */
static Entry *
add_entry (CsFlameLegend *self, char *text, const char *module, double amount)
{
  Entry *entry = g_new0 (Entry, 1);

  entry->text = text;
  entry->module = module;
  entry->amount = amount;
  g_ptr_array_add (self->entries, entry);
  return entry;
}

static void
add_steps (CsFlameLegend *self)
{
  add_entry (self, g_strdup_printf (_ ("Max / mean below %g×"), cs_imbalance_step_get_start (1)),
             NULL, 1);
  for (guint step = 1; step < CS_N_IMBALANCE_STEPS; step++)
    {
      const double start = cs_imbalance_step_get_start (step);

      add_entry (self, g_strdup_printf (_ ("from %g×"), start), NULL, start);
    }
  add_entry (self, g_strdup_printf (_ ("under %g%% of the total"), 100 * CS_NOISE_SHARE), NULL,
             NAN);
}

static int
compare_amounts (gconstpointer first, gconstpointer second)
{
  const double a = (*(Entry *const *) first)->amount;
  const double b = (*(Entry *const *) second)->amount;

  return (a < b) - (a > b);
}

/* By the area that they cover. */
static void
add_modules (CsFlameLegend *self, const CsFlame *flame)
{
  g_autoptr (GHashTable) entries = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < flame->boxes->len; i++)
    {
      const CsFlameBox *box = cs_flame_get_box (flame, i);
      const char *module = cs_path_get_base (box->scope.module);
      Entry *entry = g_hash_table_lookup (entries, module);

      if (box->n_merged > 0 || *module == '\0')
        continue;
      if (entry == NULL)
        {
          g_autofree char *name = cs_text_dup_printable (module);

          entry = add_entry (self, cs_text_dup_fitted (name, MAX_MODULE_WIDTH), module, 0);
          g_hash_table_insert (entries, (gpointer) module, entry);
        }
      entry->amount += box->width;
    }
  g_ptr_array_sort (self->entries, compare_amounts);
}

CsFlameLegend *
cs_flame_legend_new (const CsFlame *flame, const CsChartStyle *style, double width)
{
  CsFlameLegend *self = g_new0 (CsFlameLegend, 1);
  double x = 0;
  double y = 0;

  self->entries = g_ptr_array_new_with_free_func (free_entry);
  self->line_height = cs_chart_style_get_line_height (style);
  self->has_changes = flame->comparison != NULL;
  if (self->has_changes)
    for (guint step = 0; step < CS_N_CHANGE_STEPS; step++)
      add_entry (self, cs_change_step_dup_title (step), NULL, 0);
  else if (flame->imbalance != NULL)
    add_steps (self);
  else if (flame->colors == NULL)
    add_modules (self, flame);

  for (guint i = 0; i < self->entries->len; i++)
    {
      Entry *entry = g_ptr_array_index (self->entries, i);
      const double size = self->line_height + cs_chart_style_measure (style, entry->text);

      if (x > 0 && x + size > width)
        {
          if (entry->module != NULL)
            {
              g_ptr_array_set_size (self->entries, (int) i);
              break;
            }
          x = 0;
          y += self->line_height;
        }
      entry->x = x;
      entry->y = y;
      x += size + self->line_height;
      self->height = ceil (y + 1.5 * self->line_height);
    }
  return self;
}

void
cs_flame_legend_free (CsFlameLegend *self)
{
  g_ptr_array_unref (self->entries);
  g_free (self);
}

double
cs_flame_legend_get_height (const CsFlameLegend *self)
{
  return self->height;
}

static CsColor
get_color (const CsFlameLegend *self, guint position, const CsPalette *palette)
{
  const Entry *entry = g_ptr_array_index (self->entries, position);

  if (self->has_changes)
    return cs_change_step_get_color (position, palette);
  return entry->module != NULL ? cs_color_for_module (palette, entry->module)
                               : cs_color_for_imbalance (palette, entry->amount);
}

void
cs_flame_legend_draw (const CsFlameLegend *self, cairo_t *cr, const CsChartStyle *style)
{
  const double side = round (0.7 * self->line_height);

  for (guint i = 0; i < self->entries->len; i++)
    {
      const Entry *entry = g_ptr_array_index (self->entries, i);
      const double middle = entry->y + self->line_height / 2;

      cs_color_apply (get_color (self, i, style->palette), cr);
      cairo_rectangle (cr, entry->x, round (middle - side / 2), side, side);
      cairo_fill (cr);
      cs_color_apply (style->palette->dim_text, cr);
      cs_chart_style_draw_text (style, cr, entry->text, entry->x + self->line_height, middle, 0);
    }
}
