#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* An input holds the target's files in turn, with this between them. An empty one is left out. */
#define FUZZ_SEPARATOR "\n--next file--\n"

typedef struct _FuzzTarget FuzzTarget;

struct _FuzzTarget
{
  const char *name; /* also that of its folder in inputs */
  const char *files[6];
  const char *base; /* optional: "TARGET/INPUT" gives the files that stay the same */
  gboolean (*use) (const FuzzTarget *self, const char *folder);
};

/* The last has no name. */
extern const FuzzTarget fuzz_targets[];

const FuzzTarget *fuzz_find_target (const char *name);

/* Writes the base, from the folder @inputs. */
void fuzz_prepare (const FuzzTarget *self, const char *inputs, const char *folder);

/* Aborts unless the input is read in full, or refused in a line that names its file. Returns
 * whether it was read. */
gboolean fuzz_run (const FuzzTarget *self, const char *folder, const guint8 *data, gsize size);

G_END_DECLS
