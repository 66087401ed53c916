#include "formats/tau/cs-tau-names.h"

#include <string.h>

#define THROTTLED "[THROTTLED]"
#define SAMPLE "[SAMPLE] "
#define UNWIND "[UNWIND] "
#define CALLEE_MARK "[@] "

struct _CsTauNames
{
  CsBuilder *builder;
  GRegex *location;
  GHashTable *names;
  GHashTable *paths;
};

CsTauNames *
cs_tau_names_new (CsBuilder *builder)
{
  CsTauNames *self = g_new (CsTauNames, 1);

  *self = (CsTauNames){
    builder,
    g_regex_new ("\\[\\{([^}]*)\\}(?: \\{(\\d*)[^]]*)?\\]", G_REGEX_RAW, 0, NULL),
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref),
  };
  return self;
}

void
cs_tau_names_free (CsTauNames *self)
{
  g_regex_unref (self->location);
  g_hash_table_unref (self->paths);
  g_hash_table_unref (self->names);
  g_free (self);
}

/* Takes the last "[{FILE} {LINE...}]" out of @name, and gives the file, or NULL. */
static char *
take_location (const CsTauNames *self, GString *name, guint32 *line)
{
  const char *last = g_strrstr (name->str, "[{");
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *digits = NULL;
  char *file;
  int start;
  int end;

  if (last == NULL || !g_regex_match (self->location, last, G_REGEX_MATCH_ANCHORED, &match))
    return NULL;

  file = g_match_info_fetch (match, 1);
  digits = g_match_info_fetch (match, 2);
  *line = digits != NULL ? MIN (g_ascii_strtoull (digits, NULL, 10), G_MAXUINT32) : 0;
  g_match_info_fetch_pos (match, 0, &start, &end);
  g_string_erase (name, last - name->str, end);
  return file;
}

static CsTauKind
get_kind (const char *text)
{
  if (g_str_has_prefix (text, SAMPLE))
    return CS_TAU_SAMPLE;
  return g_str_has_prefix (text, "[CONTEXT] ") || g_str_has_prefix (text, UNWIND)
             || g_str_has_prefix (text, "[SUMMARY] ")
           ? CS_TAU_SAMPLE_CALLER
           : CS_TAU_TIMER;
}

/* Samples fall in libraries too, which have no lines, or sources below /usr. */
static CsRole
get_sampled_role (const CsTauName *name, const char *file)
{
  return name->line > 0 && !g_str_has_prefix (file, "/usr/") ? CS_ROLE_TIMER : CS_ROLE_LIBRARY;
}

static CsRole
get_timer_role (const char *name, gboolean is_mpi)
{
  if (is_mpi)
    return CS_ROLE_MPI;
  if (g_str_has_prefix (name, "barrier enter/exit")
      || (g_str_has_prefix (name, "OpenMP_") && strstr (name, "Barrier") != NULL))
    return CS_ROLE_OPENMP_WAIT;
  return CS_ROLE_TIMER;
}

static void
describe (const CsTauNames *self, CsTauName *name, const char *text, gboolean is_mpi)
{
  const gboolean is_frame = name->kind == CS_TAU_SAMPLE || g_str_has_prefix (text, UNWIND);
  const char *callee = is_frame ? strstr (text, CALLEE_MARK) : NULL;
  g_autoptr (GString) bare = g_string_new (callee != NULL ? callee + strlen (CALLEE_MARK)
                                           : is_frame     ? strchr (text, ' ')
                                                          : text);
  guint32 line = 0;
  g_autofree char *file = take_location (self, bare, &line);
  CsFunctionInfo function = { g_strstrip (bare->str), .file = file };

  /* Without a line, a sample names its binary. */
  if (is_frame && line > 0)
    {
      name->file = cs_builder_add_string (self->builder, file);
      name->line = line;
    }
  else if (is_frame || name->kind != CS_TAU_TIMER)
    function.file = NULL;
  else
    function.line = line;

  function.role = is_frame ? get_sampled_role (name, file) : get_timer_role (function.name, is_mpi);
  name->call = cs_builder_describe (self->builder, &function);
}

/* Only a timer's flat line says that it was throttled. */
static CsTauName *
find_name (CsTauNames *self, char *text, gboolean is_mpi)
{
  CsTauName *name;

  if (g_str_has_suffix (g_strstrip (text), THROTTLED))
    text[strlen (text) - strlen (THROTTLED)] = '\0';

  name = g_hash_table_lookup (self->names, g_strchomp (text));
  if (name == NULL)
    {
      name = g_new (CsTauName, 1);
      *name = (CsTauName){ get_kind (text) };
      describe (self, name, text, is_mpi);
      g_hash_table_insert (self->names, g_strdup (text), name);
    }
  return name;
}

const GPtrArray *
cs_tau_names_split (CsTauNames *self, const CsTauLine *line)
{
  GPtrArray *path = g_hash_table_lookup (self->paths, line->name);
  g_auto (GStrv) parts = NULL;

  if (path != NULL)
    return path;

  /* A line's groups are those of its last name. */
  path = g_ptr_array_new ();
  parts = g_strsplit (*line->name != '\0' ? line->name : " ", " => ", -1);
  for (char **part = parts; *part != NULL; part++)
    g_ptr_array_add (path, find_name (self, *part, line->is_mpi && part[1] == NULL));
  g_hash_table_insert (self->paths, g_strdup (line->name), path);
  return path;
}
