#include "measure/counters/cs-event-records.h"

#include "measure/counters/cs-papi.h"

#include <papi.h>
#include <perfmon/pfmlib.h>
#include <string.h>

/* PAPI describes a mask by its event's description, this mark, and the mask's own. */
#define MASK_MARK "masks:"

static void
describe (CsEventRecord *record, const char *component, const PAPI_event_info_t *info)
{
  const char *mark = strstr (info->long_descr, MASK_MARK);
  const char *text = mark != NULL ? mark + strlen (MASK_MARK) : info->long_descr;

  g_strlcpy (record->component, component, sizeof record->component);
  g_strlcpy (record->units, info->units, sizeof record->units);
  g_strlcpy (record->description, text, sizeof record->description);
}

static void
write_preset (FILE *records, const PAPI_event_info_t *info)
{
  const PAPI_component_info_t *component = PAPI_get_component_info (info->component_index);
  CsEventRecord record = { .is_preset = TRUE };

  cs_event_define (info->symbol, &record.definition);
  describe (&record, component != NULL ? component->name : "", info);
  for (guint i = 0; i < MIN (info->count, PAPI_MAX_INFO_TERMS); i++)
    {
      g_strlcat (record.terms, i > 0 ? "\n" : "", sizeof record.terms);
      g_strlcat (record.terms, info->name[i], sizeof record.terms);
    }
  (void) fwrite (&record, sizeof record, 1, records);
}

static void
write_presets (FILE *records)
{
  int code = PAPI_PRESET_MASK;
  PAPI_event_info_t info;

  for (int result = PAPI_enum_event (&code, PAPI_ENUM_FIRST); result == PAPI_OK;
       result = PAPI_enum_event (&code, PAPI_ENUM_EVENTS))
    if (PAPI_get_event_info (code, &info) == PAPI_OK)
      write_preset (records, &info);
}

static void
write_native (FILE *records, const char *component, int code)
{
  CsEventRecord record = { .definition = { .state = CS_EVENT_NOT_PER_PROCESS,
                                           .postfix = CS_EVENT_NOT_DERIVED } };
  PAPI_event_info_t info;

  /* Modifiers, such as ":u=0", are enumerated along with the masks. */
  if (PAPI_get_event_info (code, &info) != PAPI_OK || strchr (info.symbol, '=') != NULL)
    return;

  g_strlcpy (record.definition.name, info.symbol, sizeof record.definition.name);
  g_strlcpy (record.definition.detail, component, sizeof record.definition.detail);
  if (g_str_equal (component, CS_PAPI_CPU_COMPONENT))
    cs_event_define (info.symbol, &record.definition);
  describe (&record, component, &info);
  (void) fwrite (&record, sizeof record, 1, records);
}

static void
write_component (FILE *records, int index)
{
  const PAPI_component_info_t *component = PAPI_get_component_info (index);
  int code = PAPI_NATIVE_MASK;

  if (component == NULL
      || (component->disabled != PAPI_OK && component->disabled != PAPI_EDELAY_INIT))
    return;

  for (int result = PAPI_enum_cmp_event (&code, PAPI_ENUM_FIRST, index); result == PAPI_OK;
       result = PAPI_enum_cmp_event (&code, PAPI_ENUM_EVENTS, index))
    {
      int mask = code;

      write_native (records, component->name, code);
      while (PAPI_enum_cmp_event (&mask, PAPI_NTV_ENUM_UMASKS, index) == PAPI_OK)
        write_native (records, component->name, mask);
    }
}

/* These can be counted even where PAPI has given up on the processor, and lists nothing. */
static void
write_kernel_events (FILE *records)
{
  pfm_pmu_info_t unit = { .size = sizeof unit };

  if (pfm_get_pmu_info (PFM_PMU_PERF_EVENT, &unit) != PFM_SUCCESS || !unit.is_present)
    return;

  for (int index = unit.first_event; index >= 0; index = pfm_get_event_next (index))
    {
      pfm_event_info_t info = { .size = sizeof info };
      CsEventRecord record = { .component = CS_PAPI_CPU_COMPONENT };
      char name[sizeof record.definition.name];

      if (pfm_get_event_info (index, PFM_OS_PERF_EVENT, &info) != PFM_SUCCESS)
        continue;

      g_snprintf (name, sizeof name, "%s::%s", unit.name, info.name);
      cs_event_define (name, &record.definition);
      g_strlcpy (record.description, info.desc, sizeof record.description);
      (void) fwrite (&record, sizeof record, 1, records);
    }
}

void
cs_event_records_write (FILE *records)
{
  write_presets (records);
  if (cs_papi_get_cpu_failure () != NULL)
    write_kernel_events (records);
  for (int i = 0; i < PAPI_num_components (); i++)
    write_component (records, i);
}
