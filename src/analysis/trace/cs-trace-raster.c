#include "analysis/trace/cs-trace-raster.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/trace/cs-gpu-state.h"
#include "analysis/trace/cs-trace-call.h"
#include "model/cs-bulk.h"
#include "model/cs-error.h"

#define COARSE_WIDTH 64
#define COARSE_HEIGHT 48
#define MOST_SERVED_CELLS (1U << 26)

/* A key is a label with a tier above it. A cell goes to the highest tier in it. */
#define TIER_SHIFT 30
#define LABEL_MASK ((1U << TIER_SHIFT) - 1)
#define NO_KEY LABEL_MASK

/* The tier of a GPU stream is its CsGpuState. */
enum
{
  TIER_PLAIN = CS_GPU_IDLE,
  TIER_MARKED = CS_GPU_WORK + 1,
};

/* A majority vote, weighted by time. Unlike sums for each procedure, it needs no more memory for
 * more of them. */
typedef struct
{
  guint32 key;
  gint64 lead;
  gint64 marked;
} Vote;

typedef struct
{
  CsTraceRaster *raster;
  gboolean is_coarse;
  const guint32 *keys[2]; /* by whether the track is a GPU's, and by row */
  const gint64 *edges;
} Drawing;

static guint32 *
list_keys (const CsStackCut *cut, const GByteArray *marked, gboolean is_gpu)
{
  const CsTree *tree = cut->tree;
  guint32 *keys = g_memdup2 (cut->labels, (tree->n_rows + 1) * sizeof (guint32));
  g_autofree guint8 *states = is_gpu ? cs_list_gpu_states (tree) : NULL;

  for (CsRow row = 0; is_gpu && row < tree->n_rows; row++)
    keys[row] |= (guint32) states[row] << TIER_SHIFT;

  for (CsRow row = 0; marked != NULL && row < tree->n_rows; row++)
    if (marked->data[row])
      keys[row] |= (guint32) TIER_MARKED << TIER_SHIFT;
  return keys;
}

typedef struct
{
  Vote vote;
  const guint32 *keys;
} Ballot;

G_ALWAYS_INLINE static inline void
cast_cb (CsRow row, gint64 time, gpointer user_data)
{
  Vote *vote = &((Ballot *) user_data)->vote;
  const guint32 key = ((Ballot *) user_data)->keys[row];
  gint64 lead;

  if (G_UNLIKELY ((key | vote->key) >> TIER_SHIFT != TIER_PLAIN))
    {
      vote->marked += key >> TIER_SHIFT == TIER_MARKED ? time : 0;
      if (key >> TIER_SHIFT < vote->key >> TIER_SHIFT)
        return;
      if (key >> TIER_SHIFT > vote->key >> TIER_SHIFT)
        vote->lead = 0;
    }

  /* Without branches, which the processor could not predict. */
  lead = vote->lead - time + (2 * time & -(gint64) (key == vote->key));
  vote->key ^= (vote->key ^ key) & -(guint32) (lead < 0);
  vote->lead = ABS (lead);
}

static void
vote_on_track (const Drawing *self, CsTraceCursor *cursor, guint position, Vote *votes)
{
  const CsTraceRegion *region = self->raster->region;
  const guint32 *keys = self->keys[!!cs_trace_region_get_thread (region, position)->is_gpu_stream];
  const guint track = cs_trace_region_get_track (region, position);

  if (!self->is_coarse)
    cs_trace_cursor_begin (cursor, track, region->range);

  for (guint column = 0; column < self->raster->width; column++)
    {
      const gint64 until = self->edges[column + 1];
      Ballot ballot = { votes[column], keys };

      if (self->is_coarse)
        {
          const gint64 middle = (self->edges[column] + until) / 2;

          cs_trace_cursor_begin (cursor, track, (CsTimeRange){ middle, middle + 1 });
        }
      cs_trace_cursor_visit (cursor, until, cast_cb, &ballot);
      votes[column] = ballot.vote;
    }
}

static void
draw_band (const Drawing *self, CsTraceCursor *cursor, guint band)
{
  const CsTraceRaster *raster = self->raster;
  const guint start = cs_trace_raster_get_band_start (raster, band);
  const guint end = self->is_coarse ? start + 1 : cs_trace_raster_get_band_start (raster, band + 1);
  g_autofree Vote *votes = g_new (Vote, raster->width);

  for (guint column = 0; column < raster->width; column++)
    votes[column] = (Vote){ NO_KEY };

  for (guint position = start; position < end; position++)
    vote_on_track (self, cursor, position, votes);

  for (guint column = 0; column < raster->width; column++)
    {
      const gsize cell = (gsize) band * raster->width + column;
      const gint64 length = self->is_coarse ? 1 : self->edges[column + 1] - self->edges[column];

      raster->labels[cell] =
        votes[column].key != NO_KEY ? votes[column].key & LABEL_MASK : CS_NO_LABEL;
      if (raster->marks != NULL)
        raster->marks[cell] = (guint8) ceil (
          G_MAXUINT8 * MIN ((double) votes[column].marked / (double) length / (end - start), 1));
    }
}

static void
draw_part (CsTraceCursor *cursor, guint part, guint n_parts, gpointer user_data)
{
  const Drawing *self = user_data;

  for (guint band = part; band < self->raster->height && cursor->error == NULL; band += n_parts)
    draw_band (self, cursor, band);
}

static CsTraceRaster *
allocate (CsTraceRegion *region, CsStackCut *cut, const CsRasterOptions *options)
{
  CsTraceRaster *self = g_atomic_rc_box_new0 (CsTraceRaster);

  self->region = cs_trace_region_ref (region);
  self->cut = cs_stack_cut_ref (cut);
  self->width = MAX (MIN (options->width, cs_time_range_get_length (region->range)), 1);
  self->height = MIN (MAX (options->height, 1), region->tracks->len);
  if (options->is_coarse)
    {
      self->width = MIN (self->width, COARSE_WIDTH);
      self->height = MIN (self->height, COARSE_HEIGHT);
    }

  self->labels = cs_bulk_new0 (CsLabel, (gsize) self->width * self->height);
  if (options->marked != NULL)
    self->marks = g_new0 (guint8, (gsize) self->width * self->height + 1);
  return self;
}

static gsize
count_cells (const CsTraceRaster *self)
{
  return (gsize) self->width * self->height;
}

static GVariant *
serve_raster (gpointer experiment, GVariant *arguments, CsProgress *progress, GError **error)
{
  g_auto (CsTraceArguments) asked = { 0 };
  g_autoptr (CsTraceRaster) self = NULL;
  CsRasterOptions options;

  if (!cs_trace_arguments_parse (&asked, experiment, arguments, CS_NEEDS_CUT, progress, error))
    return NULL;

  g_variant_get (asked.details, "(uub)", &options.width, &options.height, &options.is_coarse);
  options.marked = asked.marks;
  if ((guint64) options.width * MAX (options.height, 1) > MOST_SERVED_CELLS)
    {
      cs_fail (error, CS_ERROR_LIMIT, _ ("the picture is too large to be sent"));
      return NULL;
    }

  self = cs_trace_raster_new (asked.region, asked.cut, &options, progress, error);
  return self != NULL
           ? g_variant_new ("(**)", cs_pack (self->labels, count_cells (self), sizeof (CsLabel)),
                            cs_pack (self->marks, self->marks != NULL ? count_cells (self) : 0, 1))
           : NULL;
}

const CsRemoteCall cs_raster_call = CS_TRACE_CALL ("raster", "(uub)", "(ayay)", serve_raster);

static gboolean
fetch (CsTraceRaster *self, const CsRasterOptions *options, CsProgress *progress, GError **error)
{
  g_autoptr (GVariant) result = cs_trace_call (
    &cs_raster_call, self->region, self->cut, options->marked,
    g_variant_new ("(uub)", self->width, self->height, options->is_coarse), progress, error);
  g_autoptr (GVariant) labels = NULL;
  g_autoptr (GVariant) marks = NULL;

  if (result == NULL)
    return FALSE;

  g_variant_get (result, "(**)", &labels, &marks);
  if (!cs_unpack_into (labels, self->labels, count_cells (self), sizeof (CsLabel), error))
    return FALSE;

  for (gsize i = 0; i < count_cells (self); i++)
    if (self->labels[i] >= self->cut->scopes->len && self->labels[i] != CS_NO_LABEL)
      return cs_fail_as_malformed (error);
  return self->marks == NULL || cs_unpack_into (marks, self->marks, count_cells (self), 1, error);
}

static gboolean
draw (CsTraceRaster *self, const CsRasterOptions *options, CsProgress *progress, GError **error)
{
  g_autofree guint32 *cpu_keys = list_keys (self->cut, options->marked, FALSE);
  g_autofree guint32 *gpu_keys =
    cs_trace_region_has_gpu (self->region) ? list_keys (self->cut, options->marked, TRUE) : NULL;
  g_autofree gint64 *edges = g_new (gint64, self->width + 1);
  Drawing drawing = { self, options->is_coarse, { cpu_keys, gpu_keys }, edges };

  for (guint column = 0; column <= self->width; column++)
    edges[column] = cs_time_range_get_edge (self->region->range, column, self->width);
  return cs_trace_region_run (self->region, draw_part, &drawing, progress, error);
}

CsTraceRaster *
cs_trace_raster_new (CsTraceRegion *region,
                     CsStackCut *cut,
                     const CsRasterOptions *options,
                     CsProgress *progress,
                     GError **error)
{
  g_autoptr (CsTraceRaster) self = allocate (region, cut, options);

  return (cs_trace_is_remote (region->trace) ? fetch : draw) (self, options, progress, error)
           ? g_steal_pointer (&self)
           : NULL;
}

CsTraceRaster *
cs_trace_raster_ref (CsTraceRaster *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_raster (gpointer data)
{
  CsTraceRaster *self = data;

  cs_trace_region_unref (self->region);
  cs_stack_cut_unref (self->cut);
  g_free (self->labels);
  g_free (self->marks);
}

void
cs_trace_raster_unref (CsTraceRaster *self)
{
  g_atomic_rc_box_release_full (self, clear_raster);
}
