#pragma once

#include "formats/cs-file.h"

G_BEGIN_DECLS

#define CS_CUBE_ANCHOR "anchor.xml"

/* A file inside a .cubex file. */
typedef struct
{
  CsFile *file;
  guint64 offset;
  guint64 size;
} CsCubeMember;

/* Whether @bytes begin a tar archive whose first member has one of Cube's names. */
gboolean cs_cube_is_container (const char *bytes, gsize size);

/* Each CsCubeMember by its name. This does not use libarchive, which refuses the wrong checksums in
 * Score-P's tar headers, and rows must be read in place. */
GHashTable *cs_cube_list_members (const char *path, GError **error);

/* The same for a folder into which they have been unpacked. */
GHashTable *cs_cube_list_loose_members (const char *folder, GError **error);

/* Reads @size bytes from @offset in the member. */
gboolean cs_cube_member_read (const CsCubeMember *self,
                              guint64 offset,
                              void *buffer,
                              gsize size,
                              GError **error);

G_END_DECLS
