#include "measure/database/cs-database-writer.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <json-glib/json-glib.h>

#include "formats/v4/cs-v4-header.h"
#include "formats/v4/cs-v4-identities.h"
#include "measure/database/cs-database-folder.h"
#include "measure/database/cs-v4-writers.h"
#include "model/cs-error.h"

#define MAX_SOURCE_SIZE (64 << 20)

static void
append_text (GString *line, const CsDraft *draft, CsStringId id)
{
  g_string_append_c (line, '\t');
  g_string_append_uri_escaped (line, cs_symbols_get_string (draft->symbols, id),
                               " " G_URI_RESERVED_CHARS_ALLOWED_IN_PATH, TRUE);
}

static gboolean
write_identities (const CsDraft *draft, const char *folder, GError **error)
{
  g_autofree char *path = g_build_filename (folder, CS_IDENTITIES_FILE, NULL);
  g_autoptr (GString) text =
    g_string_new (CS_IDENTITIES_SIGNATURE G_STRINGIFY (CS_IDENTITIES_VERSION) "\n");

  for (guint i = 0; i < draft->threads->len; i++)
    {
      const CsDraftThread *thread = draft->threads->pdata[i];

      g_string_append_printf (
        text, "%" G_GINT64_FORMAT "\t%u\t%u\t%d\t%d\t%" G_GINT64_FORMAT "\t%" G_GINT64_FORMAT,
        MAX (thread->rank, -1), thread->number, thread->process,
        thread->openmp_number != CS_DRAFT_NO_TEAM, thread->is_helper != FALSE, thread->start,
        thread->end);
      append_text (text, draft, thread->host);
      append_text (text, draft, thread->program);
      append_text (text, draft, thread->name);
      g_string_append_c (text, '\n');
    }
  return g_file_set_contents_full (path, text->str, (gssize) text->len,
                                   G_FILE_SET_CONTENTS_CONSISTENT, 0666, error);
}

/* A string of JSON is one of YAML too. */
static char *
dup_quoted (const char *text)
{
  g_autoptr (JsonNode) node = json_node_init_string (json_node_alloc (), text);

  return json_to_string (node, FALSE);
}

static gboolean
write_columns (const CsDatabaseInfo *info, const char *folder, GError **error)
{
  static const char *const scopes[] = { "execution", "lex_aware", "function" };
  g_autoptr (GString) text = g_string_new ("version: 0\ninputs:\n");
  g_autoptr (GString) roots = g_string_new ("roots:\n");

  for (guint i = 0; i < info->n_metrics; i++)
    {
      g_autofree char *name = dup_quoted (info->metrics[i].name);
      g_autofree char *description = dup_quoted (info->metrics[i].description);

      for (gsize j = 0; j < G_N_ELEMENTS (scopes); j++)
        g_string_append_printf (text,
                                "  - &metric%u-%s\n"
                                "    metric: %s\n"
                                "    scope: %s\n"
                                "    formula: $$\n"
                                "    combine: sum\n",
                                i, scopes[j], name, scopes[j]);
      g_string_append_printf (roots,
                              "  - name: %s\n"
                              "    description: %s\n"
                              "    variants:\n"
                              "      Sum:\n"
                              "        render: [number, percent]\n"
                              "        formula:\n"
                              "          inclusive:\n"
                              "            standard: *metric%u-execution\n"
                              "          exclusive:\n"
                              "            custom: *metric%u-lex_aware\n"
                              "            standard: *metric%u-function\n",
                              name, description, i, i, i);
    }
  g_string_append (text, roots->str);
  return cs_database_folder_add_file (folder, "metrics/default.yaml", text->str, text->len, error);
}

/* A source that cannot be read keeps its own path. An earlier copy stays, being nearer to what ran.
 */
static gboolean
copy_source (const char *path, GHashTable *copies, const char *folder, GError **error)
{
  g_autofree char *canonical = g_canonicalize_filename (path, NULL);
  g_autofree char *copy = g_build_filename ("src", canonical, NULL);
  g_autofree char *place = g_build_filename (folder, copy, NULL);
  const gboolean is_copied = g_file_test (place, G_FILE_TEST_IS_REGULAR);
  g_autofree char *text = NULL;
  GStatBuf status;
  gsize size = 0;

  if (!g_path_is_absolute (path)
      || (!is_copied
          && (g_stat (path, &status) != 0 || !S_ISREG (status.st_mode) || status.st_size == 0
              || status.st_size > MAX_SOURCE_SIZE
              || !g_file_get_contents (path, &text, &size, NULL))))
    return TRUE;

  g_hash_table_insert (copies, (char *) path, g_strdup (copy));
  return is_copied || cs_database_folder_add_file (folder, copy, text, size, error);
}

static gboolean
copy_sources (const CsDraft *draft, GHashTable *copies, const char *folder, GError **error)
{
  g_autofree guint8 *is_tried = g_new0 (guint8, cs_symbols_get_n_strings (draft->symbols));

  for (CsNode id = 0; id < cs_tree_builder_get_n_nodes (draft->contexts); id++)
    {
      const CsContext *context = cs_draft_get_context (draft, id);
      CsStringId file = context->file;

      if (cs_kind_is_frame (context->kind))
        file = cs_symbols_get_procedure (draft->symbols, context->procedure)->file;
      if (!is_tried[file]
          && !copy_source (cs_symbols_get_string (draft->symbols, file), copies, folder, error))
        return FALSE;
      is_tried[file] = TRUE;
    }
  return TRUE;
}

/* Moves the files of @staging into @folder, or with NULL removes them. */
static gboolean
clear_staging (const char *staging, const char *folder, GError **error)
{
  static const CsV4FileType types[] = { CS_V4_TRACE, CS_V4_CCT, CS_V4_PROFILES, CS_V4_META };

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    {
      const char *name = cs_v4_get_file_marks (types[i])->name;
      g_autofree char *from = g_build_filename (staging, name, NULL);
      g_autofree char *to = folder != NULL ? g_build_filename (folder, name, NULL) : NULL;

      if ((to != NULL ? g_rename (from, to) : g_unlink (from)) != 0 && errno != ENOENT)
        return cs_fail_with_errno (error, to != NULL ? to : from, errno);
    }
  return g_rmdir (staging) == 0 || cs_fail_with_errno (error, staging, errno);
}

gboolean
cs_write_database (const CsDraft *draft,
                   const CsDatabaseInfo *info,
                   const char *folder,
                   GError **error)
{
  g_autofree char *staging = g_build_filename (folder, "unfinished-XXXXXX", NULL);
  g_autoptr (GHashTable) copies = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);

  if (!cs_database_folder_check (folder, error))
    return FALSE;
  if (g_mkdir_with_parents (folder, 0777) != 0 || g_mkdtemp (staging) == NULL)
    return cs_fail_with_errno (error, folder, errno);

  if (cs_v4_write_values (draft, info, staging, error)
      && (!info->has_trace || cs_v4_write_trace (draft, staging, error))
      && write_identities (draft, folder, error) && copy_sources (draft, copies, folder, error)
      && cs_v4_write_meta (draft, info, copies, staging, error)
      && write_columns (info, folder, error))
    return clear_staging (staging, folder, error);

  clear_staging (staging, NULL, NULL);
  return FALSE;
}
