/* Takes the arguments of callscope, but quits when its page has loaded. It fails unless the page
 * has rows to show. */

#include "config.h"

#include <stdlib.h>

#include "../window/widgets.h"
#include "app/page/cs-page.h"
#include "app/shell/cs-application.h"
#include "measure/analysis/cs-hpcrun-format.h"

static gboolean has_rows;

static gboolean
quit_when_loaded (gpointer application)
{
  const CsPage *page =
    find_widget (GTK_WIDGET (gtk_application_get_active_window (application)), CS_TYPE_PAGE);

  if (page != NULL && cs_page_is_loading (page))
    return G_SOURCE_CONTINUE;

  has_rows = page != NULL && cs_page_get_profile_view (page) != NULL;
  g_action_group_activate_action (application, "quit", NULL);
  return G_SOURCE_REMOVE;
}

int
main (int argc, char **argv)
{
  g_autoptr (CsApplication) application = cs_application_new ();

#if HAVE_MEASURE
  cs_hpcrun_format_enable ();
#endif
  g_timeout_add (50, quit_when_loaded, application);
  return g_application_run (G_APPLICATION (application), argc, argv) == EXIT_SUCCESS && has_rows
           ? EXIT_SUCCESS
           : EXIT_FAILURE;
}
