#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Drops all metrics of a thread, and with them its trace. */
#define CS_ALL_METRICS G_MAXUINT32

/* What happens to a thread that was read. */
typedef struct
{
  guint32 profile;           /* from 1, or 0 if it is left out */
  guint32 dropped_metrics;   /* a bit for each of the first 32 */
  gboolean is_under_program; /* its costs go below a frame for its program */
} CsThreadOutcome;

/* One part of a thread's identity, such as its rank. */
typedef struct
{
  guint32 profile;
  guint8 kind; /* among the plan's id names */
  gboolean is_physical;
  guint32 logical;
  guint64 physical;
} CsProfileId;

/* The leader's decisions, once all threads are read. */
typedef struct
{
  char *title;
  char *description; /* in Markdown */
  char *identities;  /* the text of CS_IDENTITIES_FILE, which only our own recordings have */
  GPtrArray *id_names;
  GArray *ids;      /* of CsProfileId, by profile */
  GArray *outcomes; /* of CsThreadOutcome, in the order of the files and of their threads */
  guint n_profiles;
} CsDatabasePlan;

CsDatabasePlan *cs_database_plan_new (void);
void cs_database_plan_free (CsDatabasePlan *self);

/* Adds an @id of the kind @name to the last profile, unless there are too many kinds. */
void cs_database_plan_add_id (CsDatabasePlan *self, const char *name, CsProfileId id);

/* Makes the database give this warning of damage whenever it is opened. */
void cs_database_plan_note_damage (CsDatabasePlan *self, const char *warning);

/* Adds a line of plain text to a description. */
void cs_description_add_line (GString *text, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Adds the first few of an array of @warnings. */
void cs_description_add_warnings (GString *text, const GPtrArray *warnings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsDatabasePlan, cs_database_plan_free)

G_END_DECLS
