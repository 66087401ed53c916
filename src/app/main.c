#include "config.h"

#include <glib/gi18n.h>

#include "app/shell/cs-application.h"
#include "measure/analysis/cs-hpcrun-format.h"
#include "report/cs-locale.h"

int
main (int argc, char **argv)
{
  g_autoptr (CsApplication) application = NULL;

  cs_locale_init ();
#if HAVE_MEASURE
  cs_hpcrun_format_enable ();
#endif
  g_set_application_name (_ ("Callscope"));

  application = cs_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
