#include "report/cs-source-text.h"

#include "report/cs-text.h"

#define BYTE_ORDER_MARK "\uFEFF"

typedef struct
{
  CsExperiment *experiment;
  char *file;
  GStrv folders;
} Request;

gpointer
cs_source_request_new (CsExperiment *experiment, const char *file, const char *const *folders)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  Request *request = g_new (Request, 1);

  for (guint i = 0; folders[i] != NULL; i++)
    {
      g_autoptr (GFile) folder = g_file_parse_name (folders[i]);

      if (g_file_peek_path (folder) != NULL)
        g_strv_builder_add (paths, g_file_peek_path (folder));
    }

  *request = (Request){ g_object_ref (experiment), g_strdup (file), g_strv_builder_end (paths) };
  return request;
}

void
cs_source_request_free (gpointer data)
{
  Request *request = data;

  g_object_unref (request->experiment);
  g_free (request->file);
  g_strfreev (request->folders);
  g_free (request);
}

gpointer
cs_source_request_run (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;
  g_autoptr (CsSourceText) source = g_new0 (CsSourceText, 1);
  g_autofree char *text = NULL;

  if (!cs_source_read (request->experiment, request->file, (const char *const *) request->folders,
                       source, progress, error))
    return NULL;

  text = g_steal_pointer (&source->text);
  if (text != NULL)
    source->text = cs_text_dup_printable_lines (
      g_str_has_prefix (text, BYTE_ORDER_MARK) ? text + strlen (BYTE_ORDER_MARK) : text);
  return g_steal_pointer (&source);
}

gpointer
cs_source_request_find_editable (gconstpointer data, CsProgress *progress, GError **error)
{
  const Request *request = data;
  const char *const *folders = (const char *const *) request->folders;
  CsSourceText *source = g_new0 (CsSourceText, 1);

  source->path = cs_source_locate_original (request->experiment, request->file, folders);
  source->origin = source->path != NULL ? CS_SOURCE_ORIGINAL : CS_SOURCE_COPY;
  if (source->path == NULL)
    source->path =
      cs_source_locate (request->experiment, request->file, folders, &(CsSourceOrigin){ 0 });
  return source;
}

void
cs_source_text_free (CsSourceText *self)
{
  g_free (self->path);
  g_free (self->text);
  g_free (self);
}
