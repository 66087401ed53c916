#include "app/state/cs-row-list.h"

#include "analysis/cs-default-metrics.h"
#include "analysis/cs-hot-path.h"
#include "analysis/spread/cs-view-spread.h"

/* Rows and contexts that take about a millisecond. A listing within that is made at once, so that
 * the next key press finds it. */
#define QUICK_BUDGET 4000

typedef struct
{
  CsView *view; /* the latest of its kind, whose rows they are */
  GArray *marks;
} Marks;

struct _CsRowList
{
  GObject parent_instance;

  CsViewLoader *loader;
  CsCursor *cursor;
  Marks by_kind[CS_N_VIEW_KINDS];

  CsOutline outline; /* as last requested; the cursor and the marks own all but @found */
  CsJob *job;
  CsListing *listing;
  gboolean is_lagging;
};

typedef struct
{
  CsOutline outline;
  GArray *unready; /* the rows to work out figures of spread for first, or NULL */
} Request;

G_DEFINE_FINAL_TYPE (CsRowList, cs_row_list, G_TYPE_OBJECT)

static void
free_request (gpointer data)
{
  Request *request = data;

  cs_outline_clear (&request->outline);
  g_clear_pointer (&request->unready, g_array_unref);
  g_free (request);
}

static gpointer
list_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;

  if (request->unready != NULL
      && !cs_view_prepare_rows (request->outline.view, request->unready, progress, error))
    return NULL;
  return cs_listing_new (&request->outline, NULL, CS_NO_ROW, G_MAXINT64);
}

/* Takes @unready. */
static void
start_listing (CsRowList *self, GArray *unready)
{
  Request *request = g_new (Request, 1);

  *request = (Request){ cs_outline_copy (&self->outline), unready };
  cs_job_start (self->job, request);
}

static void
set_lagging (CsRowList *self, gboolean is_lagging)
{
  if (self->is_lagging == is_lagging)
    return;
  self->is_lagging = is_lagging;
  g_object_notify (G_OBJECT (self), "lagging");
}

/* Takes @listing. Figures of spread that it lacks follow in another. */
static void
show_listing (CsRowList *self, CsListing *listing)
{
  g_autoptr (CsListing) before G_GNUC_UNUSED = self->listing;
  g_autoptr (GArray) unready = g_array_new (FALSE, FALSE, sizeof (CsRow));

  for (guint i = 0; i < listing->entries->len; i++)
    {
      const CsRow row = cs_listing_get (listing, i).row;

      if (!cs_row_is_fold (row) && !cs_view_is_row_ready (listing->outline.view, row))
        g_array_append_val (unready, row);
    }
  if (unready->len > 0)
    start_listing (self, g_steal_pointer (&unready));
  else
    cs_job_cancel (self->job);

  self->listing = listing;
  set_lagging (self, FALSE);
  g_object_notify (G_OBJECT (self), "listing");
}

static void
listed_cb (gpointer owner, gpointer listing, const GError *error)
{
  if (listing != NULL)
    show_listing (owner, listing);
  else
    cs_view_loader_report_failure (CS_ROW_LIST (owner)->loader, error->message);
}

/* @base and @toggled are as for cs_listing_new(). */
static void
relist (CsRowList *self, const CsListing *base, CsRow toggled)
{
  CsListing *listing;

  self->outline.kept = cs_cursor_get_row (self->cursor);

  /* While the job works, the listing is out of date, or not yet sorted by its figures. */
  listing =
    cs_listing_new (&self->outline, cs_job_is_busy (self->job) || self->is_lagging ? NULL : base,
                    self->is_lagging ? CS_NO_ROW : toggled, QUICK_BUDGET);
  if (listing != NULL)
    {
      show_listing (self, listing);
      return;
    }
  start_listing (self, NULL);
  set_lagging (self, TRUE);
}

/* Returns whether that changed anything. */
static gboolean
set_mark (CsRowList *self, CsRow row, CsMark mark, gboolean is_set)
{
  GArray *marks = self->outline.marks;
  guint8 before;

  if (row >= marks->len)
    g_array_set_size (marks, row + 1);
  before = g_array_index (marks, guint8, row);
  g_array_index (marks, guint8, row) = is_set ? before | mark : before & ~mark;
  return g_array_index (marks, guint8, row) != before;
}

static void
clear_all (CsRowList *self, CsMark mark)
{
  for (CsRow row = 0; row < self->outline.marks->len; row++)
    g_array_index (self->outline.marks, guint8, row) &= ~mark;
}

/* Expands @row and its ancestors up to the top, and gives the outermost that was collapsed. */
static CsRow
expand (CsRowList *self, CsRow row)
{
  const CsRow above_top = cs_view_get_parent (self->outline.view, self->outline.top);
  CsRow outermost = CS_NO_ROW;

  for (; row != CS_NO_ROW && row != above_top; row = cs_view_get_parent (self->outline.view, row))
    if (set_mark (self, row, CS_MARK_EXPANDED, TRUE)
          + set_mark (self, row, CS_MARK_COLLAPSED, FALSE)
        > 0)
      outermost = row;
  return outermost;
}

/* NULL if the profile has no metric. */
static CsMetric *
choose_hot_metric (const CsRowList *self, CsViewKind kind)
{
  CsMetric *leading = cs_view_source_describe_kind (self->outline.source, kind).leading;
  CsMetric *metric = cs_cursor_get_metric (self->cursor);

  if (metric == NULL)
    return NULL;
  if (leading != NULL && !cs_metric_get_info (metric)->is_additive)
    metric = leading;
  return cs_find_hot_path_metric (cs_view_get_experiment (self->outline.view), metric, kind);
}

static void
preparing_cb (CsRowList *self, const CsQuery *query)
{
  if (query->kind == CS_VIEW_TOP_DOWN)
    cs_view_loader_request_hot_path (self->loader, choose_hot_metric (self, query->kind));
}

/* NULL if the profile has no metric. */
static GArray *
find_hot_path (const CsRowList *self, CsRow start)
{
  const CsView *view = self->outline.view;
  const CsMetric *metric = choose_hot_metric (self, cs_view_get_kind (view));
  GArray *ready = cs_view_loader_get_hot_path (self->loader, view, metric);

  if (ready != NULL && start == CS_ROOT_ROW)
    return g_array_ref (ready);
  return metric != NULL ? cs_view_find_hot_path (view, start, metric, CS_HOT_PATH_THRESHOLD) : NULL;
}

static CsRow
get_last_row (const GArray *path)
{
  return g_array_index (path, CsRow, path->len - 1);
}

/* Gives what expand() does. */
static CsRow
mark_hot_path (CsRowList *self, const GArray *path)
{
  clear_all (self, CS_MARK_HOT);
  for (guint i = 0; i < path->len; i++)
    set_mark (self, g_array_index (path, CsRow, i), CS_MARK_HOT, TRUE);
  return expand (self, get_last_row (path));
}

/* A path holds for one time, choice of threads and set of filters. Only top-down opens on one. */
static void
renew_hot_path (CsRowList *self)
{
  g_autoptr (GArray) path = cs_view_get_kind (self->outline.view) == CS_VIEW_TOP_DOWN
                              ? find_hot_path (self, self->outline.top)
                              : NULL;

  for (CsRow row = 0; row < self->outline.marks->len; row++)
    if (row != self->outline.top && cs_outline_has_mark (&self->outline, row, CS_MARK_HOT))
      set_mark (self, row, CS_MARK_EXPANDED, FALSE);
  clear_all (self, CS_MARK_HOT);
  if (path != NULL)
    mark_hot_path (self, path);
}

/* Each kind of view keeps its marks while its rows stay. */
static void
take_outline (CsRowList *self)
{
  CsView *view = cs_cursor_get_view (self->cursor);
  Marks *own = &self->by_kind[cs_view_get_kind (view)];
  const gboolean has_same_rows = own->view != NULL && cs_view_has_same_rows (own->view, view);
  const gboolean is_path_stale = own->view != NULL && !cs_view_has_same_narrowing (own->view, view);
  const gboolean has_same_top = has_same_rows && own->marks == self->outline.marks
                                && cs_cursor_get_zoom (self->cursor) == self->outline.top;

  /* The views of a source that is gone would keep all its memory. */
  if (self->outline.source != cs_cursor_get_source (self->cursor))
    for (CsViewKind kind = 0; kind < CS_N_VIEW_KINDS; kind++)
      g_clear_object (&self->by_kind[kind].view);
  if (!has_same_rows)
    g_array_set_size (own->marks, 0);
  g_set_object (&own->view, view);

  if (!has_same_top)
    g_clear_pointer (&self->outline.found, g_array_unref);
  self->outline.source = cs_cursor_get_source (self->cursor);
  self->outline.view = view;
  self->outline.order = *cs_cursor_get_order (self->cursor);
  self->outline.top = cs_cursor_get_zoom (self->cursor);
  self->outline.marks = own->marks;
  if (is_path_stale)
    renew_hot_path (self);
  if (!has_same_top)
    expand (self, self->outline.top);
}

static void
follow_cursor (CsRowList *self)
{
  const CsOrder *order = cs_cursor_get_order (self->cursor);
  const CsRow row = cs_cursor_get_row (self->cursor);
  const gboolean is_same = cs_cursor_get_view (self->cursor) == self->outline.view
                           && cs_cursor_get_zoom (self->cursor) == self->outline.top
                           && order->metric == self->outline.order.metric
                           && order->is_ascending == self->outline.order.is_ascending;

  /* Among matches, the row selected before may have been listed only for that. */
  if (is_same
      && (self->is_lagging || self->outline.found != NULL
            ? row == self->outline.kept
            : cs_listing_find (self->listing, row) != CS_NO_POSITION))
    return;

  if (!is_same)
    take_outline (self);
  expand (self, cs_view_get_parent (self->outline.view, row));
  relist (self, NULL, CS_NO_ROW);
}

/* A function's hot path ends at its outermost caller, but a jump is about the function. */
static void
jumped_cb (CsRowList *self, const CsJump *jump)
{
  const CsRow row = cs_cursor_get_row (self->cursor);

  if (jump->follows_hot_path)
    cs_row_list_follow_hot_path (self);
  else
    relist (self, self->listing, expand (self, row));

  if (!jump->follows_hot_path || jump->kind == CS_VIEW_BOTTOM_UP)
    cs_cursor_reveal (self->cursor, row);
}

static void
cs_row_list_finalize (GObject *object)
{
  CsRowList *self = CS_ROW_LIST (object);

  g_clear_object (&self->job);
  g_clear_object (&self->loader);
  g_clear_object (&self->cursor);
  g_clear_pointer (&self->listing, cs_listing_unref);
  g_clear_pointer (&self->outline.found, g_array_unref);
  for (CsViewKind kind = 0; kind < CS_N_VIEW_KINDS; kind++)
    {
      g_clear_object (&self->by_kind[kind].view);
      g_array_unref (self->by_kind[kind].marks);
    }

  G_OBJECT_CLASS (cs_row_list_parent_class)->finalize (object);
}

static void
cs_row_list_class_init (CsRowListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_row_list_finalize;

  cs_class_add_field (klass, "listing", G_TYPE_POINTER, offsetof (CsRowList, listing));
  cs_class_add_field (klass, "lagging", G_TYPE_BOOLEAN, offsetof (CsRowList, is_lagging));
}

static void
cs_row_list_init (CsRowList *self)
{
  static const CsJobFuncs funcs = { list_worker, listed_cb, free_request,
                                    (GDestroyNotify) cs_listing_unref };

  self->job = cs_job_new (&funcs, self);
  self->outline.folds_small_rows = self->outline.folds_chains = TRUE;
  for (CsViewKind kind = 0; kind < CS_N_VIEW_KINDS; kind++)
    self->by_kind[kind].marks = g_array_new (FALSE, TRUE, 1);
}

CsRowList *
cs_row_list_new (CsViewLoader *loader, CsCursor *cursor)
{
  CsRowList *self = g_object_new (CS_TYPE_ROW_LIST, NULL);

  self->loader = g_object_ref (loader);
  self->cursor = g_object_ref (cursor);
  take_outline (self);
  mark_hot_path (self, cs_view_source_get_opening (self->outline.source)->hot_path);
  relist (self, NULL, CS_NO_ROW);

  cs_follow (loader, "preparing", preparing_cb, self);
  cs_follow (cursor, "notify", follow_cursor, self);
  cs_follow (cursor, "jumped", jumped_cb, self);
  return self;
}

CsListing *
cs_row_list_get_listing (const CsRowList *self)
{
  return self->listing;
}

gboolean
cs_row_list_is_lagging (const CsRowList *self)
{
  return self->is_lagging;
}

static void
open_fold (CsRowList *self, CsRow parent)
{
  const CsFold *fold = cs_listing_get_fold (self->listing, parent | CS_FOLD_BIT);
  const CsChain *chain = fold != NULL ? cs_fold_get_chain (fold) : NULL;

  if (chain == NULL)
    {
      set_mark (self, parent, CS_MARK_UNFOLDED, TRUE);
      return;
    }

  expand (self, chain->last);
  for (CsRow row = chain->end; row != parent;)
    {
      row = cs_view_get_parent (self->outline.view, row);
      set_mark (self, row, CS_MARK_UNCHAINED, TRUE);
    }
}

void
cs_row_list_toggle (CsRowList *self, CsRow row)
{
  if (cs_row_is_fold (row))
    open_fold (self, row & ~CS_FOLD_BIT);
  else if (!cs_outline_is_expanded (&self->outline, row))
    {
      set_mark (self, row, CS_MARK_COLLAPSED, FALSE);
      set_mark (self, row, CS_MARK_EXPANDED, TRUE);
    }
  else
    {
      if (cs_view_find_common_ancestor (self->outline.view, row, cs_cursor_get_row (self->cursor))
          == row)
        cs_cursor_select (self->cursor, row);
      set_mark (self, row, CS_MARK_EXPANDED | CS_MARK_UNFOLDED | CS_MARK_UNCHAINED, FALSE);
      set_mark (self, row, CS_MARK_COLLAPSED, TRUE);
    }
  relist (self, self->listing, row & ~CS_FOLD_BIT);
}

void
cs_row_list_expand_all (CsRowList *self)
{
  clear_all (self, CS_MARK_COLLAPSED);
  set_mark (self, CS_ROOT_ROW, CS_MARK_ALL_EXPANDED, TRUE);
  relist (self, NULL, CS_NO_ROW);
}

void
cs_row_list_collapse_all (CsRowList *self)
{
  const CsRow top = self->outline.top;
  CsRow row = cs_cursor_get_row (self->cursor);

  while (row != top && cs_view_get_parent (self->outline.view, row) != top)
    row = cs_view_get_parent (self->outline.view, row);
  cs_cursor_select (self->cursor, row);

  clear_all (self, (CsMark) ~CS_MARK_HOT);
  for (row = 0; self->outline.found != NULL && row < self->outline.found->len; row++)
    set_mark (self, row, CS_MARK_COLLAPSED, TRUE);
  expand (self, top);
  relist (self, NULL, CS_NO_ROW);
}

void
cs_row_list_follow_hot_path (CsRowList *self)
{
  g_autoptr (GArray) path = find_hot_path (self, cs_cursor_get_row (self->cursor));

  if (path == NULL)
    return;

  relist (self, self->listing, mark_hot_path (self, path));
  cs_cursor_reveal (self->cursor, get_last_row (path));
}

void
cs_row_list_set_folding (CsRowList *self, gboolean folds_small_rows, gboolean folds_chains)
{
  if (folds_small_rows == self->outline.folds_small_rows
      && folds_chains == self->outline.folds_chains)
    return;

  self->outline.folds_small_rows = folds_small_rows;
  self->outline.folds_chains = folds_chains;
  clear_all (self, CS_MARK_UNFOLDED | CS_MARK_UNCHAINED);
  expand (self, cs_view_get_parent (self->outline.view, cs_cursor_get_row (self->cursor)));
  relist (self, NULL, CS_NO_ROW);
}

void
cs_row_list_set_matches (CsRowList *self, const CsMatches *matches)
{
  GArray *found = matches != NULL ? matches->found : NULL;

  if (found == self->outline.found)
    return;

  g_clear_pointer (&self->outline.found, g_array_unref);
  self->outline.found = found != NULL ? g_array_ref (found) : NULL;
  if (found != NULL)
    clear_all (self, CS_MARK_COLLAPSED);
  expand (self, cs_view_get_parent (self->outline.view, cs_cursor_get_row (self->cursor)));
  relist (self, NULL, CS_NO_ROW);
}
