#include "config.h"

#include "measure/counters/cs-machine.h"

#include "measure/counters/cs-components.h"
#include "measure/counters/cs-counter.h"
#include "measure/counters/cs-papi.h"
#include "measure/counters/cs-process-facts.h"

#include <glib/gi18n.h>
#include <papi.h>

#define KERNEL_CACHES "/sys/devices/system/cpu/cpu0/cache"

static void
answer_hardware (gconstpointer data, gpointer answer)
{
  const PAPI_hw_info_t *hardware = PAPI_get_hardware_info ();

  if (hardware != NULL)
    *(PAPI_hw_info_t *) answer = *hardware;
}

static void
describe_processor (CsItem *item)
{
  PAPI_hw_info_t hardware = { 0 };

  cs_papi_ask (answer_hardware, NULL, &hardware, sizeof hardware);
  cs_item_add_text (item, N_ ("host"), g_get_host_name ());
  cs_item_add_text (item, N_ ("vendor"), hardware.vendor_string);
  cs_item_add_text (item, N_ ("model"), hardware.model_string);
  if (hardware.cpuid_family > 0)
    {
      cs_item_add_number (item, N_ ("cpuid family"), hardware.cpuid_family, CS_UNIT_NONE);
      cs_item_add_number (item, N_ ("cpuid model"), hardware.cpuid_model, CS_UNIT_NONE);
      cs_item_add_number (item, N_ ("cpuid stepping"), hardware.cpuid_stepping, CS_UNIT_NONE);
    }
  cs_item_add_positive (item, N_ ("sockets"), hardware.sockets, CS_UNIT_NONE);
  cs_item_add_positive (item, N_ ("cores per socket"), hardware.cores, CS_UNIT_NONE);
  cs_item_add_positive (item, N_ ("threads per core"), hardware.threads, CS_UNIT_NONE);
  cs_item_add_positive (item, N_ ("hardware threads"), hardware.totalcpus, CS_UNIT_NONE);
  cs_item_add_positive (item, N_ ("NUMA nodes"), hardware.nnodes, CS_UNIT_NONE);
  cs_item_add_positive (item, N_ ("lowest clock (MHz)"), hardware.cpu_min_mhz, CS_UNIT_NONE);
  cs_item_add_positive (item, N_ ("highest clock (MHz)"), hardware.cpu_max_mhz, CS_UNIT_NONE);
  cs_item_add_flag (item, N_ ("virtual machine"), hardware.virtualized);
  if (hardware.virtualized)
    cs_item_add_text (item, N_ ("hypervisor"), hardware.virtual_vendor_string);
}

static void
describe_counting (CsItem *item, const CsObstacles *obstacles)
{
  const struct
  {
    const char *property;
    const char *reason_property;
    const char *reason;
  } kinds[] = {
    { N_ ("software events"), N_ ("why no software events"), obstacles->software },
    { N_ ("hardware counters"), N_ ("why no hardware counters"), obstacles->hardware },
    { N_ ("presets defined"), N_ ("why no presets"), obstacles->presets },
  };
  g_autofree char *version =
    g_strdup_printf ("%d.%d", PAPI_VERSION_MAJOR (PAPI_VERSION), PAPI_VERSION_MINOR (PAPI_VERSION));
  int paranoia = 0;

  cs_item_add_text (item, N_ ("PAPI version"), version);
  if (cs_counters_get_paranoia (&paranoia))
    cs_item_add_number (item, "perf_event_paranoid", paranoia, CS_UNIT_NONE);
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      cs_item_add_flag (item, kinds[i].property, kinds[i].reason == NULL);
      if (kinds[i].reason != NULL)
        cs_item_add_text (item, kinds[i].reason_property, kinds[i].reason);
    }
}

static gboolean
describe_caches (CsMachine *self, GError **error)
{
  self->caches = cs_papi_list (cs_caches_write, sizeof (CsCache), error);
  if (self->caches == NULL)
    return FALSE;

  cs_caches_complete (self->caches, KERNEL_CACHES);
  for (guint i = 0; i < self->caches->len; i++)
    {
      const CsCache *cache = &g_array_index (self->caches, CsCache, i);

      cs_cache_add_item (cache,
                         self->sections[cache->is_tlb ? CS_SECTION_TLBS : CS_SECTION_CACHES]);
    }
  return TRUE;
}

CsMachine *
cs_machine_new (GError **error)
{
  g_autoptr (CsMachine) self = g_new0 (CsMachine, 1);
  CsItem *processor;

  for (CsSection section = 0; section < CS_N_SECTIONS; section++)
    self->sections[section] = cs_items_new ();
  if (!describe_caches (self, error)
      || !cs_components_describe (self->sections[CS_SECTION_COMPONENTS], error)
      || !cs_process_describe_executable (self->sections[CS_SECTION_EXECUTABLE], error)
      || !cs_process_describe_libraries (self->sections[CS_SECTION_LIBRARIES], error))
    return NULL;

  cs_process_describe_memory (self->sections[CS_SECTION_MEMORY]);
  cs_obstacles_find (&self->obstacles);
  processor = cs_items_add (self->sections[CS_SECTION_CPU], "");
  describe_processor (processor);
  describe_counting (processor, &self->obstacles);
  return g_steal_pointer (&self);
}

void
cs_machine_free (CsMachine *self)
{
  for (CsSection section = 0; section < CS_N_SECTIONS; section++)
    g_ptr_array_unref (self->sections[section]);
  g_clear_pointer (&self->caches, g_array_unref);
  cs_obstacles_clear (&self->obstacles);
  g_free (self);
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
