#include <glib/gi18n.h>

#include "app/shell/cs-application.h"
#include "report/cs-locale.h"

int
main (int argc, char **argv)
{
  g_autoptr (CsApplication) application = NULL;

  cs_locale_init ();
  g_set_application_name (_ ("Callscope"));

  application = cs_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
