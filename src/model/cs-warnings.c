#include "model/cs-warnings.h"

#include "model/cs-printable.h"

typedef struct
{
  GWeakRef warnings;
  char *prefix;
} Receiver;

struct _CsWarnings
{
  GObject parent_instance;

  GMutex lock;
  GPtrArray *warnings;
  GHashTable *topics;
  GPtrArray *receivers;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (CsWarnings, cs_warnings, G_TYPE_OBJECT)

static void
free_warning (gpointer data)
{
  g_free ((char *) ((CsWarning *) data)->message);
  g_free (data);
}

static void
free_receiver (gpointer data)
{
  Receiver *receiver = data;

  g_weak_ref_clear (&receiver->warnings);
  g_free (receiver->prefix);
  g_free (receiver);
}

static void
cs_warnings_finalize (GObject *object)
{
  CsWarnings *self = CS_WARNINGS (object);

  g_clear_pointer (&self->warnings, g_ptr_array_unref);
  g_clear_pointer (&self->topics, g_hash_table_unref);
  g_clear_pointer (&self->receivers, g_ptr_array_unref);
  g_mutex_clear (&self->lock);

  G_OBJECT_CLASS (cs_warnings_parent_class)->finalize (object);
}

static void
cs_warnings_class_init (CsWarningsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_warnings_finalize;

  changed_signal = g_signal_new ("changed", CS_TYPE_WARNINGS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
cs_warnings_init (CsWarnings *self)
{
  g_mutex_init (&self->lock);
  self->warnings = g_ptr_array_new_with_free_func (free_warning);
  self->topics = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->receivers = g_ptr_array_new_with_free_func (free_receiver);
}

CsWarnings *
cs_warnings_new (void)
{
  return g_object_new (CS_TYPE_WARNINGS, NULL);
}

static gboolean
emit_changed_cb (gpointer self)
{
  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_REMOVE;
}

/* NOLINTBEGIN(misc-no-recursion): a warning passes from a file to its profile to a comparison. */

static void append (CsWarnings *self, const char *topic, CsWarningFlags flags, const char *message);

static void
pass_on (const CsWarning *warning, Receiver *receiver)
{
  g_autoptr (CsWarnings) warnings = g_weak_ref_get (&receiver->warnings);
  g_autofree char *message = g_strconcat (receiver->prefix, warning->message, NULL);

  if (warnings != NULL)
    append (warnings, message, warning->flags, message);
}

static void
append (CsWarnings *self, const char *topic, CsWarningFlags flags, const char *message)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  CsWarning *warning;

  if (g_hash_table_contains (self->topics, topic) || g_hash_table_contains (self->topics, message))
    return;

  g_hash_table_add (self->topics, g_strdup (topic));
  g_hash_table_add (self->topics, g_strdup (message));

  warning = g_new (CsWarning, 1);
  *warning = (CsWarning){ flags, cs_text_dup_printable (message) };
  g_ptr_array_add (self->warnings, warning);
  for (guint i = 0; i < self->receivers->len; i++)
    pass_on (warning, g_ptr_array_index (self->receivers, i));

  /* Without a handler there may be no main loop either, to release the reference. */
  if (g_signal_has_handler_pending (self, changed_signal, 0, TRUE))
    g_idle_add_full (G_PRIORITY_DEFAULT, emit_changed_cb, g_object_ref (self), g_object_unref);
}

/* NOLINTEND(misc-no-recursion) */

void
cs_warnings_add (CsWarnings *self, CsWarningFlags flags, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  append (self, message, flags, message);
}

void
cs_warnings_add_once (CsWarnings *self,
                      const char *topic,
                      CsWarningFlags flags,
                      const char *format,
                      ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  append (self, topic, flags, message);
}

void
cs_warnings_forward (CsWarnings *self, CsWarnings *receiver, const char *label)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  Receiver *entry;

  g_return_if_fail (receiver != self);

  entry = g_new (Receiver, 1);
  g_weak_ref_init (&entry->warnings, receiver);
  entry->prefix = label != NULL ? g_strconcat (label, ": ", NULL) : g_strdup ("");
  g_ptr_array_add (self->receivers, entry);
  for (guint i = 0; i < self->warnings->len; i++)
    pass_on (g_ptr_array_index (self->warnings, i), entry);
}

const CsWarning *
cs_warnings_get (CsWarnings *self, guint position)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);

  return position < self->warnings->len ? g_ptr_array_index (self->warnings, position) : NULL;
}
