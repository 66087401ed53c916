#include "measure/recording/cs-sampled-event.h"

#include <glib/gi18n.h>

#include "measure/counters/cs-event-encoding.h"
#include "measure/counters/cs-hybrid.h"
#include "model/cs-error.h"

#define DEFAULT_FREQUENCY 200
#define MAX_FREQUENCY 10000
#define MIN_TIME_PERIOD (G_USEC_PER_SEC / MAX_FREQUENCY)
#define MAX_PERIOD G_GUINT64_CONSTANT (1000000000000000)

static void
clear_event (gpointer data)
{
  g_free (((CsSampledEvent *) data)->name);
}

static gboolean
parse_period (CsSampledEvent *self, const char *text, GError **error)
{
  self->is_frequency = *text == 'f';
  if (self->is_frequency)
    return g_ascii_string_to_unsigned (text + 1, 10, 1, MAX_FREQUENCY, &self->period, NULL)
           || cs_fail (error, CS_ERROR_USAGE,
                       _ ("%s takes from 1 to %d samples a second, as in %s@f200"), self->name,
                       MAX_FREQUENCY, self->name);

  if (self->clock == CS_RAW_COUNTER)
    return g_ascii_string_to_unsigned (text, 10, 1, MAX_PERIOD, &self->period, NULL)
           || cs_fail (error, CS_ERROR_USAGE,
                       _ ("the period of %s is a whole number of events, as in %s@1000000"),
                       self->name, self->name);
  return g_ascii_string_to_unsigned (text, 10, MIN_TIME_PERIOD, MAX_PERIOD, &self->period, NULL)
         || cs_fail (
           error, CS_ERROR_USAGE,
           _ ("the period of %s is a whole number of microseconds from %d up, as in %s@5000"),
           self->name, MIN_TIME_PERIOD, self->name);
}

static gboolean
parse_event (CsSampledEvent *self, const char *text, GError **error)
{
  static const char *const clocks[] = {
    [CS_RAW_CPU_TIME] = "CPUTIME", [CS_RAW_REAL_TIME] = "REALTIME"
  };
  const char *at = strrchr (text, '@');
  g_autofree char *name = g_utf8_make_valid (text, at != NULL ? at - text : -1);

  *self = (CsSampledEvent){ .period = DEFAULT_FREQUENCY, .is_frequency = TRUE };
  while (self->clock < CS_RAW_COUNTER && g_ascii_strcasecmp (name, clocks[self->clock]) != 0)
    self->clock++;
  self->name = g_strdup (self->clock < CS_RAW_COUNTER ? clocks[self->clock] : name);
  return at == NULL || parse_period (self, at + 1, error);
}

static gboolean
add_event (GArray *events, const char *text, GError **error)
{
  CsSampledEvent *all;

  if (events->len == CS_RAW_MAX_EVENTS)
    return cs_fail (error, CS_ERROR_USAGE, _ ("at most %d events can be sampled at once"),
                    CS_RAW_MAX_EVENTS);

  all = (CsSampledEvent *) g_array_set_size (events, events->len + 1)->data;
  if (!parse_event (&all[events->len - 1], text, error))
    return FALSE;

  for (guint i = 0; i < events->len - 1; i++)
    if (g_ascii_strcasecmp (all[i].name, all[events->len - 1].name) == 0)
      return cs_fail (error, CS_ERROR_USAGE, _ ("%s is given twice"), all[i].name);
  return TRUE;
}

GArray *
cs_sampled_events_parse (const char *const *texts, GError **error)
{
  static const char *const defaults[] = { CS_DEFAULT_SAMPLED_EVENT, NULL };
  g_autoptr (GArray) events = g_array_new (FALSE, TRUE, sizeof (CsSampledEvent));

  g_array_set_clear_func (events, clear_event);
  for (texts = texts != NULL && *texts != NULL ? texts : defaults; *texts != NULL; texts++)
    if (!add_event (events, *texts, error))
      return NULL;
  return g_steal_pointer (&events);
}

GStrv
cs_sampled_events_dup_texts (const GArray *events)
{
  GStrv texts = g_new0 (char *, events->len + 1);

  for (guint i = 0; i < events->len; i++)
    {
      const CsSampledEvent *event = &g_array_index (events, CsSampledEvent, i);

      texts[i] = g_strdup_printf ("%s@%s%" G_GUINT64_FORMAT, event->name,
                                  event->is_frequency ? "f" : "", event->period);
    }
  return texts;
}

static gboolean
encode (const CsSampledEvent *self, CsRawEvent raw, GError **error)
{
  struct perf_event_attr counter;

  raw[CS_RAW_EVENT_CLOCK] = self->clock;
  if (self->clock != CS_RAW_COUNTER)
    {
      raw[CS_RAW_EVENT_PERIOD] =
        self->is_frequency ? CS_NANOSECONDS / self->period : self->period * 1000;
      return TRUE;
    }
  if (!cs_event_encode (self->name, &counter, error))
    return FALSE;

  raw[CS_RAW_EVENT_PERIOD] = self->period;
  raw[CS_RAW_EVENT_FLAGS] =
    (self->is_frequency ? CS_RAW_BY_FREQUENCY : 0)
    | (counter.exclude_user ? CS_RAW_EXCLUDE_USER : 0)
    | (counter.exclude_kernel ? CS_RAW_EXCLUDE_KERNEL : 0)
    | (counter.exclude_hv ? CS_RAW_EXCLUDE_HYPERVISOR : 0)
    | (counter.exclude_guest ? CS_RAW_EXCLUDE_GUEST : 0)
    | (cs_pmu_covers_some_cores (CS_PMU_FOLDER, counter.type) ? CS_RAW_UNSCALED : 0);
  raw[CS_RAW_EVENT_TYPE] = counter.type;
  raw[CS_RAW_EVENT_CONFIG] = counter.config;
  raw[CS_RAW_EVENT_CONFIG1] = counter.config1;
  raw[CS_RAW_EVENT_CONFIG2] = counter.config2;
  return TRUE;
}

char *
cs_sampled_events_encode (const GArray *events, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < events->len; i++)
    {
      CsRawEvent raw = { 0 };

      if (!encode (&g_array_index (events, CsSampledEvent, i), raw, error))
        return NULL;
      for (CsRawEventField field = 0; field < CS_RAW_N_EVENT_FIELDS; field++)
        g_string_append_printf (text, "%s%" G_GUINT64_FORMAT, text->len > 0 ? " " : "", raw[field]);
    }
  return g_string_free (g_steal_pointer (&text), FALSE);
}

int
cs_sampled_events_find (const GArray *events, CsRawClock clock)
{
  for (guint i = 0; i < events->len; i++)
    if (g_array_index (events, CsSampledEvent, i).clock == clock)
      return (int) i;
  return -1;
}

char *
cs_sampled_event_dup_metric_name (const CsSampledEvent *self)
{
  return g_strconcat (self->name, self->clock != CS_RAW_COUNTER ? " (sec)" : "", NULL);
}

char *
cs_sampled_event_dup_description (const CsSampledEvent *self)
{
  const unsigned long long period = self->period;

  if (self->is_frequency)
    return g_strdup_printf (
      ngettext ("%s, sampled %llu time a second", "%s, sampled %llu times a second", period),
      self->name, period);
  if (self->clock != CS_RAW_COUNTER)
    return g_strdup_printf (_ ("%s, sampled every %llu µs"), self->name, period);
  return g_strdup_printf (
    ngettext ("%s, sampled every %llu event", "%s, sampled every %llu events", period), self->name,
    period);
}
