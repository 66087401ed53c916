#include "config.h"

#include "measure/counters/cs-event-definition.h"

#include "measure/counters/cs-papi.h"
#include "model/cs-error.h"

#include <glib/gi18n.h>
#include <papi.h>
#include <perfmon/pfmlib_perf_event.h>
#include <string.h>

static gboolean
give_up (CsEventDefinition *definition, CsEventState state, const char *detail)
{
  definition->state = state;
  g_strlcpy (definition->detail, detail, sizeof definition->detail);
  return FALSE;
}

static int
encode (const char *name, int default_modes, struct perf_event_attr *attributes, int *index)
{
  pfm_perf_encode_arg_t argument = { .attr = attributes, .size = sizeof argument };
  int result;

  *attributes = (struct perf_event_attr){ .size = sizeof *attributes };
  result = pfm_get_os_event_encoding (name, default_modes, PFM_OS_PERF_EVENT, &argument);
  *index = argument.idx;
  return result;
}

static gboolean
check_per_process (int index, CsEventDefinition *definition)
{
  pfm_event_info_t event = { .size = sizeof event };
  pfm_pmu_info_t unit = { .size = sizeof unit };

  if (pfm_get_event_info (index, PFM_OS_PERF_EVENT, &event) == PFM_SUCCESS
      && pfm_get_pmu_info (event.pmu, &unit) == PFM_SUCCESS && unit.type == PFM_PMU_TYPE_UNCORE)
    return give_up (definition, CS_EVENT_NOT_PER_PROCESS, unit.name);
  return TRUE;
}

/* PAPI's native names are libpfm's. So they work even where PAPI has given up on the processor. */
static gboolean
add_term (const char *name, CsEventDefinition *definition)
{
  struct perf_event_attr user, both;
  int index = pfm_find_event (name);
  int result;

  if (index >= 0 && !check_per_process (index, definition))
    return FALSE;

  result = encode (name, PFM_PLM3, &user, &index);
  if (result == PFM_SUCCESS)
    result = encode (name, PFM_PLM3 | PFM_PLM0, &both, &index);
  if (result != PFM_SUCCESS)
    return give_up (definition,
                    result == PFM_ERR_NOTFOUND ? CS_EVENT_UNKNOWN : CS_EVENT_MISQUALIFIED,
                    pfm_strerror (result));

  definition->terms[definition->n_terms++] = (CsCounterCode){
    .type = user.type,
    .config = { user.config, user.config1, user.config2 },
    .excludes_user = user.exclude_user != 0,
    .excludes_kernel = user.exclude_kernel != 0,
    .excludes_hypervisor = user.exclude_hv != 0,
    .excludes_host = user.exclude_host != 0,
    .excludes_guest = user.exclude_guest != 0,
    .has_default_modes = user.exclude_kernel != both.exclude_kernel,
  };
  return TRUE;
}

static void
write_postfix (const PAPI_event_info_t *info, CsEventDefinition *definition)
{
  const gboolean is_sum = g_str_equal (info->derived, "DERIVED_ADD");
  char *postfix = definition->postfix;

  if (is_sum || g_str_equal (info->derived, "DERIVED_SUB"))
    for (guint i = 1; i < info->count; i++)
      {
        const gsize length = strlen (postfix);

        g_snprintf (postfix + length, sizeof definition->postfix - length, "N%u|%c|", i,
                    is_sum ? '+' : '-');
      }
  else if (!g_str_equal (info->derived, "NOT_DERIVED")
           && !g_str_equal (info->derived, "DERIVED_CMPD"))
    g_strlcpy (postfix, info->postfix, sizeof definition->postfix);
}

static gboolean
check_component (int code, CsEventDefinition *definition)
{
  const PAPI_component_info_t *component =
    PAPI_get_component_info (PAPI_get_event_component (code));

  return component == NULL || g_str_equal (component->name, CS_PAPI_CPU_COMPONENT)
         || give_up (definition, CS_EVENT_NOT_PER_PROCESS, component->name);
}

static void
define_preset (int code, CsEventDefinition *definition)
{
  const char *failure = cs_papi_get_cpu_failure ();
  PAPI_event_info_t info = { 0 };

  if (PAPI_get_event_info (code, &info) == PAPI_OK)
    g_strlcpy (definition->name, info.symbol, sizeof definition->name);
  if (info.count == 0 || info.count > CS_EVENT_MAX_TERMS)
    {
      give_up (definition, failure != NULL ? CS_EVENT_NO_CPU_SUPPORT : CS_EVENT_NO_PRESET,
               failure != NULL ? failure : "");
      return;
    }

  write_postfix (&info, definition);
  for (guint i = 0; i < info.count; i++)
    {
      PAPI_event_info_t term;

      if (!check_component ((int) info.code[i], definition))
        return;

      /* The names in info are cut short, and may so have lost a mask. */
      if (PAPI_get_event_info ((int) info.code[i], &term) != PAPI_OK
          || !add_term (term.symbol, definition))
        {
          give_up (definition, CS_EVENT_NO_PRESET, "");
          return;
        }
    }
}

void
cs_event_define (const char *name, CsEventDefinition *definition)
{
  int code = 0;

  *definition = (CsEventDefinition){ .postfix = CS_EVENT_NOT_DERIVED };
  g_strlcpy (definition->name, name, sizeof definition->name);

  /* libpfm would ignore what follows a comma. */
  if (name[0] == '\0' || strchr (name, ',') != NULL || strlen (name) >= PAPI_HUGE_STR_LEN)
    give_up (definition, CS_EVENT_UNKNOWN, "");
  else if (!add_term (name, definition) && definition->state != CS_EVENT_NOT_PER_PROCESS
           && PAPI_event_name_to_code (name, &code) == PAPI_OK)
    {
      if (IS_NATIVE (code))
        check_component (code, definition);
      else
        {
          definition->state = CS_EVENT_DEFINED;
          define_preset (code, definition);
        }
    }
}

static void
answer_definition (gconstpointer name, gpointer definition)
{
  cs_event_define (name, definition);
}

gboolean
cs_event_look_up (const char *name, CsEventDefinition *definition, GError **error)
{
  g_autofree char *shown = g_utf8_make_valid (name, -1);
  g_autofree char *capitals = g_ascii_strup (name, -1);

  /* libpfm ignores case, and PAPI does not. */
  if (g_str_has_prefix (capitals, "PAPI_"))
    name = capitals;

  *definition = (CsEventDefinition){ .state = CS_EVENT_NO_PAPI };
  g_strlcpy (definition->name, shown, sizeof definition->name);
  cs_papi_ask (answer_definition, name, definition, sizeof *definition);

  if (definition->state == CS_EVENT_UNKNOWN)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("There is no event “%s”; “callscope-cli events --available” lists those "
                       "that can be counted here"),
                    shown);
  if (definition->state == CS_EVENT_MISQUALIFIED)
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("Event “%s”: %s; “callscope-cli events” lists each event with its masks"),
                    shown, definition->detail);
  return TRUE;
}

gboolean
cs_event_definition_check (const CsEventDefinition *definition, GError **error)
{
  const CsError code = CS_ERROR_UNSUPPORTED;

  switch (definition->state)
    {
    case CS_EVENT_DEFINED:
      return TRUE;
    case CS_EVENT_UNKNOWN:
      return cs_fail (error, code, _ ("libpfm does not know the event"));
    case CS_EVENT_MISQUALIFIED:
      return cs_fail (error, code, "%s", definition->detail);
    case CS_EVENT_NO_PRESET:
      return cs_fail (error, code, _ ("PAPI does not define it for this processor"));
    case CS_EVENT_NO_CPU_SUPPORT:
      return cs_fail (error, code, _ ("PAPI’s support for the processor is off (%s)"),
                      definition->detail);
    case CS_EVENT_NOT_PER_PROCESS:
      return cs_fail (error, code, _ ("events of %s cannot be counted for a command"),
                      definition->detail);
    case CS_EVENT_NO_PAPI:
    default:
      return cs_fail (error, code, _ ("PAPI does not start"));
    }
}

gboolean
cs_event_definition_is_clock (const CsEventDefinition *definition)
{
  return definition->n_terms == 1 && cs_counter_code_is_clock (&definition->terms[0]);
}
