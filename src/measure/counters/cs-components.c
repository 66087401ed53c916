#include "config.h"

#include "measure/counters/cs-components.h"

#include "measure/counters/cs-papi.h"

#include <glib/gi18n.h>
#include <papi.h>

typedef struct
{
  PAPI_component_info_t info; /* its pointers are another process's */
  char units[PAPI_HUGE_STR_LEN];
} Record;

typedef struct
{
  guint bits;
  const char *name;
} Flag;

static void
write_components (FILE *records)
{
  for (int index = 0; index < PAPI_num_components (); index++)
    {
      const PAPI_component_info_t *info = PAPI_get_component_info (index);
      int code = PAPI_NATIVE_MASK;
      Record record = { 0 };

      if (info == NULL)
        continue;

      /* Some learn whether they work only when they are first used. */
      if (info->disabled == PAPI_EDELAY_INIT)
        PAPI_enum_cmp_event (&code, PAPI_ENUM_FIRST, index);

      record.info = *info;
      for (int i = 0; i < PAPI_PMU_MAX && info->pmu_names[i] != NULL; i++)
        {
          g_strlcat (record.units, i > 0 ? ", " : "", sizeof record.units);
          g_strlcat (record.units, info->pmu_names[i], sizeof record.units);
        }
      (void) fwrite (&record, sizeof record, 1, records);
    }
}

static void
add_flags (CsItem *item, const char *property, const Flag *flags, gsize n_flags)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; i < n_flags; i++)
    if (flags[i].bits != 0)
      g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", _ (flags[i].name));
  if (text->len > 0)
    cs_item_add_text (item, property, text->str);
}

static void
add_capabilities (CsItem *item, const PAPI_component_info_t *info)
{
  const Flag modes[] = {
    { info->available_domains & PAPI_DOM_USER, N_ ("user") },
    { info->available_domains & PAPI_DOM_KERNEL, N_ ("kernel") },
    { info->available_domains & PAPI_DOM_SUPERVISOR, N_ ("hypervisor") },
  };
  const Flag capabilities[] = {
    { info->hardware_intr, N_ ("overflow interrupts") },
    { info->precise_intr, N_ ("precise interrupts") },
    { info->kernel_multiplex, N_ ("multiplexing in the kernel") },
    { info->kernel_profile, N_ ("profiling in the kernel") },
    { info->attach, N_ ("attaching to a process") },
    { info->cpu, N_ ("attaching to a processor") },
    { info->inherit, N_ ("inheriting") },
    { info->cntr_umasks, N_ ("masks") },
    { info->fast_counter_read, N_ ("fast reading") },
    { info->fast_real_timer, N_ ("fast real timer") },
    { info->fast_virtual_timer, N_ ("fast virtual timer") },
  };

  cs_item_add_number (item, N_ ("counters"), info->num_cntrs, CS_UNIT_NONE);
  cs_item_add_number (item, N_ ("multiplexed counters"), info->num_mpx_cntrs, CS_UNIT_NONE);
  cs_item_add_number (item, N_ ("presets"), info->num_preset_events, CS_UNIT_NONE);
  cs_item_add_number (item, N_ ("native events"), info->num_native_events, CS_UNIT_NONE);
  add_flags (item, N_ ("modes"), modes, G_N_ELEMENTS (modes));
  add_flags (item, N_ ("capabilities"), capabilities, G_N_ELEMENTS (capabilities));
}

gboolean
cs_components_describe (GPtrArray *items, GError **error)
{
  g_autoptr (GArray) records = cs_papi_list (write_components, sizeof (Record), error);

  for (guint i = 0; records != NULL && i < records->len; i++)
    {
      const Record *record = &g_array_index (records, Record, i);
      const PAPI_component_info_t *info = &record->info;
      CsItem *item = cs_items_add (items, info->name);

      cs_item_add_text (item, N_ ("description"), info->description);
      cs_item_add_text (item, N_ ("version"), info->version);
      cs_item_add_flag (item, N_ ("enabled"), info->disabled == PAPI_OK);
      if (info->disabled != PAPI_OK)
        cs_item_add_text (item, N_ ("reason"), info->disabled_reason);
      else
        add_capabilities (item, info);
      if (record->units[0] != '\0')
        cs_item_add_text (item, N_ ("PMUs"), record->units);
    }
  return records != NULL;
}
