#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Both the kernel's header and libpfm's define this, so no file can include both. */
struct perf_event_attr;

/* What the kernel needs to know of one native event. */
typedef struct
{
  guint32 type;
  guint64 config[3];
  gboolean excludes_user;
  gboolean excludes_kernel;
  gboolean excludes_hypervisor;
  gboolean excludes_host;
  gboolean excludes_guest;
  gboolean has_default_modes; /* its name has no :u or :k */
} CsCounterCode;

typedef struct
{
  guint64 count;
  guint64 enabled_nanoseconds;
  guint64 counted_nanoseconds; /* fewer if it was multiplexed with others */
  gboolean covers_some_cores;  /* so it also paused while the program ran on other cores */
} CsCounterReading;

/* Opens a counter for the programs that this thread starts from now on, with all their threads and
 * children. Returns its descriptor, or -1. @opened (optional) gets what the kernel accepted. Unless
 * its name says otherwise, a hardware event is counted in user mode, as in PAPI. One of the
 * kernel's own events is counted in both modes if this user is allowed to. */
int cs_counter_open (const CsCounterCode *code, struct perf_event_attr *opened, GError **error);

gboolean cs_counter_try (const CsCounterCode *code, struct perf_event_attr *opened, GError **error);
gboolean cs_counter_read (int descriptor, CsCounterReading *reading);

/* Whether the event counts nanoseconds, and so counts in both modes whatever is requested. */
gboolean cs_counter_code_is_clock (const CsCounterCode *code);
gboolean cs_counter_code_is_hardware (const CsCounterCode *code);
gboolean cs_counter_code_is_tracepoint (const CsCounterCode *code);

/* These try one typical event. */
gboolean cs_counters_try_hardware (GError **error);
gboolean cs_counters_try_software (GError **error);

/* The kernel's perf_event_paranoid. */
gboolean cs_counters_get_paranoia (int *level);

G_END_DECLS
