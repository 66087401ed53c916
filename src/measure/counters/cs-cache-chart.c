#include "config.h"

#include "measure/counters/cs-cache-chart.h"

#include "report/cs-numbers.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 12
#define GAP 8
#define LINK_LENGTH 14
#define PADDING 6
#define TLB_SHARE 0.42
#define NARROWEST_SHARE 0.62

/* One cache, or the TLBs of one level and kind. */
typedef struct
{
  const CsCache *first;
  GPtrArray *lines;
  GString *details;
  cairo_rectangle_t area;
} Box;

struct _CsCacheChart
{
  GObject parent_instance;

  GArray *caches;
  GArray *boxes;
  int n_levels;
  cairo_rectangle_t core;
  cairo_rectangle_t memory;
};

static void cs_cache_chart_iface_init (CsChartInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (CsCacheChart,
                               cs_cache_chart,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (CS_TYPE_CHART, cs_cache_chart_iface_init))

static void
clear_box (gpointer data)
{
  Box *box = data;

  g_ptr_array_unref (box->lines);
  g_string_free (box->details, TRUE);
}

static Box *
get_box (const CsCacheChart *self, guint index)
{
  return &g_array_index (self->boxes, Box, index);
}

static gboolean
is_in_row (const Box *box, int level, gboolean is_tlb)
{
  return box->first->level == level && box->first->is_tlb == is_tlb;
}

/* One core has the use of one instance. */
static double
get_size (const CsCache *cache)
{
  return cache->instance_size > 0 ? cache->instance_size : cache->size;
}

static Box *
ensure_box (CsCacheChart *self, const CsCache *cache)
{
  g_autofree char *title = cs_cache_dup_title (cache);
  Box box = { cache };

  for (guint i = 0; i < self->boxes->len && cache->is_tlb; i++)
    if (is_in_row (get_box (self, i), cache->level, TRUE)
        && get_box (self, i)->first->kind == cache->kind)
      return get_box (self, i);

  box.lines = g_ptr_array_new_with_free_func (g_free);
  box.details = g_string_new (NULL);
  g_string_printf (box.details, cache->is_tlb ? _ ("%s TLB") : _ ("%s cache"), title);
  g_ptr_array_add (box.lines,
                   cache->is_tlb ? g_strdup (box.details->str) : g_steal_pointer (&title));
  g_array_append_val (self->boxes, box);
  return get_box (self, self->boxes->len - 1);
}

static void
add_tlb (Box *box, const CsCache *tlb)
{
  g_autofree char *page = cs_format_value (tlb->entry_size, CS_UNIT_BYTES);
  g_autofree char *reach = cs_format_value (tlb->size, CS_UNIT_BYTES);

  if (tlb->entry_size <= 0)
    {
      if (tlb->n_entries > 0)
        g_ptr_array_add (
          box->lines,
          g_strdup_printf (ngettext ("%d entry", "%d entries", tlb->n_entries), tlb->n_entries));
      return;
    }
  g_ptr_array_add (box->lines, g_strdup_printf ("%d × %s", tlb->n_entries, page));
  g_string_append_printf (box->details, _ ("\n%d pages of %s reach %s"), tlb->n_entries, page,
                          reach);
}

static void
add_cache (Box *box, const CsCache *cache)
{
  const int n_threads = cache->n_sharing_threads;
  char *size = get_size (cache) > 0 ? cs_format_value (get_size (cache), CS_UNIT_BYTES)
                                    : g_strdup (_ ("size unknown"));

  g_ptr_array_add (box->lines, size);
  if (n_threads > 1)
    g_ptr_array_add (box->lines, g_strdup_printf (ngettext ("shared by %d thread",
                                                            "shared by %d threads", n_threads),
                                                  n_threads));

  g_string_append_printf (box->details, "\n%s", size);
  if (cache->entry_size > 0)
    g_string_append_printf (box->details, _ (" in lines of %.0f B"), cache->entry_size);
  if (cache->associativity > 0 && cache->associativity != CS_FULLY_ASSOCIATIVE)
    g_string_append_printf (box->details, _ (", %d-way"), cache->associativity);
}

static char *
cs_cache_chart_dup_label (CsChart *chart)
{
  return g_strdup (_ ("Diagram of the caches and TLBs"));
}

static char *
cs_cache_chart_dup_description (CsChart *chart)
{
  const CsCacheChart *self = CS_CACHE_CHART (chart);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->boxes->len; i++)
    if (!get_box (self, i)->first->is_tlb)
      g_string_append_printf (text, "%s%s %s", text->len > 0 ? ", " : "",
                              (const char *) get_box (self, i)->lines->pdata[0],
                              (const char *) get_box (self, i)->lines->pdata[1]);
  return g_string_free (text, FALSE);
}

static guint
cs_cache_chart_count_items (CsChart *chart)
{
  return CS_CACHE_CHART (chart)->boxes->len;
}

static double
get_level_height (const CsCacheChart *self, int level, double line_height)
{
  guint n_lines = 1;

  for (guint i = 0; i < self->boxes->len; i++)
    if (get_box (self, i)->first->level == level)
      n_lines = MAX (n_lines, get_box (self, i)->lines->len);
  return n_lines * line_height + 2 * PADDING;
}

double
cs_cache_chart_get_height (const CsCacheChart *self, double line_height)
{
  double height = 2 * (MARGIN + line_height + 2 * PADDING) + LINK_LENGTH;

  for (int level = 1; level <= self->n_levels; level++)
    height += get_level_height (self, level, line_height) + LINK_LENGTH;
  return height;
}

static void
share_out_row (CsCacheChart *self, int level, gboolean is_tlb, cairo_rectangle_t row)
{
  guint n_boxes = 0;

  for (guint i = 0; i < self->boxes->len; i++)
    n_boxes += is_in_row (get_box (self, i), level, is_tlb);

  row.width = floor (fmax (0, (row.width + GAP) / MAX (n_boxes, 1) - GAP));
  for (guint i = 0; i < self->boxes->len; i++)
    if (is_in_row (get_box (self, i), level, is_tlb))
      {
        get_box (self, i)->area = row;
        row.x += row.width + GAP;
      }
}

static void
cs_cache_chart_lay_out (CsChart *chart, const CsChartStyle *style, double width, double height)
{
  CsCacheChart *self = CS_CACHE_CHART (chart);
  const double line_height = cs_chart_style_get_line_height (style);
  const double full_width = fmax (0, width - 2 * MARGIN);
  double tlb_width = 0, cache_width, y;

  for (guint i = 0; i < self->boxes->len; i++)
    if (get_box (self, i)->first->is_tlb)
      tlb_width = round (TLB_SHARE * full_width);
  cache_width = tlb_width > 0 ? fmax (0, full_width - tlb_width - 2 * GAP) : full_width;

  self->core = (cairo_rectangle_t){ MARGIN, MARGIN, full_width, line_height + 2 * PADDING };
  y = MARGIN + self->core.height + LINK_LENGTH;
  for (int level = 1; level <= self->n_levels; level++)
    {
      const double row_height = get_level_height (self, level, line_height);
      const double inset = round (cache_width * (1 - NARROWEST_SHARE) / 2
                                  * (self->n_levels + 1 - level) / self->n_levels);

      share_out_row (self, level, FALSE,
                     (cairo_rectangle_t){ MARGIN + inset, y, cache_width - 2 * inset, row_height });
      share_out_row (self, level, TRUE,
                     (cairo_rectangle_t){ width - MARGIN - tlb_width, y, tlb_width, row_height });
      y += row_height + LINK_LENGTH;
    }
  self->memory = (cairo_rectangle_t){ MARGIN, y, cache_width, self->core.height };
}

static void
draw_link (cairo_t *cr, const CsChartStyle *style, cairo_rectangle_t area, double from)
{
  cairo_rectangle (cr, round (area.x + area.width / 2) - 1, from, 2, LINK_LENGTH);
  cs_color_apply (style->palette->axis, cr);
  cairo_fill (cr);
}

static void
draw_box (cairo_t *cr,
          const CsChartStyle *style,
          cairo_rectangle_t area,
          CsColor color,
          const char *const *lines,
          guint n_lines)
{
  const double line_height = cs_chart_style_get_line_height (style);

  cairo_save (cr);
  cairo_rectangle (cr, area.x, area.y, area.width, area.height);
  cairo_clip_preserve (cr);
  cs_color_apply ((color & 0xffffff00) | 0x26, cr);
  cairo_fill_preserve (cr);
  cs_color_apply (color, cr);
  cairo_set_line_width (cr, 2);
  cairo_stroke (cr);

  for (guint i = 0; i < n_lines; i++)
    {
      cs_color_apply (i == 0 ? style->palette->text : style->palette->dim_text, cr);
      cs_chart_style_draw_text (style, cr, lines[i], area.x + area.width / 2,
                                area.y + area.height / 2 + (i - (n_lines - 1) / 2.0) * line_height,
                                0.5);
    }
  cairo_restore (cr);
}

static void
cs_cache_chart_draw (CsChart *chart, cairo_t *cr, const CsChartStyle *style)
{
  const CsCacheChart *self = CS_CACHE_CHART (chart);
  const CsColor *colors = style->palette->series;
  const CsColor gray = colors[CS_N_SERIES_COLORS - 1];

  draw_box (cr, style, self->core, gray, (const char *[]){ _ ("Core") }, 1);
  for (guint i = 0; i < self->boxes->len; i++)
    {
      const Box *box = get_box (self, i);

      draw_link (cr, style, box->area, box->area.y - LINK_LENGTH);
      draw_box (cr, style, box->area, colors[box->first->is_tlb ? 1 : 0],
                (const char **) box->lines->pdata, box->lines->len);
    }
  draw_link (cr, style, self->memory, self->memory.y - LINK_LENGTH);
  draw_box (cr, style, self->memory, gray, (const char *[]){ _ ("Main memory") }, 1);
}

static CsChartHit *
cs_cache_chart_hit_item (CsChart *chart, guint item)
{
  const CsCacheChart *self = CS_CACHE_CHART (chart);
  CsChartHit *hit;

  if (item >= self->boxes->len)
    return NULL;

  hit = cs_chart_hit_new (item, get_box (self, item)->area);
  hit->text = g_strdup (get_box (self, item)->details->str);
  return hit;
}

static CsChartHit *
cs_cache_chart_hit_test (CsChart *chart, double x, double y)
{
  const CsCacheChart *self = CS_CACHE_CHART (chart);

  for (guint i = 0; i < self->boxes->len; i++)
    {
      const cairo_rectangle_t area = get_box (self, i)->area;

      if (x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height)
        return cs_cache_chart_hit_item (chart, i);
    }
  return NULL;
}

static void
cs_cache_chart_iface_init (CsChartInterface *iface)
{
  iface->dup_label = cs_cache_chart_dup_label;
  iface->dup_description = cs_cache_chart_dup_description;
  iface->count_items = cs_cache_chart_count_items;
  iface->lay_out = cs_cache_chart_lay_out;
  iface->draw = cs_cache_chart_draw;
  iface->hit_test = cs_cache_chart_hit_test;
  iface->hit_item = cs_cache_chart_hit_item;
}

static void
cs_cache_chart_finalize (GObject *object)
{
  CsCacheChart *self = CS_CACHE_CHART (object);

  g_array_unref (self->boxes);
  g_array_unref (self->caches);

  G_OBJECT_CLASS (cs_cache_chart_parent_class)->finalize (object);
}

static void
cs_cache_chart_class_init (CsCacheChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_cache_chart_finalize;
}

static void
cs_cache_chart_init (CsCacheChart *self)
{
  self->boxes = g_array_new (FALSE, FALSE, sizeof (Box));
  g_array_set_clear_func (self->boxes, clear_box);
}

static int
compare_boxes (gconstpointer a, gconstpointer b)
{
  const CsCache *left = ((const Box *) a)->first;
  const CsCache *right = ((const Box *) b)->first;

  if (left->level != right->level)
    return left->level - right->level;
  if (left->is_tlb != right->is_tlb)
    return left->is_tlb - right->is_tlb;
  return (int) left->kind - (int) right->kind;
}

CsChart *
cs_cache_chart_new (GArray *caches)
{
  CsCacheChart *self = g_object_new (CS_TYPE_CACHE_CHART, NULL);

  self->caches = g_array_ref (caches);
  for (guint i = 0; i < caches->len; i++)
    {
      const CsCache *cache = &g_array_index (caches, CsCache, i);

      (cache->is_tlb ? add_tlb : add_cache) (ensure_box (self, cache), cache);
      self->n_levels = MAX (self->n_levels, cache->level);
    }
  g_array_sort (self->boxes, compare_boxes);
  return CS_CHART (self);
}
