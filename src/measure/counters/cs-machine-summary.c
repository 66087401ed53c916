#include "config.h"

#include "measure/counters/cs-machine.h"

#include "measure/counters/cs-papi.h"

#include <glib/gi18n.h>
#include <papi.h>

static void
answer_hardware (gconstpointer data, gpointer answer)
{
  const PAPI_hw_info_t *hardware = PAPI_get_hardware_info ();

  if (hardware != NULL)
    *(PAPI_hw_info_t *) answer = *hardware;
}

char *
cs_machine_dup_summary (void)
{
  g_autoptr (GString) text = g_string_new (g_get_host_name ());
  PAPI_hw_info_t hardware = { 0 };
  int n_cores;

  cs_papi_ask (answer_hardware, NULL, &hardware, sizeof hardware);
  n_cores = hardware.sockets * hardware.cores;

  if (hardware.model_string[0] != '\0')
    g_string_append_printf (text, ", %s", g_strstrip (hardware.model_string));
  if (n_cores > 0)
    {
      g_string_append_printf (text, ngettext (", %d socket", ", %d sockets", hardware.sockets),
                              hardware.sockets);
      g_string_append_printf (text, ngettext (", %d core", ", %d cores", n_cores), n_cores);
    }
  if (hardware.totalcpus > 0)
    g_string_append_printf (
      text, ngettext (", %d hardware thread", ", %d hardware threads", hardware.totalcpus),
      hardware.totalcpus);
  return g_utf8_make_valid (text->str, -1);
}
