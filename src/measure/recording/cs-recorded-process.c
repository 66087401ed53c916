#include "measure/recording/cs-recorded-process.h"

#include <glib/gi18n.h>

#include "model/cs-printable.h"

CsRecordedProcess *
cs_recorded_process_new (const char *path, const CsRawHeader *header)
{
  CsRecordedProcess *self = g_new (CsRecordedProcess, 1);

  *self = (CsRecordedProcess){ g_strdup (path), *header,
                               .threads = g_ptr_array_new_with_free_func (g_free) };
  return self;
}

void
cs_recorded_process_free (CsRecordedProcess *self)
{
  g_free (self->path);
  g_ptr_array_unref (self->threads);
  g_free (self);
}

char *
cs_recorded_process_dup_name (const CsRecordedProcess *self)
{
  const CsRawHeader *header = &self->header;
  g_autofree char *bytes =
    header->rank >= 0
      ? g_strdup_printf (_ ("%s (pid %u, rank %u, on %s)"), header->program, header->process,
                         (guint) header->rank, header->host)
      : g_strdup_printf (_ ("%s (pid %u, on %s)"), header->program, header->process, header->host);
  g_autofree char *text = g_utf8_make_valid (bytes, -1);

  return cs_text_dup_printable (text);
}
