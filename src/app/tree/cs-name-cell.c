#include "app/tree/cs-name-cell.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/cs-source-file.h"
#include "analysis/cs-view.h"
#include "app/tree/cs-table-parts.h"
#include "app/widgets/cs-drawing.h"
#include "app/widgets/cs-pane.h"
#include "report/cs-cells.h"
#include "report/cs-text.h"

#define ICON_SIZE 16
#define EXPANDER_WIDTH 22
#define TEXT_START (EXPANDER_WIDTH + ICON_SIZE + 5)
#define BADGE_MARGIN 3
#define BADGE_PADDING 6
#define HOT_COLOR ((GdkRGBA){ 0.9F, 0.38F, 0.04F, 1 })

/* A longer name would make a tooltip taller than the screen. */
#define LONGEST_NAME 1500

struct _CsNameCell
{
  CsTableCell parent_instance;

  CsIndentation *indentation;
  char *text;
  gsize name_length; /* the rest is the call site, which is the first to be cut off */
  char *badge;
};

G_DEFINE_FINAL_TYPE (CsNameCell, cs_name_cell, CS_TYPE_TABLE_CELL)

static const struct
{
  const char *icon_name;
  const char *title;
} kinds[] = {
  [CS_KIND_ROOT] = { "cs-root-symbolic", N_ ("Whole run") },
  [CS_KIND_ENTRY] = { "cs-entry-symbolic", N_ ("Entry point") },
  [CS_KIND_FUNCTION] = { "cs-function-symbolic", N_ ("Function") },
  [CS_KIND_INLINED] = { "cs-inlined-symbolic", N_ ("Inlined function") },
  [CS_KIND_INLINED_REGION] = { "cs-inlined-symbolic", N_ ("Inlined code") },
  [CS_KIND_INSTRUCTION] = { "cs-instruction-symbolic", N_ ("Instruction") },
  [CS_KIND_LOOP] = { "cs-loop-symbolic", N_ ("Loop") },
  [CS_KIND_LINE] = { "cs-line-symbolic", N_ ("Line") },
  [CS_KIND_MODULE] = { "cs-module-symbolic", N_ ("Module") },
  [CS_KIND_FILE] = { "cs-file-symbolic", N_ ("File") },
  [CS_KIND_CALL] = { "cs-call-symbolic", N_ ("Call") },
  [CS_KIND_OTHER] = { "view-more-horizontal-symbolic",
                      N_ ("Cost that belongs to none of the other rows") },
};

static gboolean
is_caller (const CsView *view, CsRow row)
{
  return cs_view_get_query (view)->kind == CS_VIEW_BOTTOM_UP && cs_view_get_depth (view, row) > 1;
}

static const char *
get_icon_name (const CsView *view, CsRow row)
{
  return is_caller (view, row) ? "cs-caller-symbolic"
                               : kinds[cs_view_get_scope (view, row).kind].icon_name;
}

/* "Function", "Loop", "Caller" and so on. */
static const char *
get_kind_title (const CsView *view, CsRow row)
{
  return is_caller (view, row) ? _ ("Caller") : _ (kinds[cs_view_get_scope (view, row).kind].title);
}

static const char *
describe_fold (const CsListing *listing, CsRow row)
{
  if (cs_fold_get_chain (cs_listing_get_fold (listing, row)) != NULL)
    return _ ("Rows that only pass their cost down");
  if (cs_view_source_describe_kind (listing->outline.source, CS_VIEW_TOP_DOWN).weight != NULL)
    /* xgettext:no-c-format */
    return _ ("Rows below 1% in both runs");
  /* xgettext:no-c-format */
  return _ ("Rows below 0.5% of the top row");
}

static void
append_place (GString *text, const char *label, const char *path, guint32 line)
{
  g_autofree char *printable = NULL;

  if (!cs_source_is_known (path))
    return;

  printable = cs_text_dup_printable (path);
  g_string_append_printf (text, "\n%s %s", label, printable);
  if (line != 0)
    g_string_append_printf (text, ":%u", line);
}

/* Plain text of a few lines: the whole name, the kind, the places and the module. */
static char *
dup_row_tooltip (const CsView *view, CsRow row)
{
  const CsScope scope = cs_view_get_scope (view, row);
  g_autofree char *name = cs_scope_dup_name (&scope);
  g_autofree char *printable = cs_text_dup_printable (name);
  g_autofree char *fitted = cs_text_dup_fitted (printable, LONGEST_NAME);
  GString *text = g_string_new (fitted);

  g_string_append_printf (text, "\n\n%s", get_kind_title (view, row));
  append_place (text, _ ("Source:"), scope.file, scope.line);
  append_place (text, is_caller (view, row) ? _ ("Calls at:") : _ ("Called from:"), scope.call_file,
                scope.call_line);
  append_place (text, _ ("Module:"), scope.module, 0);
  return g_string_free (text, FALSE);
}

static gboolean
is_mirrored (CsNameCell *self)
{
  return gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL;
}

/* The indentation takes only what room there is. */
static int
get_indent (CsNameCell *self)
{
  return MIN (cs_indentation_get_offset (self->indentation,
                                         cs_table_cell_get_entry (CS_TABLE_CELL (self)).depth),
              MAX (gtk_widget_get_width (GTK_WIDGET (self)) - 2 * TEXT_START, 0));
}

/* The left edge of a part that lies @start from the start of the cell. */
static int
get_x (CsNameCell *self, int start, int width)
{
  return is_mirrored (self) ? gtk_widget_get_width (GTK_WIDGET (self)) - start - width : start;
}

/* The theme keeps only the last hundred icons that were asked for, repeats included, and would
 * render a rare one again and again. The flags must match those of the preloading. */
static GtkIconPaintable *
get_icon (GtkWidget *widget, const char *name)
{
  GtkIconTheme *theme = gtk_icon_theme_get_for_display (gtk_widget_get_display (widget));
  GtkIconPaintable *icon =
    gtk_icon_theme_lookup_icon (theme, name, NULL, ICON_SIZE, gtk_widget_get_scale_factor (widget),
                                gtk_widget_get_direction (widget), GTK_ICON_LOOKUP_PRELOAD);

  g_object_set_data_full (G_OBJECT (theme), name, icon, g_object_unref);
  return icon;
}

void
cs_name_cell_preload_icons (GtkWidget *table)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    get_icon (table, kinds[i].icon_name);
  get_icon (table, "pan-down-symbolic");
  get_icon (table, "pan-end-symbolic");
}

static void
draw_icon (CsNameCell *self, GtkSnapshot *snapshot, const char *name, int start, GdkRGBA color)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const int y = (gtk_widget_get_height (widget) - ICON_SIZE) / 2;
  GtkIconPaintable *icon = get_icon (widget, name);

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot,
                          &GRAPHENE_POINT_INIT ((float) get_x (self, start, ICON_SIZE), (float) y));
  gtk_symbolic_paintable_snapshot_symbolic (GTK_SYMBOLIC_PAINTABLE (icon), snapshot, ICON_SIZE,
                                            ICON_SIZE, (GdkRGBA[]){ color, color, color, color },
                                            4);
  gtk_snapshot_restore (snapshot);
}

static void
add_attribute (PangoLayout *layout, gsize start, PangoAttribute *attribute)
{
  attribute->start_index = start;
  pango_attr_list_insert (pango_layout_get_attributes (layout), attribute);
}

/* Returns the width that it took at the end of the cell. */
static int
draw_badge (CsNameCell *self, GtkSnapshot *snapshot)
{
  g_autoptr (PangoLayout) layout =
    cs_table_cell_lay_out (CS_TABLE_CELL (self), self->badge, 0.8, -1);
  int width, height, x, y;

  add_attribute (layout, 0, pango_attr_weight_new (PANGO_WEIGHT_NORMAL));
  pango_layout_get_pixel_size (layout, &width, &height);
  width += 2 * BADGE_PADDING;
  x = get_x (self, gtk_widget_get_width (GTK_WIDGET (self)) - BADGE_MARGIN - width, width);
  y = (gtk_widget_get_height (GTK_WIDGET (self)) - height) / 2;

  cs_draw_rounded (snapshot, GRAPHENE_RECT_INIT (x, y, width, height), (float) height / 2,
                   cs_widget_get_text_color (GTK_WIDGET (self), 0.12F));
  cs_table_cell_draw_text (CS_TABLE_CELL (self), snapshot, layout, x + BADGE_PADDING, 0.75F);
  return width + 2 * BADGE_MARGIN;
}

/* The call site is cut off first, and then the middle of the name, since long names often differ
 * only at their ends. */
static PangoLayout *
lay_out (CsNameCell *self, int width)
{
  PangoLayout *layout = cs_table_cell_lay_out (CS_TABLE_CELL (self), self->text, 1, width);
  const PangoLayoutLine *line;
  const PangoGlyphItem *last;

  add_attribute (layout, self->name_length, pango_attr_foreground_alpha_new (G_MAXUINT16 * 7 / 10));
  if (self->name_length == 0)
    return layout;

  add_attribute (layout, self->name_length, pango_attr_weight_new (PANGO_WEIGHT_NORMAL));
  add_attribute (layout, self->name_length, pango_attr_scale_new (0.9));
  line = pango_layout_get_line_readonly (layout, 0);
  last = pango_layout_is_ellipsized (layout) ? g_slist_last (line->runs)->data : NULL;
  if (last != NULL && (gsize) last->item->offset <= self->name_length)
    {
      pango_layout_set_text (layout, self->text, (int) self->name_length);

      /* A qualified name begins with what it shares with others. */
      pango_layout_set_ellipsize (
        layout, g_strstr_len (self->text, (gssize) self->name_length, "::") != NULL
                  ? PANGO_ELLIPSIZE_START
                  : PANGO_ELLIPSIZE_MIDDLE);
    }
  return layout;
}

static void
cs_name_cell_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CsNameCell *self = CS_NAME_CELL (widget);
  CsTableCell *cell = CS_TABLE_CELL (widget);
  const CsListing *listing = cs_table_cell_get_listing (cell);
  const CsRow row = cs_table_cell_get_entry (cell).row;
  const int indent = get_indent (self);
  int width = gtk_widget_get_width (widget) - indent - TEXT_START;
  g_autoptr (PangoLayout) layout = NULL;

  if (listing == NULL)
    return;

  if (cs_listing_is_expandable (listing, row))
    draw_icon (self, snapshot,
               cs_outline_is_expanded (&listing->outline, row) ? "pan-down-symbolic"
                                                               : "pan-end-symbolic",
               indent + (EXPANDER_WIDTH - ICON_SIZE) / 2, cs_widget_get_text_color (widget, 0.7F));
  draw_icon (self, snapshot,
             cs_row_is_fold (row) ? "view-more-horizontal-symbolic"
                                  : get_icon_name (listing->outline.view, row),
             indent + EXPANDER_WIDTH,
             gtk_widget_has_css_class (widget, "hot") ? HOT_COLOR
                                                      : cs_widget_get_text_color (widget, 0.6F));
  if (self->badge != NULL)
    width -= draw_badge (self, snapshot);

  layout = lay_out (self, MAX (width, 0));
  pango_layout_set_alignment (layout, is_mirrored (self) ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
  cs_table_cell_draw_text (cell, snapshot, layout, get_x (self, indent + TEXT_START, width), 1);
}

static gboolean
cs_name_cell_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_key, GtkTooltip *tooltip)
{
  const CsRow row = cs_table_cell_get_entry (CS_TABLE_CELL (widget)).row;
  g_autofree char *text =
    cs_row_is_fold (row)
      ? g_strdup (describe_fold (cs_table_cell_get_listing (CS_TABLE_CELL (widget)), row))
      : dup_row_tooltip (cs_table_cell_get_listing (CS_TABLE_CELL (widget))->outline.view, row);

  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
cs_name_cell_measure (GtkWidget *widget,
                      GtkOrientation orientation,
                      int for_size,
                      int *minimum,
                      int *natural,
                      int *minimum_baseline,
                      int *natural_baseline)
{
  *minimum = *natural =
    orientation == GTK_ORIENTATION_HORIZONTAL
      ? 2 * TEXT_START
      : PANGO_PIXELS_CEIL (cs_table_cell_get_text_size (CS_TABLE_CELL (widget)).line_height);
}

static void
cs_name_cell_finalize (GObject *object)
{
  g_object_unref (CS_NAME_CELL (object)->indentation);
  g_free (CS_NAME_CELL (object)->text);
  g_free (CS_NAME_CELL (object)->badge);

  G_OBJECT_CLASS (cs_name_cell_parent_class)->finalize (object);
}

static void
cs_name_cell_class_init (CsNameCellClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_name_cell_finalize;
  widget_class->measure = cs_name_cell_measure;
  widget_class->snapshot = cs_name_cell_snapshot;
  widget_class->query_tooltip = cs_name_cell_query_tooltip;

  gtk_widget_class_set_css_name (widget_class, "namecell");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static void
cs_name_cell_init (CsNameCell *self)
{
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}

GtkWidget *
cs_name_cell_new (CsIndentation *indentation)
{
  CsNameCell *self = g_object_new (CS_TYPE_NAME_CELL, NULL);

  self->indentation = g_object_ref (indentation);
  cs_follow (indentation, "changed", gtk_widget_queue_draw, self);
  return GTK_WIDGET (self);
}

static void
name_row (CsNameCell *self, const CsOutline *outline, CsRow row)
{
  const CsScope scope = cs_view_get_scope (outline->view, row);
  g_autofree char *name = cs_scope_dup_short_name (&scope);
  char *module = g_strrstr (name, " [");

  /* Once flattening has removed the modules, nothing else tells their unknown files apart. */
  g_autofree char *site = scope.kind == CS_KIND_FILE && cs_view_get_depth (outline->view, row) == 1
                            ? cs_text_dup_printable (cs_path_get_base (scope.module))
                            : cs_scope_dup_call_site (&scope);

  /* hpcprof adds " [module]" to names without source, which tells less than the call site. */
  if (module != NULL && site != NULL && cs_kind_is_frame (scope.kind)
      && g_str_has_suffix (name, "]"))
    *module++ = '\0';
  else
    module = NULL;

  self->text = g_strjoin ("  ", name, site, module, NULL);
  self->name_length = strlen (name);
  self->badge = cs_view_source_dup_badge (outline->source, outline->view, row);
}

/* The keyboard focus is on the table's row, so that is what a screen reader speaks. */
static void
describe_row (CsNameCell *self, const CsListing *listing, CsEntry entry)
{
  GtkAccessible *row = GTK_ACCESSIBLE (cs_table_get_row (GTK_WIDGET (self)));

  if (row == NULL)
    return;

  gtk_accessible_update_property (
    row, GTK_ACCESSIBLE_PROPERTY_LABEL, self->text, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
    cs_row_is_fold (entry.row) ? describe_fold (listing, entry.row)
                               : get_kind_title (listing->outline.view, entry.row),
    GTK_ACCESSIBLE_PROPERTY_LEVEL, (int) entry.depth + 1, -1);
  if (cs_listing_is_expandable (listing, entry.row))
    gtk_accessible_update_state (row, GTK_ACCESSIBLE_STATE_EXPANDED,
                                 cs_outline_is_expanded (&listing->outline, entry.row), -1);
  else
    gtk_accessible_reset_state (row, GTK_ACCESSIBLE_STATE_EXPANDED);
}

void
cs_name_cell_show (CsNameCell *self, CsListing *listing, guint position)
{
  const CsEntry entry = cs_listing_get (listing, position);
  const CsFold *fold = cs_listing_get_fold (listing, entry.row);

  cs_table_cell_set_entry (CS_TABLE_CELL (self), listing, position);
  g_clear_pointer (&self->text, g_free);
  self->name_length = 0;
  g_clear_pointer (&self->badge, g_free);
  if (fold != NULL)
    self->text = cs_fold_get_chain (fold) != NULL ? cs_fold_dup_route (fold)
                                                  : cs_fold_dup_name (cs_fold_get_n_rows (fold));
  else
    name_row (self, &listing->outline, entry.row);

  cs_widget_set_class (self, "hot",
                       cs_outline_has_mark (&listing->outline, entry.row, CS_MARK_HOT));
  cs_table_cell_set_label (CS_TABLE_CELL (self), self->text, self->badge);
  describe_row (self, listing, entry);
}

gboolean
cs_name_cell_hits_expander (CsNameCell *self, double x)
{
  const int left = get_x (self, get_indent (self), EXPANDER_WIDTH);
  const CsRow row = cs_table_cell_get_entry (CS_TABLE_CELL (self)).row;

  return cs_row_is_fold (row)
         || (x >= left && x < left + EXPANDER_WIDTH
             && cs_listing_is_expandable (cs_table_cell_get_listing (CS_TABLE_CELL (self)), row));
}
