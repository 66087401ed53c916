#include "app/state/cs-history.h"

#define MOST_STEPS 200

/* What a run of keys or a gradual move may change. */
#define RUN_PARTS (CS_SNAPSHOT_SELECTION | CS_SNAPSHOT_NARROWING | CS_SNAPSHOT_VISIBLE_AREA)

typedef enum
{
  ARRIVED,
  RETURNING,
  VISITING,
} Travel;

struct _CsHistory
{
  GObject parent_instance;

  CsViewLoader *loader;
  CsCursor *cursor;
  const char *page;
  GVariant *visible_area;

  GPtrArray *steps; /* of CsSnapshot; never empty */
  guint position;
  Travel travel; /* to the step at that position */
  guint commit_source;

  CsMoveKind move_kind;
  gboolean has_moved;             /* with this kind of move, so that the last step is its own */
  gboolean visible_area_has_step; /* the last step changed the visible area */
  gboolean is_gradual;
};

G_DEFINE_FINAL_TYPE (CsHistory, cs_history, G_TYPE_OBJECT)

static CsSnapshot *
get_step (const CsHistory *self)
{
  return self->steps->pdata[self->position];
}

static gboolean
is_loading (const CsHistory *self)
{
  return cs_job_is_busy (cs_view_loader_get_job (self->loader));
}

static CsSnapshot *
dup_present (const CsHistory *self)
{
  CsSnapshot *place = g_new0 (CsSnapshot, 1);

  place->page = self->page;
  place->visible_area = self->visible_area != NULL ? g_variant_ref (self->visible_area) : NULL;
  cs_view_loader_fill_snapshot (self->loader, place);
  cs_cursor_fill_snapshot (self->cursor, place);
  return place;
}

/* Takes @place, which ends the history at @position. */
static void
end_with (CsHistory *self, guint position, CsSnapshot *place)
{
  g_ptr_array_set_size (self->steps, (int) position);
  g_ptr_array_add (self->steps, place);
  if (self->steps->len > MOST_STEPS)
    g_ptr_array_remove_index (self->steps, 0);
  self->position = self->steps->len - 1;
}

/* Takes @place. */
static void
amend_step (CsHistory *self, CsSnapshot *place)
{
  cs_snapshot_free (get_step (self));
  self->steps->pdata[self->position] = place;
}

static void
end_run (CsHistory *self)
{
  self->move_kind = CS_MOVE_JUMP;
  self->has_moved = self->visible_area_has_step = self->is_gradual = FALSE;
}

static gboolean
continues_step (const CsHistory *self, CsSnapshotParts changes)
{
  if (self->has_moved && self->move_kind == CS_MOVE_CONTINUED)
    return TRUE;
  if (self->visible_area_has_step && self->is_gradual && changes == CS_SNAPSHOT_VISIBLE_AREA)
    return TRUE;
  return self->has_moved && self->move_kind != CS_MOVE_JUMP && (changes & ~RUN_PARTS) == 0;
}

/* Takes @place. */
static void
record_move (CsHistory *self, CsSnapshot *place, CsSnapshotParts changes)
{
  const guint position = self->position + !continues_step (self, changes);
  const gboolean is_round_trip =
    position > 0 && cs_snapshot_compare (self->steps->pdata[position - 1], place) == 0;

  end_with (self, position - is_round_trip, place);
  self->has_moved = !is_round_trip;
  self->visible_area_has_step = !is_round_trip && (changes & CS_SNAPSHOT_VISIBLE_AREA) != 0;
  if ((changes & CS_SNAPSHOT_PAGE) != 0)
    self->move_kind = CS_MOVE_JUMP;
}

static void watch_cb (CsHistory *self);

static void
travel (CsHistory *self, Travel how)
{
  g_autoptr (CsSnapshot) place = cs_snapshot_copy (get_step (self));

  end_run (self);
  self->page = place->page;
  if (place->visible_area != NULL)
    {
      g_clear_pointer (&self->visible_area, g_variant_unref);
      self->visible_area = g_variant_ref (place->visible_area);
    }

  self->travel = how;
  cs_cursor_go_to (self->cursor, place);
  watch_cb (self);
  g_signal_emit_by_name (self, "returned", place);
  g_signal_emit_by_name (self, "changed");
}

/* Going back could not undo the change of order that comes of hiding its column. */
static gboolean
is_move (const CsHistory *self, CsSnapshotParts changes)
{
  const char *sorted = get_step (self)->sorted;

  return changes == CS_SNAPSHOT_ORDER
           ? sorted == NULL || cs_cursor_find_sortable (self->cursor, sorted) != NULL
           : changes != 0;
}

static void
commit_step (CsHistory *self)
{
  const Travel how = self->travel;
  g_autoptr (CsSnapshot) place = NULL;
  CsSnapshotParts changes;

  g_clear_handle_id (&self->commit_source, g_source_remove);
  if (is_loading (self))
    return;

  place = dup_present (self);
  changes = cs_snapshot_compare (get_step (self), place);
  self->travel = ARRIVED;
  if (how == VISITING && (changes & ~(CS_SNAPSHOT_ORDER | CS_SNAPSHOT_PAGE)) != 0)
    {
      g_ptr_array_set_size (self->steps, (int) self->position--);
      travel (self, RETURNING);
      return;
    }

  if (how == ARRIVED && is_move (self, changes))
    record_move (self, g_steal_pointer (&place), changes);
  else
    amend_step (self, g_steal_pointer (&place));
  self->is_gradual = FALSE;
  if (changes != 0)
    g_signal_emit_by_name (self, "changed");
}

static gboolean
commit_step_cb (gpointer user_data)
{
  CsHistory *self = user_data;

  self->commit_source = 0;
  commit_step (self);
  return G_SOURCE_REMOVE;
}

/* Ahead of the next input, which is another move. */
static void
watch_cb (CsHistory *self)
{
  if (self->commit_source == 0)
    self->commit_source = g_idle_add_full (G_PRIORITY_HIGH, commit_step_cb, self, NULL);
}

/* The user need not wait for a step to load before asking for something else. */
static void
query_changed_cb (CsHistory *self)
{
  if (is_loading (self)
      && cs_snapshot_compare_query (get_step (self), cs_view_loader_get_query (self->loader)) != 0)
    {
      self->travel = ARRIVED;
      g_signal_emit_by_name (self, "changed");
    }
  watch_cb (self);
}

static void
restart (CsHistory *self)
{
  end_run (self);
  self->travel = ARRIVED;
  end_with (self, 0, dup_present (self));
  g_signal_emit_by_name (self, "changed");
}

static void
cs_history_finalize (GObject *object)
{
  CsHistory *self = CS_HISTORY (object);

  g_clear_handle_id (&self->commit_source, g_source_remove);
  g_clear_object (&self->loader);
  g_clear_object (&self->cursor);
  g_clear_pointer (&self->visible_area, g_variant_unref);
  g_ptr_array_unref (self->steps);

  G_OBJECT_CLASS (cs_history_parent_class)->finalize (object);
}

static void
cs_history_class_init (CsHistoryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_history_finalize;

  cs_class_add_signal (klass, "changed", G_TYPE_NONE);
  cs_class_add_signal (klass, "returned", G_TYPE_POINTER);
}

static void
cs_history_init (CsHistory *self)
{
  self->page = g_intern_static_string ("profile");
  self->steps = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_snapshot_free);
}

CsHistory *
cs_history_new (CsViewLoader *loader, CsCursor *cursor)
{
  CsHistory *self = g_object_new (CS_TYPE_HISTORY, NULL);

  self->loader = g_object_ref (loader);
  self->cursor = g_object_ref (cursor);
  restart (self);

  cs_follow (loader, "notify::query", query_changed_cb, self);
  cs_follow (loader, "notify::source", restart, self);
  cs_follow (cursor, "notify", watch_cb, self);
  return self;
}

void
cs_history_expect (CsHistory *self, CsMoveKind move_kind)
{
  if (self->commit_source != 0)
    commit_step (self);
  if (move_kind == CS_MOVE_JUMP || (move_kind != self->move_kind && move_kind != CS_MOVE_CONTINUED))
    self->has_moved = FALSE;
  self->move_kind = move_kind;
}

void
cs_history_set_page (CsHistory *self, const char *page)
{
  self->page = g_intern_string (page);
  watch_cb (self);
}

void
cs_history_set_visible_area (CsHistory *self, GVariant *visible_area, gboolean is_gradual)
{
  g_autoptr (GVariant) before = self->visible_area;

  self->visible_area = g_variant_ref_sink (visible_area);
  self->is_gradual = is_gradual;
  for (guint i = 0; before == NULL && i < self->steps->len; i++)
    ((CsSnapshot *) self->steps->pdata[i])->visible_area = g_variant_ref (visible_area);
  watch_cb (self);
}

/* A move that is still loading has no step yet. */
static gboolean
is_leaving (const CsHistory *self)
{
  return self->travel == ARRIVED && is_loading (self)
         && cs_snapshot_compare_query (get_step (self), cs_view_loader_get_query (self->loader))
              != 0;
}

gboolean
cs_history_can_go (const CsHistory *self, int direction)
{
  if (cs_view_loader_get_requested_source (self->loader)
      != cs_view_loader_get_source (self->loader))
    return FALSE;
  return direction < 0 ? self->position > 0 || is_leaving (self)
                       : self->position + 1 < self->steps->len;
}

void
cs_history_go (CsHistory *self, int direction)
{
  commit_step (self);
  if (!cs_history_can_go (self, direction))
    return;

  if (direction > 0 || !is_leaving (self))
    self->position += direction;
  travel (self, RETURNING);
}

void
cs_history_visit (CsHistory *self, const CsSnapshot *place)
{
  commit_step (self);
  end_with (self, self->position + 1, cs_snapshot_copy (place));
  travel (self, VISITING);
}

const CsSnapshot *
cs_history_get_present (CsHistory *self)
{
  if (self->commit_source != 0)
    commit_step (self);
  return get_step (self);
}
