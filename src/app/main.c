#include "config.h"

#include <glib/gi18n.h>

#include "app/remote/cs-askpass.h"
#include "app/shell/cs-application.h"
#include "measure/analysis/cs-hpcrun-format.h"
#include "report/cs-locale.h"
#include "rpc/cs-ssh.h"

int
main (int argc, char **argv)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autoptr (CsApplication) application = NULL;

  cs_locale_init ();
#if HAVE_MEASURE
  cs_hpcrun_format_enable ();
#endif
  g_set_application_name (_ ("Callscope"));

  if (g_getenv (CS_ASKPASS_VARIABLE) != NULL && argc == 2)
    return cs_askpass_run (g_getenv (CS_ASKPASS_VARIABLE), argv[1]);
  cs_ssh_set_askpass (program);

  application = cs_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
