#include "config.h"

#include "report/cs-locale.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "model/cs-installed.h"

void
cs_locale_init (void)
{
  const char *folder = g_getenv ("TEXTDOMAINDIR");
  g_autofree char *installed = cs_dup_installed_path (LOCALEDIR);

  (void) setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, folder != NULL ? folder : installed);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);

  /* GLib sets up its C locale on first use. If two threads race to it, the wait sets errno, and
   * g_ascii_string_to_signed() then refuses a sound number. */
  (void) g_ascii_strtoll ("0", NULL, 10);
}
