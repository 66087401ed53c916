#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define RANK_0 "1.app-000000-000-a8c00270-76-0.metric-db"
#define RANK_1 "1.app-000001-000-a8c00270-77-0.metric-db"

/* Rank 1 of write_balanced() with its second half zeroed, which leaves its total as it was. */
#define HALF_ZEROED "10 0, 10 0, 6 0, 6 6, 6 6, 0 0, 0 0, 0 0"

/* An XML database in which two ranks each spend 6 in f and 4 in g. Gives its folder. */
char *write_balanced (void);

/* The .db files of a profile of the checkout, in a new folder. */
char *copy_profile (const char *name);

void copy_file (const char *from_folder, const char *to_folder, const char *name);

/* Returns FALSE if that changed nothing. The stretch may run past the file's end. */
gboolean zero_bytes (const char *folder, const char *name, gsize offset, gsize length);

/* Replaces the @index-th double of value @old, counted from 0, in a version 4 file. */
void replace_value (const char *folder, const char *name, double old, guint index, double value);

G_END_DECLS
