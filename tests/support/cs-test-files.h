#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* An empty folder that lasts until the test ends. Its name has a space and an accent. */
char *cs_test_new_folder (void);

/* A profile of the checkout: "heat-16x4", "heat-stats" or "heat-16x4-faults". */
char *cs_test_find_profile (const char *name);

/* These overwrite in place, so that a reader with the file open sees the change. Missing folders
 * are made. */
void cs_test_write (const char *folder, const char *name, const char *text);
void cs_test_write_data (const char *folder, const char *name, gconstpointer data, gsize size);

GBytes *cs_test_read (const char *folder, const char *name);
void cs_test_remove (const char *folder, const char *name);

/* Puts a named pipe without a writer in the file's place. Opening it the usual way blocks. */
void cs_test_make_pipe (const char *folder, const char *name);

/* A little-endian number of @width bytes. */
guint64 cs_test_peek (const char *folder, const char *name, gsize offset, guint width);
void cs_test_poke (const char *folder, const char *name, gsize offset, guint width, guint64 value);

/* The name, size and time of change of all that is in @folder, to notice any write. */
char *cs_test_describe_folder (const char *folder);

G_END_DECLS
