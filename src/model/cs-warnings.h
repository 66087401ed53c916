#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

typedef enum
{
  CS_WARNING_NOTE = 0,        /* a part is absent or unusual, and the rest is right */
  CS_WARNING_DAMAGE = 1 << 0, /* a part is present but wrong */
  CS_WARNING_TRACE = 1 << 1,  /* that part is the trace */
} CsWarningFlags;

typedef struct
{
  CsWarningFlags flags;
  const char *message; /* valid UTF-8 */
} CsWarning;

/* The warnings about a profile. Values are read on demand, so the list grows while the profile is
 * open. It never shrinks, and any thread may use it. After it has grown, it emits "changed" in the
 * default main context. */
#define CS_TYPE_WARNINGS (cs_warnings_get_type ())
G_DECLARE_FINAL_TYPE (CsWarnings, cs_warnings, CS, WARNINGS, GObject)

CsWarnings *cs_warnings_new (void);

/* Adds a message, unless it is there already. */
void cs_warnings_add (CsWarnings *self, CsWarningFlags flags, const char *format, ...)
  G_GNUC_PRINTF (3, 4);

/* Keeps only the first message about @topic, since one damaged file affects many values. */
void cs_warnings_add_once (CsWarnings *self,
                           const char *topic,
                           CsWarningFlags flags,
                           const char *format,
                           ...) G_GNUC_PRINTF (4, 5);

/* Forwards all current and future warnings to @receiver, prefixed by "@label: " unless @label is
 * NULL. */
void cs_warnings_forward (CsWarnings *self, CsWarnings *receiver, const char *label);

/* The warning at @position, or NULL past the last one. */
const CsWarning *cs_warnings_get (CsWarnings *self, guint position);

G_END_DECLS
