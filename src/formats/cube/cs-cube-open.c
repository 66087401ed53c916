#include "formats/cube/cs-cube-open.h"

#include <glib/gi18n.h>

#include "formats/building/cs-column-info.h"
#include "formats/cube/cs-cube-source.h"
#include "model/cs-display-name.h"
#include "model/cs-error.h"

#define SUFFIX ".cubex"
#define USUAL_NAME "profile" SUFFIX
#define NO_COLUMN G_MAXUINT
#define MOST_NAMED 5

/* In the order of the columns. */
enum
{
  TIME,
  VISITS,
  PER_VISIT,
  OTHERS,
};

typedef struct
{
  CsCubeAnchor *anchor;
  GHashTable *members;
  GPtrArray *columns; /* of CsCubeColumn */
  GArray *infos;
  GPtrArray *left_out; /* names */
  guint time;
  guint visits;
} Opening;

static void
opening_clear (Opening *self)
{
  g_clear_pointer (&self->anchor, cs_cube_anchor_free);
  g_clear_pointer (&self->members, g_hash_table_unref);
  g_ptr_array_unref (self->columns);
  g_array_unref (self->infos);
  g_ptr_array_unref (self->left_out);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Opening, opening_clear)

static gboolean
is_container (const CsFileStart *start)
{
  return cs_cube_is_container (start->bytes, start->size);
}

static gboolean
is_member (const char *name)
{
  return g_str_has_suffix (name, SUFFIX) || g_str_equal (name, CS_CUBE_ANCHOR);
}

/* Scalasca leaves further files beside Score-P's. */
static char *
find_main_file (const char *folder, GError **error)
{
  g_autoptr (GPtrArray) names = cs_list_folder (folder);
  const char *found[2] = { NULL };

  for (guint i = 0; i < names->len; i++)
    if (g_str_equal (names->pdata[i], USUAL_NAME))
      return g_build_filename (folder, USUAL_NAME, NULL);
    else if (g_str_has_suffix (names->pdata[i], SUFFIX))
      found[found[0] != NULL] = names->pdata[i];

  if (found[1] == NULL)
    return g_build_filename (folder, found[0] != NULL ? found[0] : CS_CUBE_ANCHOR, NULL);

  cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, folder,
                   _ ("the folder holds several Cube files, such as %s and %s; open one of them"),
                   found[0], found[1]);
  return NULL;
}

static CsUnit
get_unit (const char *word)
{
  if (g_str_equal (word, "sec") || g_str_equal (word, "s"))
    return CS_UNIT_SECONDS;
  return g_ascii_strncasecmp (word, "byte", strlen ("byte")) == 0 ? CS_UNIT_BYTES : CS_UNIT_NONE;
}

/* Score-P adds these up over a kernel's launches, although only their mean says anything. */
static gboolean
is_launch_property (const char *name)
{
  return g_strv_contains ((const char *const[]){ "blocks_per_grid", "threads_per_block",
                                                 "threads_per_kernel", "static_shared_mem",
                                                 "dynamic_shared_mem", "local_mem_total",
                                                 "registers_per_thread", NULL },
                          name);
}

/* Derived metrics have only a program in CubePL. */
static gboolean
is_readable (const CsCubeMetric *metric)
{
  return cs_cube_find_type (metric->value_type) != NULL && *metric->name != '\0'
         && g_strv_contains ((const char *const[]){ "INCLUSIVE", "EXCLUSIVE", "", NULL },
                             metric->type);
}

static gboolean
add_metric (Opening *self, const CsCubeMetric *metric, GError **error)
{
  const CsCubeAnchor *anchor = self->anchor;
  const guint position = self->columns->len;
  CsCubeRows *rows = cs_cube_rows_open (self->members, anchor, metric, error);
  CsCubeColumn *visits = self->visits != NO_COLUMN && is_launch_property (metric->name)
                           ? self->columns->pdata[self->visits]
                           : NULL;
  CsColumnInfo info = { metric->name,
                        visits != NULL ? _ ("The mean of a kernel’s launches")
                                       : metric->description,
                        get_unit (metric->unit), .order = OTHERS };

  if (rows == NULL)
    return FALSE;

  g_ptr_array_add (self->columns, cs_cube_column_new (
                                    anchor->tree, anchor->threads->len, rows,
                                    cs_cube_find_type (metric->value_type)->combination, visits));
  info.is_additive = cs_cube_column_is_additive (self->columns->pdata[position]);
  info.has_cost[CS_COST_INCLUSIVE] = TRUE;
  info.has_cost[CS_COST_EXCLUSIVE] = info.is_additive;
  info.is_hidden = metric->is_ghost || metric->parent != 0;
  info.alias = *metric->title != '\0' ? metric->title : NULL;
  if (metric->parent != 0)
    info.part_of = g_array_index (anchor->metrics, CsCubeMetric, metric->parent - 1).name;

  if (info.is_additive && g_ascii_strcasecmp (metric->name, "time") == 0)
    {
      self->time = position;
      info.order = TIME;
    }
  else if (info.is_additive && g_ascii_strcasecmp (metric->name, "visits") == 0)
    {
      self->visits = position;
      info.order = VISITS;
    }
  g_array_append_val (self->infos, info);
  return TRUE;
}

static gboolean
add_metrics (Opening *self, GError **error)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->anchor->metrics->len; i++)
    {
      const CsCubeMetric *metric = &g_array_index (self->anchor->metrics, CsCubeMetric, i);

      if (!is_readable (metric) || !g_hash_table_add (names, (gpointer) metric->name))
        g_ptr_array_add (self->left_out, (gpointer) metric->name);
      else if (!add_metric (self, metric, error))
        return FALSE;
    }

  if (self->time != NO_COLUMN && self->visits != NO_COLUMN)
    g_array_append_vals (
      self->infos,
      &(CsColumnInfo){ "time per visit",
                       _ ("The time of all threads, divided by the row’s own visits"),
                       g_array_index (self->infos, CsColumnInfo, self->time).unit,
                       .has_cost = { TRUE, TRUE }, .order = PER_VISIT, .factor = 1,
                       .numerator = self->time, .denominator = self->visits, .is_per_call = TRUE },
      1);
  return TRUE;
}

static void
warn_of_left_out (CsExperiment *experiment, const GPtrArray *names)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < MIN (names->len, MOST_NAMED); i++)
    g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", (const char *) names->pdata[i]);
  if (names->len > 0)
    cs_experiment_add_warning (
      experiment,
      _ ("Metrics that are derived, or whose values are not single numbers, are left out: %s%s"),
      list->str, names->len > MOST_NAMED ? ", …" : ".");
}

/* Newer versions of Score-P name the outermost context after the executable. Otherwise a file with
 * the usual name goes by its folder's. */
static char *
dup_title (const CsTree *tree, const char *path)
{
  const CsScope top = cs_tree_get_scope (tree, MIN (1, tree->n_rows - 1));
  g_autofree char *whole_path = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (whole_path);
  g_autofree char *folder_name = cs_path_dup_display_name (folder);

  if (tree->n_rows > 1 && *top.file == '\0' && !g_str_equal (top.procedure, "PARALLEL"))
    return g_strdup (top.procedure);
  return g_strdup (
    g_str_equal (cs_path_get_base (path), USUAL_NAME) ? cs_path_get_base (folder_name) : "");
}

static CsExperiment *
make_experiment (const Opening *self, const char *path, const double *totals)
{
  const CsCubeAnchor *anchor = self->anchor;
  g_autoptr (CsThreadList) threads =
    cs_thread_list_new ((gconstpointer) anchor->threads->data, anchor->threads->len);
  g_autoptr (CsCubeSource) source = cs_cube_source_new (anchor->tree, self->columns, threads);
  g_autofree char *format = g_strdup_printf (
    *anchor->creator != '\0' ? "Cube %s (%s)" : "Cube %s%s", anchor->version, anchor->creator);
  g_autofree char *title = dup_title (anchor->tree, path);
  CsExperimentInfo info = { .path = path,
                            .format = format,
                            .title = title,
                            .n_contexts = anchor->tree->n_rows - 1,
                            .n_threads = anchor->threads->len,
                            .is_single_file = TRUE,
                            .lacks_modules = TRUE,
                            .precision = CS_FULL_PRECISION };
  CsExperiment *experiment;

  info.precision.has_derived_self = TRUE;
  if (cs_thread_list_count_gpu_streams (threads) > 0)
    info.description =
      _ ("Time is added up over CPU threads and GPU streams, which ran side by side.");

  experiment = cs_experiment_new (&info, anchor->tree, CS_SUMMARY_SOURCE (source));
  cs_experiment_add_thread_source (experiment, CS_THREAD_SOURCE (source));
  cs_experiment_add_columns (experiment, self->infos, totals);
  warn_of_left_out (experiment, self->left_out);
  return experiment;
}

static gboolean
read_definitions (Opening *self,
                  const char *path,
                  gboolean is_unpacked,
                  CsProgress *progress,
                  GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  const CsCubeMember *anchor;

  self->members =
    is_unpacked ? cs_cube_list_loose_members (folder, error) : cs_cube_list_members (path, error);
  if (self->members == NULL)
    return FALSE;

  anchor = g_hash_table_lookup (self->members, CS_CUBE_ANCHOR);
  if (anchor == NULL)
    cs_fail_in_file (error, CS_ERROR_DAMAGED, path,
                     _ ("the Cube file is incomplete: anchor.xml is missing"));
  else
    self->anchor = cs_cube_anchor_read (anchor, progress, error);
  return self->anchor != NULL && add_metrics (self, error);
}

static CsExperiment *
open_cube (const CsOpenRequest *request, GError **error)
{
  const gboolean is_folder = g_file_test (request->path, G_FILE_TEST_IS_DIR);
  g_autofree char *path =
    is_folder ? find_main_file (request->path, error) : g_strdup (request->path);
  g_auto (Opening) self = { .columns =
                              g_ptr_array_new_with_free_func ((GDestroyNotify) cs_cube_column_free),
                            .infos = g_array_new (FALSE, FALSE, sizeof (CsColumnInfo)),
                            .left_out = g_ptr_array_new (),
                            .time = NO_COLUMN,
                            .visits = NO_COLUMN };
  g_autofree double *totals = NULL;

  if (path == NULL
      || !read_definitions (&self, path, g_str_equal (cs_path_get_base (path), CS_CUBE_ANCHOR),
                            request->progress, error))
    return NULL;

  totals = g_new0 (double, self.infos->len);
  cs_progress_begin (request->progress, _ ("Adding up the threads"));
  for (guint i = 0; i < self.columns->len; i++)
    if (!cs_cube_column_read_total (self.columns->pdata[i], &totals[i], request->progress, error))
      return NULL;
  return make_experiment (&self, path, totals);
}

static gboolean
is_loose_anchor (const CsFileStart *start)
{
  return g_str_equal (cs_path_get_base (start->request->path), CS_CUBE_ANCHOR)
         && strstr (start->text, "<cube") != NULL;
}

const CsFormat cs_cube_format = { .is_binary = is_container,
                                  .is_text = is_loose_anchor,
                                  .is_member = is_member,
                                  .open = open_cube };
