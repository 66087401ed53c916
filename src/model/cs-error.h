#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

#define CS_ERROR (cs_error_quark ())

typedef enum
{
  CS_ERROR_FORMAT,      /* not a profile */
  CS_ERROR_UNSUPPORTED, /* a known format that cannot be read */
  CS_ERROR_DAMAGED,
  CS_ERROR_LIMIT,
  CS_ERROR_MISSING, /* the profile lacks the part that was asked for */
  CS_ERROR_USAGE,   /* the request is wrong, not the profile */
  CS_ERROR_CHECK,   /* a check that was asked for has failed */
} CsError;

GQuark cs_error_quark (void);

/* These set @error and return FALSE, so that a failure takes one statement. The message is made
 * printable, whatever it quotes. */
gboolean cs_fail (GError **error, CsError code, const char *format, ...) G_GNUC_PRINTF (3, 4);
gboolean cs_fail_in_file (GError **error, CsError code, const char *path, const char *format, ...)
  G_GNUC_PRINTF (4, 5);

/* Whether @error is a cancellation or a lost connection, and so says nothing about the profile. */
gboolean cs_error_is_interruption (const GError *error);

/* Sets a G_IO_ERROR for the errno @code. */
gboolean cs_fail_with_errno (GError **error, const char *path, int code);

G_END_DECLS
