#include "formats/xml/cs-xml-thread-files.h"

#include <glib/gi18n.h>

#include "formats/xml/cs-xml-members.h"
#include "model/cs-column.h"
#include "model/cs-error.h"
#include "model/cs-scope.h"

#define SIGNATURE "HPCPROF-metricdb__"
#define HEADER_SIZE 32

typedef enum
{
  NAME_PLAIN,
  NAME_HEADERLESS,
  NAME_MERGED,
  N_NAME_TYPES,
} NameType;

static const char *const name_endings[] = { ".metric-db", ".hpcprof-metrics", ".mdb" };

static const char *const name_patterns[] = {
  [NAME_PLAIN] = CS_XML_THREAD_FIELDS "-\\d+\\.metric-db$",
  [NAME_HEADERLESS] = CS_XML_THREAD_FIELDS "(?:\\.hpcrun)?\\.hpcprof-metrics$",
  [NAME_MERGED] = "^experiment(?:-(\\d{1,9}))?\\.mdb$",
};

static void
clear_matrix (gpointer data)
{
  g_ref_string_release (((CsXmlMatrix *) data)->path);
}

static GArray *
new_matrices (void)
{
  GArray *matrices = g_array_new (FALSE, FALSE, sizeof (CsXmlMatrix));

  g_array_set_clear_func (matrices, clear_matrix);
  return matrices;
}

static void
free_group (gpointer data)
{
  g_array_unref (((CsXmlGroup *) data)->matrices);
  g_free (data);
}

static CsXmlGroup *
ensure_group (CsXmlThreadFiles *self, guint number)
{
  CsXmlGroup *group;
  guint position = 0;

  for (; position < self->groups->len; position++)
    {
      group = g_ptr_array_index (self->groups, position);
      if (group->number == number)
        return group;
      if (group->number > number)
        break;
    }

  group = g_new (CsXmlGroup, 1);
  *group = (CsXmlGroup){ number, new_matrices () };
  g_ptr_array_insert (self->groups, (int) position, group);
  return group;
}

static void
add_matrix (GArray *matrices, const CsReader *reader, CsXmlMatrix matrix)
{
  matrix.path = g_ref_string_new_intern (cs_file_get_path (reader->file));
  matrix.stamp = *cs_file_get_stamp (reader->file);

  g_array_append_val (matrices, matrix);
}

static gboolean
read_header (CsReader *reader, guint64 start, guint64 end, guint32 n_nodes, CsXmlMatrix *matrix)
{
  const guint8 *header = cs_reader_peek (reader, start, HEADER_SIZE);
  const guint32 n_rows = cs_load_be32 (header + 24);
  guint64 size;

  matrix->offset = start + HEADER_SIZE;
  matrix->n_columns = cs_load_be32 (header + 28);
  if (memcmp (header, SIGNATURE, strlen (SIGNATURE)) != 0)
    return cs_reader_fail (reader, _ ("it does not begin like a file of per-thread values"));
  if (end < matrix->offset
      || !g_uint64_checked_mul (&size, (guint64) n_rows * matrix->n_columns, sizeof (double))
      || size != end - matrix->offset)
    return cs_reader_fail (reader, _ ("its size is not what its header says"));
  if (n_rows != n_nodes)
    return cs_reader_fail (reader, _ ("its size does not fit the call tree"));
  return TRUE;
}

static gboolean
measure_headerless (CsReader *reader, guint32 n_nodes, CsXmlMatrix *matrix)
{
  const guint64 size = cs_file_get_size (reader->file);
  const guint64 column_size = (guint64) n_nodes * sizeof (guint64);

  if (size == 0 || size % column_size != 0 || size / column_size > G_MAXUINT32)
    return cs_reader_fail (reader, _ ("its size does not fit the call tree"));

  matrix->n_columns = size / column_size;
  matrix->holds_integers = TRUE;
  return TRUE;
}

static GArray *
read_merged (CsReader *reader, guint32 n_nodes)
{
  gboolean is_whole;
  g_autoptr (GArray) members = cs_xml_list_members (reader, &is_whole);
  GArray *matrices = new_matrices ();

  if (!is_whole)
    cs_reader_fail (reader, _ ("it is cut short"));

  for (guint i = 0; i < members->len && reader->error == NULL; i++)
    {
      const CsXmlMember *member = &g_array_index (members, CsXmlMember, i);
      CsXmlMatrix matrix = { .thread = member->thread };

      if (read_header (reader, member->start, MIN (member->end, cs_file_get_size (reader->file)),
                       n_nodes, &matrix))
        add_matrix (matrices, reader, matrix);
    }
  return matrices;
}

static gboolean
add_file (CsXmlThreadFiles *self,
          const char *path,
          NameType type,
          const GMatchInfo *match,
          guint32 n_nodes,
          GError **error)
{
  const guint number = cs_xml_name_get_group (match);
  g_autoptr (CsFile) file = cs_file_open (path, error);
  g_autoptr (CsReader) reader = file != NULL ? cs_reader_new (file) : NULL;
  CsXmlMatrix matrix = { .thread = CS_THREAD_INIT };

  if (reader == NULL)
    return FALSE;

  if (type == NAME_MERGED)
    {
      g_autoptr (GArray) matrices = read_merged (reader, n_nodes);

      /* After a merge that was interrupted, take whichever form has more threads. */
      if (reader->error == NULL && matrices->len > 0
          && matrices->len > ensure_group (self, number)->matrices->len)
        {
          g_array_unref (ensure_group (self, number)->matrices);
          ensure_group (self, number)->matrices = g_steal_pointer (&matrices);
        }
      return cs_reader_check (reader, error);
    }

  matrix.thread = cs_xml_name_get_thread (match);
  if (type == NAME_PLAIN ? read_header (reader, 0, cs_file_get_size (file), n_nodes, &matrix)
                         : measure_headerless (reader, n_nodes, &matrix))
    add_matrix (ensure_group (self, number)->matrices, reader, matrix);
  self->has_integers |= matrix.holds_integers;
  return cs_reader_check (reader, error);
}

static void
consider_file (CsXmlThreadFiles *self,
               const char *folder,
               const char *name,
               NameType type,
               const GRegex *regex,
               guint32 n_nodes)
{
  GError **refusal = self->first_refusal == NULL ? &self->first_refusal : NULL;
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *path = NULL;

  self->has_trace |= g_str_has_suffix (name, ".hpctrace") || g_str_equal (name, "experiment.mt");
  if (!g_str_has_suffix (name, name_endings[type]))
    return;

  path = g_build_filename (folder, name, NULL);
  if (g_regex_match (regex, name, 0, &match)
        ? !add_file (self, path, type, match, n_nodes, refusal)
        : !cs_fail_in_file (refusal, CS_ERROR_FORMAT, path,
                            _ ("its name is not of the form that says which threads it holds")))
    self->n_refused++;
}

CsXmlThreadFiles *
cs_xml_thread_files_find (const char *folder, guint32 n_nodes, CsProgress *progress, GError **error)
{
  g_autoptr (CsXmlThreadFiles) self = g_new0 (CsXmlThreadFiles, 1);
  g_autoptr (GPtrArray) names = cs_list_folder (folder);

  self->groups = g_ptr_array_new_with_free_func (free_group);
  cs_progress_begin (progress, _ ("Finding per-thread values"));
  for (NameType type = 0; type < N_NAME_TYPES; type++)
    {
      g_autoptr (GRegex) regex = g_regex_new (name_patterns[type], G_REGEX_RAW, 0, NULL);

      for (guint i = 0; i < names->len; i++)
        {
          if (!cs_progress_update (progress, type == NAME_PLAIN ? i : names->len, names->len,
                                   error))
            return NULL;
          consider_file (self, folder, g_ptr_array_index (names, i), type, regex, n_nodes);
        }
    }
  return g_steal_pointer (&self);
}

void
cs_xml_thread_files_free (CsXmlThreadFiles *self)
{
  g_ptr_array_unref (self->groups);
  g_clear_error (&self->first_refusal);
  g_free (self);
}

const char *
cs_xml_group_describe_files (const CsXmlGroup *self)
{
  const CsXmlMatrix *first = &g_array_index (self->matrices, CsXmlMatrix, 0);

  if (g_str_has_suffix (first->path, name_endings[NAME_MERGED]))
    return cs_path_get_base (first->path);
  return first->holds_integers ? "*.hpcprof-metrics" : "*.metric-db";
}

gboolean
cs_xml_matrix_open (const CsXmlMatrix *self, CsReader **reader, GError **error)
{
  g_autoptr (CsFile) file = NULL;

  if (*reader != NULL && g_str_equal (cs_file_get_path ((*reader)->file), self->path))
    return TRUE;
  if (*reader != NULL && !cs_reader_check (*reader, error))
    return FALSE;

  g_clear_pointer (reader, cs_reader_free);
  file = cs_file_reopen (self->path, &self->stamp, error);
  if (file == NULL)
    return FALSE;

  *reader = cs_reader_new (file);
  return TRUE;
}

double
cs_xml_matrix_read (const CsXmlMatrix *self, CsReader *reader, guint32 id, guint column)
{
  guint64 bits;

  if (id == 0 || column >= self->n_columns)
    return cs_reader_fail (reader, _ ("it lacks a column or a node that experiment.xml lists"));

  bits = cs_reader_be64 (
    reader, self->offset + sizeof (double) * ((guint64) (id - 1) * self->n_columns + column));
  return self->holds_integers ? (double) bits : cs_value_from_stored (cs_double_from_bits (bits));
}
