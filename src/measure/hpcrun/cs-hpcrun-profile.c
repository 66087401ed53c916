#include "measure/hpcrun/cs-hpcrun-profile.h"

#include <glib/gi18n.h>
#include <math.h>

#include "formats/cs-reader.h"
#include "model/cs-error.h"

#define START_SIZE 24
#define FOOTER_SIZE 112
#define FOOTER_SIGNATURE "HPCRUNsm"
#define EPOCH_SIGNATURE "EPOCH___"
#define METRIC_FLAGS_SIZE 16
#define METRIC_TAIL_SIZE 20
#define NODE_SIZE 18
#define VALUE_SIZE 10
#define INDEX_ENTRY_SIZE 12
#define ENCODING_REAL 2
#define KIND_BITS 14
#define FIRST_GPU_STREAM 500
#define FIRST_RANGE_MODULE 65531
#define LAST_RANGE_MODULE 65533

#define MAX_METRICS 16383
#define MAX_IDS 16
#define MAX_TEXT_SIZE (1 << 20)
#define MAX_FORMULA_SIZE 4096

/* Far above any count of events, and low enough that no sum overflows. */
#define MAX_AMOUNT 1e100

typedef enum
{
  SECTION_MODULES = 1,
  SECTION_TREE,
  SECTION_METRICS,
  SECTION_ID_KINDS,
  SECTION_VALUES,
} Section;

typedef struct
{
  CsHpcrunProfile *profile;
  CsReader *reader;
  guint64 at;
  gboolean has_tails;
  guint64 host;
  guint64 rank;
} Parser;

static gboolean
is_sound (const Parser *self)
{
  return self->reader->error == NULL;
}

static const guint8 *
take (Parser *self, gsize size)
{
  self->at += size;
  return cs_reader_peek (self->reader, self->at - size, size);
}

#define TAKE(self, bits) cs_load_be##bits (take (self, (bits) / 8))

static const char *
take_text (Parser *self)
{
  const guint32 length = TAKE (self, 32);
  g_autofree char *text = NULL;

  if (length > MAX_TEXT_SIZE)
    cs_reader_fail (self->reader, _ ("a name is absurdly long"));
  if (!is_sound (self) || !cs_reader_expect_array (self->reader, self->at, length, 1, 1))
    return "";

  text = g_malloc0 (length + 1);
  for (guint32 i = 0; i < length; i += CS_READER_MAX_RECORD)
    memcpy (text + i, take (self, MIN (length - i, CS_READER_MAX_RECORD)),
            MIN (length - i, CS_READER_MAX_RECORD));
  return g_string_chunk_insert_const (self->profile->strings, text);
}

static void
refuse (Parser *self, const char *cause)
{
  if (is_sound (self))
    cs_fail_in_file (&self->reader->error, CS_ERROR_UNSUPPORTED,
                     cs_file_get_path (self->reader->file), "%s", cause);
}

static void
read_pairs (Parser *self)
{
  for (guint32 count = TAKE (self, 32); count > 0 && is_sound (self); count--)
    {
      const char *name = take_text (self);
      const char *value = take_text (self);

      if (g_str_equal (name, "program-name"))
        self->profile->program = value;
      else if (g_str_equal (name, "thread-id"))
        self->profile->thread = g_ascii_strtoull (value, NULL, 10);
      else if (g_str_equal (name, "trace-min-time"))
        self->profile->trace_start = cs_hpcrun_convert_time (g_ascii_strtoull (value, NULL, 10));
      else if (g_str_equal (name, "mpi-rank"))
        self->rank = MAX (g_ascii_strtoll (value, NULL, 10), 0);
      else if (g_str_equal (name, "host-id"))
        self->host = g_ascii_strtoull (value, NULL, 16);
    }
}

/* The numbers in a formula hold only in its own table, which begins at @first. */
static const char *
name_operands (const CsHpcrunProfile *profile, const char *formula, guint first)
{
  g_autoptr (GString) named = g_string_new (NULL);

  for (const char *at = formula; *at != '\0' && named->len <= MAX_FORMULA_SIZE;)
    {
      char *end = NULL;
      const guint64 number =
        *at == '#' && g_ascii_isdigit (at[1]) ? g_ascii_strtoull (at + 1, &end, 10) : G_MAXUINT;

      if (number < profile->metrics->len - first)
        g_string_append_printf (
          named, "{%s}",
          g_array_index (profile->metrics, CsHpcrunMetric, first + number).metric.name);
      else
        g_string_append_c (named, *at);
      at = number < profile->metrics->len - first ? end : at + 1;
    }

  /* What does not parse gives no column. */
  return named->len <= MAX_FORMULA_SIZE ? g_string_chunk_insert (profile->strings, named->str)
                                        : "?";
}

static void
read_metric (Parser *self)
{
  CsHpcrunMetric read = { .metric.amount_per_unit = 1 };
  const guint8 *flags;

  read.metric.name = take_text (self);
  read.metric.description = take_text (self);
  flags = take (self, METRIC_FLAGS_SIZE);
  read.is_real = flags[2] == ENCODING_REAL;
  read.is_of_frame = flags[3] != 0;
  read.metric.columns = MIN (flags[6], CS_COLUMNS_NONE);
  read.metric.has_percent = flags[7] != 0;
  if (flags[2] > ENCODING_REAL)
    cs_reader_fail (self->reader, _ ("a metric is of an unknown kind"));

  read.period = TAKE (self, 64);
  read.metric.formula = take_text (self);
  read.metric.format = take_text (self);
  self->at += self->has_tails ? METRIC_TAIL_SIZE : 0;
  g_array_append_val (self->profile->metrics, read);
}

static void
read_metrics (Parser *self)
{
  GArray *metrics = self->profile->metrics;
  const guint first = metrics->len;
  const guint32 count = TAKE (self, 32);

  if (count > MAX_METRICS - first)
    cs_reader_fail (self->reader, _ ("it lists more metrics than the format can number"));
  for (guint32 i = 0; i < count && is_sound (self); i++)
    read_metric (self);
  for (guint i = first; i < metrics->len; i++)
    {
      CsDraftMetric *metric = &g_array_index (metrics, CsHpcrunMetric, i).metric;

      metric->formula = name_operands (self->profile, metric->formula, first);
    }
}

static void
read_modules (Parser *self)
{
  for (guint32 count = TAKE (self, 32); count > 0 && is_sound (self); count--)
    {
      const guint id = TAKE (self, 16);

      g_hash_table_insert (self->profile->modules, GUINT_TO_POINTER (id),
                           (char *) take_text (self));
      self->at += sizeof (guint64);
    }
}

/* Before version 4, a leaf's id is negated. */
static void
read_node (Parser *self)
{
  CsHpcrunProfile *profile = self->profile;
  const guint8 *bytes = take (self, NODE_SIZE);
  const guint32 stored_id = cs_load_be32 (bytes);
  const guint32 id = profile->version < 4 && stored_id > G_MAXINT32 ? -stored_id : stored_id;
  const guint32 parent = cs_load_be32 (bytes + 4);
  const guint module = cs_load_be16 (bytes + 8);
  CsHpcrunNode node = {
    parent != 0
      ? GPOINTER_TO_UINT (g_hash_table_lookup (profile->node_positions, GUINT_TO_POINTER (parent)))
          - 1
      : CS_HPCRUN_NO_PARENT,
    TRUE,
    module != 0 ? g_hash_table_lookup (profile->modules, GUINT_TO_POINTER (module)) : NULL,
    cs_load_be64 (bytes + 10),
  };

  if (profile->version >= 4)
    node.is_unwound = (*take (self, 1) & 1) != 0;
  if (node.module == NULL && module >= FIRST_RANGE_MODULE && module <= LAST_RANGE_MODULE)
    refuse (self, _ ("the GPU was sampled by ranges, which Callscope cannot read"));
  if ((parent != 0 && node.parent == CS_HPCRUN_NO_PARENT) || (module != 0 && node.module == NULL))
    cs_reader_fail (self->reader, _ ("it refers to a caller or a module that it does not list"));

  g_array_append_val (profile->nodes, node);
  g_hash_table_insert (profile->node_positions, GUINT_TO_POINTER (id),
                       GUINT_TO_POINTER (profile->nodes->len));
}

static void
add_value (Parser *self, guint32 node, guint32 position, guint64 bits)
{
  const CsHpcrunMetric *metric = &g_array_index (self->profile->metrics, CsHpcrunMetric, position);
  const CsHpcrunValue value = { node, position,
                                (metric->is_real ? cs_double_from_bits (bits) : (double) bits)
                                  * (double) metric->period };

  if (*metric->metric.formula != '\0' || value.amount == 0)
    return;
  if (!(fabs (value.amount) < MAX_AMOUNT))
    cs_reader_fail (self->reader, _ ("a value is not a number"));
  g_array_append_val (self->profile->values, value);
}

static void
read_epoch (Parser *self)
{
  CsHpcrunProfile *profile = self->profile;
  const guint first = profile->metrics->len;
  guint64 n_nodes;

  if (memcmp (take (self, strlen (EPOCH_SIGNATURE)), EPOCH_SIGNATURE, strlen (EPOCH_SIGNATURE))
      != 0)
    cs_reader_fail (self->reader, _ ("an epoch does not begin where the one before ends"));
  if ((TAKE (self, 64) & 1) != 0)
    refuse (self, _ ("the file has logical call paths, which Callscope cannot read"));
  self->at += sizeof (guint64) + sizeof (guint32);
  read_pairs (self);
  read_metrics (self);
  read_modules (self);

  n_nodes = TAKE (self, 64);
  cs_reader_expect_array (self->reader, self->at, n_nodes, NODE_SIZE, NODE_SIZE);
  for (guint64 i = 0; i < n_nodes && is_sound (self); i++)
    {
      read_node (self);
      for (guint metric = first; metric < profile->metrics->len; metric++)
        add_value (self, profile->nodes->len - 1, metric, TAKE (self, 64));
    }
}

/* A thread of a CPU may have as high a number as a stream. */
static gboolean
is_gpu_stream (const CsHpcrunProfile *profile)
{
  gboolean has_gpu = FALSE;

  for (guint i = 0; i < profile->metrics->len; i++)
    has_gpu |=
      g_str_has_prefix (g_array_index (profile->metrics, CsHpcrunMetric, i).metric.name, "GKER");
  return profile->thread >= FIRST_GPU_STREAM && has_gpu;
}

static void
read_epochs (Parser *self)
{
  CsHpcrunProfile *profile = self->profile;

  do
    read_epoch (self);
  while (is_sound (self) && self->at != cs_file_get_size (self->reader->file));

  g_array_append_vals (profile->ids,
                       (CsHpcrunId[]){
                         { "NODE", CS_HPCRUN_ID_LOCAL, self->host },
                         { "RANK", CS_HPCRUN_ID_ONLY_LOGICAL, self->rank, self->rank },
                         { is_gpu_stream (profile) ? "GPUSTREAM" : "THREAD",
                           CS_HPCRUN_ID_ONLY_LOGICAL, profile->thread, profile->thread },
                       },
                       3);
}

static void
go_to (Parser *self, Section section)
{
  self->at = cs_reader_be64 (self->reader, cs_file_get_size (self->reader->file) - FOOTER_SIZE
                                             + 2 * sizeof (guint64) * section);
}

static void
read_ids (Parser *self)
{
  g_autoptr (GHashTable) kinds = g_hash_table_new (NULL, NULL);
  guint count;

  go_to (self, SECTION_ID_KINDS);
  for (count = TAKE (self, 16); count > 0 && is_sound (self); count--)
    {
      const guint kind = TAKE (self, 16);

      g_hash_table_insert (kinds, GUINT_TO_POINTER (kind), (char *) take_text (self));
    }

  go_to (self, SECTION_VALUES);
  count = TAKE (self, 16);
  if (count == 0 || count > MAX_IDS)
    cs_reader_fail (self->reader, _ ("the thread’s identity is invalid"));
  for (; count > 0 && is_sound (self); count--)
    {
      const guint kind = TAKE (self, 16);
      CsHpcrunId id = { g_hash_table_lookup (kinds, GUINT_TO_POINTER (kind % (1 << KIND_BITS))),
                        kind >> KIND_BITS };

      id.physical = TAKE (self, 64);
      id.logical = TAKE (self, 64);
      if (id.kind == NULL)
        cs_reader_fail (self->reader, _ ("the thread’s identity is invalid"));
      g_array_append_val (self->profile->ids, id);
    }
}

/* Each entry of the index says where a node's values begin, and so where those before it end. */
static void
read_values (Parser *self)
{
  const guint64 n_values = TAKE (self, 64);
  const guint32 n_nodes = TAKE (self, 32);
  const guint64 index = self->at + n_values * VALUE_SIZE;
  guint64 value = 0;

  cs_reader_expect_array (self->reader, self->at, n_values, VALUE_SIZE, VALUE_SIZE);
  for (guint64 i = 0; i < n_nodes && is_sound (self); i++)
    {
      const guint32 id = cs_reader_be32 (self->reader, index + i * INDEX_ENTRY_SIZE);
      const guint32 node = GPOINTER_TO_UINT (
        g_hash_table_lookup (self->profile->node_positions, GUINT_TO_POINTER (id)));
      const guint64 end =
        cs_reader_be64 (self->reader, index + (i + 1) * INDEX_ENTRY_SIZE + sizeof id);

      if (node == 0 || end < value || end > n_values)
        cs_reader_fail (self->reader, _ ("its values do not match its call tree"));
      for (; value < end && is_sound (self); value++)
        {
          const guint64 bits = TAKE (self, 64);
          const guint metric = TAKE (self, 16);

          if (metric < self->profile->metrics->len)
            add_value (self, node - 1, metric, bits);
          else
            cs_reader_fail (self->reader, _ ("a value belongs to no metric"));
        }
    }
  if (value != n_values)
    cs_reader_fail (self->reader, _ ("its values do not match its call tree"));
}

static void
read_sections (Parser *self)
{
  guint64 n_nodes;

  go_to (self, SECTION_MODULES);
  read_modules (self);
  go_to (self, SECTION_METRICS);
  read_metrics (self);

  go_to (self, SECTION_TREE);
  n_nodes = TAKE (self, 64);
  cs_reader_expect_array (self->reader, self->at, n_nodes, NODE_SIZE + 1, NODE_SIZE + 1);
  for (guint64 i = 0; i < n_nodes && is_sound (self); i++)
    read_node (self);

  read_ids (self);
  read_values (self);
}

static CsHpcrunProfile *
parse (CsFile *file, guint version, gboolean has_tails, GError **error)
{
  g_autoptr (CsReader) reader = cs_reader_new (file);
  g_autoptr (CsHpcrunProfile) profile = g_new (CsHpcrunProfile, 1);
  Parser parser = { profile, reader, START_SIZE, has_tails };

  *profile = (CsHpcrunProfile){
    .version = version,
    .program = "",
    .ids = g_array_new (FALSE, FALSE, sizeof (CsHpcrunId)),
    .metrics = g_array_new (FALSE, FALSE, sizeof (CsHpcrunMetric)),
    .modules = g_hash_table_new (NULL, NULL),
    .nodes = g_array_new (FALSE, FALSE, sizeof (CsHpcrunNode)),
    .node_positions = g_hash_table_new (NULL, NULL),
    .values = g_array_new (FALSE, FALSE, sizeof (CsHpcrunValue)),
    .strings = g_string_chunk_new (4096),
  };
  read_pairs (&parser);
  if (version == 4)
    read_sections (&parser);
  else
    read_epochs (&parser);
  return cs_reader_check (reader, error) ? g_steal_pointer (&profile) : NULL;
}

static gboolean
has_footer (const CsFile *file)
{
  char end[sizeof FOOTER_SIGNATURE] = { 0 };

  return cs_file_get_size (file) >= START_SIZE + FOOTER_SIZE
         && cs_file_read (file, cs_file_get_size (file) - strlen (FOOTER_SIGNATURE), end,
                          strlen (FOOTER_SIGNATURE), NULL)
         && g_str_equal (end, FOOTER_SIGNATURE);
}

/* 0 on failure. */
static guint
read_version (const CsFile *file, GError **error)
{
  const char *path = cs_file_get_path (file);
  char start[START_SIZE + 1] = { 0 };
  const char *version = start + strlen (CS_HPCRUN_SIGNATURE);

  if (cs_file_get_size (file) >= START_SIZE && !cs_file_read (file, 0, start, START_SIZE, error))
    return 0;
  if (cs_file_get_size (file) < START_SIZE
      || (g_str_equal (version, "04.00b") && !has_footer (file)))
    return cs_fail_in_file (error, CS_ERROR_DAMAGED, path,
                            _ ("the file is unfinished; the job may have been killed"));
  if (!g_str_has_prefix (start, CS_HPCRUN_SIGNATURE)
      || !g_regex_match_simple ("^[0-9]{2}[.][0-9]{2}b$", version, G_REGEX_RAW, 0))
    return cs_fail_in_file (error, CS_ERROR_DAMAGED, path, _ ("the file is damaged"));
  if (!g_strv_contains ((const char *const[]){ "02.00b", "03.00b", "04.00b", NULL }, version))
    return cs_fail_in_file (
      error, CS_ERROR_UNSUPPORTED, path,
      _ ("the file has version %.5s, but Callscope reads only 02.00, 03.00 and 04.00"), version);
  return version[1] - '0';
}

/* Metrics gained their tail in 2017 without a new version. */
CsHpcrunProfile *
cs_hpcrun_profile_read (const char *path, GError **error)
{
  g_autoptr (CsFile) file = cs_file_open (path, error);
  const guint version = file != NULL ? read_version (file, error) : 0;
  CsHpcrunProfile *older = version == 2 ? parse (file, version, FALSE, NULL) : NULL;

  return version == 0 || older != NULL ? older : parse (file, version, TRUE, error);
}

void
cs_hpcrun_profile_free (CsHpcrunProfile *self)
{
  g_array_unref (self->ids);
  g_array_unref (self->metrics);
  g_hash_table_unref (self->modules);
  g_array_unref (self->nodes);
  g_hash_table_unref (self->node_positions);
  g_array_unref (self->values);
  g_string_chunk_free (self->strings);
  g_free (self);
}
