#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A location on another machine: ssh://[USER@]HOST[:PORT]/PATH. */
typedef struct
{
  char *destination; /* [USER@]HOST, as ssh takes it */
  guint port;        /* 0 lets ssh choose */
  char *path;        /* absolute; one that begins with "/~/" is below the home folder */
} CsAddress;

/* Whether @location is meant as an address, and not as a local path. sftp:// counts too. */
gboolean cs_is_address (const char *location);

/* %XX in the path stands for a byte, and any other % for itself. A mistake is a CS_ERROR_USAGE. */
CsAddress *cs_address_parse (const char *location, GError **error);
void cs_address_free (CsAddress *self);

/* Completes what people type to an address. That may be an address, or HOST or HOST:PATH as for
 * scp. */
char *cs_address_complete (const char *text);

/* "ssh://user@host:port", which identifies a connection. */
char *cs_address_dup_origin (const CsAddress *self);

/* The address of @path on the same machine, escaped so that it parses back to @path. */
char *cs_address_dup_uri (const CsAddress *self, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsAddress, cs_address_free)

G_END_DECLS
