#include "rpc/cs-address.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/cs-error.h"

/* ssh hands both names to a shell in ProxyCommand and the like, so they have none of its syntax. */
#define USER_PATTERN "[[:alnum:]_][[:alnum:]_.@+-]*"
#define HOST_PATTERN "[[:alnum:]_][[:alnum:]_.+-]*"
#define AUTHORITY_PATTERN                                                                          \
  "^(" USER_PATTERN "@)?(?|(" HOST_PATTERN ")|\\[([[:xdigit:]:.]+)\\])(?::(\\d+))?\\z"

gboolean
cs_is_address (const char *location)
{
  return g_str_has_prefix (location, "ssh://") || g_str_has_prefix (location, "sftp://");
}

/* GLib would refuse the whole text for one "%" that is no escape. */
static char *
unescape (const char *text)
{
  GString *bytes = g_string_new (NULL);

  for (; *text != '\0'; text++)
    {
      const gboolean is_escape = *text == '%' && g_ascii_isxdigit (text[1])
                                 && g_ascii_isxdigit (text[2]) && !g_str_has_prefix (text, "%00");

      g_string_append_c (bytes, is_escape ? (char) (g_ascii_xdigit_value (text[1]) * 16
                                                    + g_ascii_xdigit_value (text[2]))
                                          : *text);
      text += is_escape ? 2 : 0;
    }
  return g_string_free (bytes, FALSE);
}

static gboolean
parse_authority (CsAddress *self, const char *authority)
{
  g_autoptr (GRegex) regex = g_regex_new (AUTHORITY_PATTERN, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_auto (GStrv) parts = NULL;
  guint64 port = 0;

  if (!g_str_is_ascii (authority) || !g_regex_match (regex, authority, 0, &match))
    return FALSE;

  parts = g_match_info_fetch_all (match);
  if (parts[3] != NULL && !g_ascii_string_to_unsigned (parts[3], 10, 1, G_MAXUINT16, &port, NULL))
    return FALSE;

  self->destination = g_strconcat (parts[1], parts[2], NULL);
  self->port = port;
  return TRUE;
}

CsAddress *
cs_address_parse (const char *location, GError **error)
{
  const char *start = cs_is_address (location) ? strchr (location, '/') + 2 : "";
  const char *path = start + strcspn (start, "/");
  g_autofree char *escaped = g_strndup (start, path - start);
  g_autofree char *authority = unescape (escaped);
  g_autoptr (CsAddress) self = g_new0 (CsAddress, 1);

  if (!parse_authority (self, authority))
    {
      cs_fail_in_file (error, CS_ERROR_USAGE, location,
                       _ ("a profile on another machine is written ssh://[USER@]HOST[:PORT]/PATH"));
      return NULL;
    }

  self->path = unescape (*path != '\0' ? path : "/~/");
  return g_steal_pointer (&self);
}

void
cs_address_free (CsAddress *self)
{
  g_free (self->destination);
  g_free (self->path);
  g_free (self);
}

char *
cs_address_complete (const char *text)
{
  g_auto (GStrv) parts = g_strsplit (text, ":", 2);
  const char *path = *text != '\0' && parts[1] != NULL ? parts[1] : "";
  g_autofree char *escaped = g_uri_escape_string (path, "/", TRUE);

  if (cs_is_address (text) || *text == '\0')
    return g_strdup (text);
  if (*path == '/' || strchr (parts[0], '/') != NULL)
    return g_strconcat ("ssh://", parts[0], escaped, NULL);
  return g_strconcat ("ssh://", parts[0], *path == '~' ? "/" : "/~/", escaped, NULL);
}

char *
cs_address_dup_origin (const CsAddress *self)
{
  const char *at = strrchr (self->destination, '@');
  const char *host = at != NULL ? at + 1 : self->destination;
  g_autofree char *user = at != NULL ? g_strndup (self->destination, at - self->destination) : NULL;

  return g_uri_join_with_user (G_URI_FLAGS_NONE, "ssh", user, NULL, NULL, host,
                               self->port != 0 ? (int) self->port : -1, "", NULL, NULL);
}

char *
cs_address_dup_uri (const CsAddress *self, const char *path)
{
  g_autofree char *origin = cs_address_dup_origin (self);
  g_autofree char *escaped = g_uri_escape_string (path, G_URI_RESERVED_CHARS_ALLOWED_IN_PATH, TRUE);

  return g_strconcat (origin, escaped, NULL);
}
