#pragma once

#include "rpc/cs-proxy.h"

G_BEGIN_DECLS

/* Like cs_list_profiles(), for a local path or an ssh:// address. The results are of the same
 * kind. */
GPtrArray *cs_list_profiles_at (const char *location, CsProgress *progress, GError **error);

typedef struct
{
  char *name; /* in bytes, as on that machine */
  gboolean is_folder;
  gboolean is_profile; /* judged by names */
} CsFolderEntry;

/* A folder on another machine, without its hidden files. */
typedef struct
{
  CsProxy *machine;
  char *path;          /* without "/~/" */
  gboolean is_profile; /* or a file */
  guint n_profiles;    /* in the series that the folder stands for */
  GArray *entries;     /* of CsFolderEntry, by name */
  gboolean is_partial; /* it has too many entries to list */
} CsRemoteFolder;

CsRemoteFolder *cs_remote_folder_read (const char *location, CsProgress *progress, GError **error);
/* The address of an entry, or of "." or "..". */
char *cs_remote_folder_dup_location (const CsRemoteFolder *self, const char *name);

void cs_remote_folder_free (CsRemoteFolder *self);

/* On a server: the absolute path that the path of an address stands for. */
char *cs_served_path_resolve (const char *path);

extern const CsRemoteCall cs_folder_call;
extern const CsRemoteCall cs_profiles_call;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsRemoteFolder, cs_remote_folder_free)

G_END_DECLS
