#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The folder inside a recording that holds its run.ini, and a file for each process. A recorder
 * that has a rank keeps its processes' files in a folder of its own in there. */
#define CS_SAMPLES_FOLDER "samples"

/* Where the recorder with @rank, which is negative for none, keeps its files. */
char *cs_samples_dup_folder (const char *recording, gint64 rank);

/* The paths of that recorder's files. */
GPtrArray *cs_samples_list (const char *recording, gint64 rank);

/* The ranks whose recorders have started, as an array of gint64. */
GArray *cs_samples_list_recorders (const char *recording);

/* The largest number of ranks that a launcher inside that recorder's command has reported, or 0. */
guint cs_samples_find_inner_size (const char *recording, gint64 rank);

/* Whether the recorder merely inherited its @rank: it is the only one, and has recorded a
 * launcher. */
gboolean cs_samples_are_of_whole_job (const char *recording, gint64 rank);

/* Makes that recorder's files completely visible to other nodes, if there may be any. Data written
 * through a mapping otherwise stays on this node for a while. */
gboolean cs_samples_publish (const char *recording, gint64 rank, GError **error);

G_END_DECLS
