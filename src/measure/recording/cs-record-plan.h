#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* What to record. Both paths are absolute, and @folder does not exist yet. */
typedef struct
{
  GStrv variables; /* each NAME=VALUE */
  GStrv command;
  char *directory;
  GStrv events;
  gboolean has_trace;
  char *folder;
} CsRecordPlan;

void cs_record_plan_clear (CsRecordPlan *self);

/* The setters take what the user has typed, and must be called in this order. */

/* Quotes, and variables before the command, work as in a shell. Any other shell syntax is an
 * error. */
gboolean cs_record_plan_set_command (CsRecordPlan *self, const char *line, GError **error);

/* An empty or relative @text is relative to the current folder. */
gboolean cs_record_plan_set_directory (CsRecordPlan *self, const char *text, GError **error);

/* Spaces or commas separate the events. Those without a period get the @frequency. */
gboolean
cs_record_plan_set_events (CsRecordPlan *self, const char *text, int frequency, GError **error);

/* An empty or relative @parent is relative to the working directory. An empty @name chooses an
 * unused one. */
gboolean cs_record_plan_set_folder (CsRecordPlan *self,
                                    const char *parent,
                                    const char *name,
                                    GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsRecordPlan, cs_record_plan_clear)

G_END_DECLS
