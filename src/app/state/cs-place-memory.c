#include "config.h"

#include "app/state/cs-place-memory.h"

#include "app/state/cs-profile-settings.h"
#include "app/state/cs-stored-snapshot.h"

#define PLACES_KEY "profile-places"
#define PLACES_FORMAT "(@(ss)@a{sv})"

#define PAUSE_SECONDS 3

struct _CsPlaceMemory
{
  GObject parent_instance;

  CsHistory *history;
  CsExperiment *profile;
  GSettings *settings;
  GVariant *identity;
  CsJob *job;

  CsSnapshot *usual;
  CsSnapshot *stored; /* the one that needs no storing, so that a tab at rest spares another's */
  guint store_source;
};

typedef struct
{
  GVariant *description;
  CsExperiment *profile;
  CsSnapshot *usual;
} Request;

G_DEFINE_FINAL_TYPE (CsPlaceMemory, cs_place_memory, G_TYPE_OBJECT)

static void
set_stored (CsPlaceMemory *self, const CsSnapshot *snapshot)
{
  g_clear_pointer (&self->stored, cs_snapshot_free);
  self->stored = cs_snapshot_copy (snapshot);
}

static gboolean
differ (const CsSnapshot *a, const CsSnapshot *b)
{
  return (cs_snapshot_compare (a, b) & ~CS_SNAPSHOT_VISIBLE_AREA) != 0;
}

/* The usual opening needs no entry. */
void
cs_place_memory_store (CsPlaceMemory *self)
{
  const CsSnapshot *present = cs_history_get_present (self->history);

  g_clear_handle_id (&self->store_source, g_source_remove);
  if (!differ (present, self->stored))
    return;

  set_stored (self, present);
  cs_profile_settings_store (
    self->settings, PLACES_KEY, self->identity,
    differ (present, self->usual)
      ? g_variant_new (PLACES_FORMAT, self->identity, cs_snapshot_describe (present, self->profile))
      : NULL);
}

static gboolean
paused_cb (gpointer user_data)
{
  CsPlaceMemory *self = user_data;

  self->store_source = 0;
  cs_place_memory_store (self);
  return G_SOURCE_REMOVE;
}

static void
moved_cb (CsPlaceMemory *self)
{
  g_clear_handle_id (&self->store_source, g_source_remove);
  self->store_source = g_timeout_add_seconds (PAUSE_SECONDS, paused_cb, self);
}

static void
free_request (gpointer data)
{
  Request *request = data;

  g_variant_unref (request->description);
  g_object_unref (request->profile);
  cs_snapshot_free (request->usual);
  g_free (request);
}

static gpointer
read_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;
  CsSnapshot *snapshot = cs_snapshot_new_from_description (request->description, request->profile,
                                                           request->usual, progress);

  if (snapshot == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "The place does not fit");
  return snapshot;
}

/* The user may have gone somewhere while the trace was being read. */
static void
read_cb (gpointer owner, gpointer result, const GError *error)
{
  CsPlaceMemory *self = owner;
  g_autoptr (CsSnapshot) snapshot = result;

  cs_history_get_present (self->history);
  if (snapshot == NULL || cs_history_can_go (self->history, -1))
    return;

  set_stored (self, snapshot);
  cs_history_visit (self->history, snapshot);
}

static void
restore (CsPlaceMemory *self, GVariant *entry)
{
  Request *request = g_new (Request, 1);

  *request = (Request){ g_variant_get_child_value (entry, 1), g_object_ref (self->profile),
                        cs_snapshot_copy (self->usual) };
  if (cs_snapshot_description_has_time (request->description))
    {
      cs_job_start (self->job, request);
      return;
    }
  read_cb (self, read_worker (request, NULL, NULL), NULL);
  free_request (request);
}

static void
cs_place_memory_finalize (GObject *object)
{
  CsPlaceMemory *self = CS_PLACE_MEMORY (object);

  cs_place_memory_store (self);
  g_object_unref (self->job);
  g_object_unref (self->history);
  g_object_unref (self->profile);
  g_object_unref (self->settings);
  g_variant_unref (self->identity);
  cs_snapshot_free (self->usual);
  cs_snapshot_free (self->stored);

  G_OBJECT_CLASS (cs_place_memory_parent_class)->finalize (object);
}

static void
cs_place_memory_class_init (CsPlaceMemoryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_place_memory_finalize;
}

static void
cs_place_memory_init (CsPlaceMemory *self)
{
  static const CsJobFuncs funcs = { read_worker, read_cb, free_request,
                                    (GDestroyNotify) cs_snapshot_free };

  self->settings = g_settings_new (APPLICATION_ID);
  self->job = cs_job_new (&funcs, self);
}

CsPlaceMemory *
cs_place_memory_new (CsHistory *history, CsExperiment *profile, GFile *file)
{
  CsPlaceMemory *self = g_object_new (CS_TYPE_PLACE_MEMORY, NULL);
  g_autoptr (GVariant) entry = NULL;

  self->history = g_object_ref (history);
  self->profile = g_object_ref (profile);
  self->identity = cs_profile_settings_dup_identity (profile, file);
  self->usual = cs_snapshot_copy (cs_history_get_present (history));
  set_stored (self, self->usual);

  entry = cs_profile_settings_dup_entry (self->settings, PLACES_KEY, self->identity);
  if (entry != NULL)
    restore (self, entry);
  cs_follow (history, "changed", moved_cb, self);
  return self;
}

gboolean
cs_place_memory_is_busy (const CsPlaceMemory *self)
{
  return cs_job_is_busy (self->job);
}
