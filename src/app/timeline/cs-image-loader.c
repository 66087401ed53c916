#include "app/timeline/cs-image-loader.h"

#include "app/timeline/cs-trace-request.h"

/* About a twentieth of a second's reading. */
#define MANY_RECORDS 4000000

struct _CsImageLoader
{
  GObject parent_instance;

  CsTimelineState *state;
  gboolean is_thumbnail;
  CsJob *job;
  CsTraceRequest *asked;
  gboolean needs_refining;

  CsTimelineImage *image;
  CsTimelineImage *backdrop; /* coarse, for what an earlier image does not cover */
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (CsImageLoader, cs_image_loader, G_TYPE_OBJECT)

static gpointer
image_worker (gconstpointer data, CsProgress *progress, GError **error)
{
  const CsTraceRequest *request = data;
  g_autoptr (CsTraceRaster) raster =
    cs_trace_raster_new (request->region, request->cut, &request->options, progress, error);

  return raster != NULL ? cs_timeline_image_new (raster, request->colors, request->palette) : NULL;
}

static gint64
get_cell_length (const CsTraceRaster *raster)
{
  return cs_time_range_get_length (raster->region->range) / raster->width;
}

static gboolean
is_better (const CsTimelineImage *earlier, const CsTimelineImage *coarse)
{
  return earlier != NULL && earlier->raster->cut == coarse->raster->cut
         && (earlier->raster->marks == NULL) == (coarse->raster->marks == NULL)
         && get_cell_length (earlier->raster) < get_cell_length (coarse->raster);
}

static void
image_made_cb (gpointer owner, gpointer image, const GError *error)
{
  CsImageLoader *self = owner;

  g_clear_pointer (&self->backdrop, cs_timeline_image_free);
  if (image != NULL && self->needs_refining && is_better (self->image, image))
    {
      self->backdrop = image;
    }
  else
    {
      g_clear_pointer (&self->image, cs_timeline_image_free);
      self->image = image;
    }

  if (image != NULL && self->needs_refining)
    cs_job_start (self->job, cs_trace_request_copy (self->asked));
  self->needs_refining = FALSE;
  g_signal_emit (self, changed_signal, 0);
  cs_timeline_state_note_read (self->state, error);
}

static void
cs_image_loader_finalize (GObject *object)
{
  CsImageLoader *self = CS_IMAGE_LOADER (object);

  g_clear_object (&self->job);
  g_clear_object (&self->state);
  g_clear_pointer (&self->asked, cs_trace_request_free);
  g_clear_pointer (&self->image, cs_timeline_image_free);
  g_clear_pointer (&self->backdrop, cs_timeline_image_free);

  G_OBJECT_CLASS (cs_image_loader_parent_class)->finalize (object);
}

static void
cs_image_loader_class_init (CsImageLoaderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_image_loader_finalize;

  changed_signal = g_signal_new ("changed", CS_TYPE_IMAGE_LOADER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
cs_image_loader_init (CsImageLoader *self)
{
  static const CsJobFuncs funcs = { image_worker, image_made_cb, cs_trace_request_free,
                                    (GDestroyNotify) cs_timeline_image_free };

  self->job = cs_job_new (&funcs, self);
}

CsImageLoader *
cs_image_loader_new (CsTimelineState *state, gboolean is_thumbnail)
{
  CsImageLoader *self = g_object_new (CS_TYPE_IMAGE_LOADER, NULL);

  self->state = g_object_ref (state);
  self->is_thumbnail = is_thumbnail;
  return self;
}

CsJob *
cs_image_loader_get_job (const CsImageLoader *self)
{
  return self->job;
}

void
cs_image_loader_load (CsImageLoader *self, const CsTimelineLayout *layout)
{
  const CsHighlight *highlight = cs_timeline_state_get_highlight (self->state);
  CsTraceRequest wanted = {
    .region = layout->region,
    .cut = cs_timeline_state_get_cut (self->state),
    .options = { cs_timeline_layout_count_columns (layout), cs_timeline_layout_count_bands (layout),
                 highlight != NULL ? highlight->contexts : NULL },
    .colors = cs_timeline_state_get_colors (self->state),
    .palette = cs_timeline_state_get_palette (self->state),
  };

  /* So that a change of height alone reads nothing. */
  wanted.options.height = MIN (wanted.options.height, layout->region->lines->len);
  if (!cs_trace_request_update (&self->asked, &wanted))
    return;

  wanted.options.is_coarse = cs_trace_region_estimate_records (layout->region) > MANY_RECORDS;
  self->needs_refining = wanted.options.is_coarse && !self->is_thumbnail;
  cs_job_start (self->job, cs_trace_request_copy (&wanted));
}

const CsTimelineImage *
cs_image_loader_get_image (const CsImageLoader *self)
{
  return self->image;
}

void
cs_image_loader_draw (const CsImageLoader *self,
                      const CsTimelineLayout *layout,
                      cairo_t *cr,
                      const CsChartStyle *style)
{
  if (self->backdrop != NULL)
    cs_timeline_image_paint (self->backdrop, layout, cr);

  if (self->image != NULL && self->is_thumbnail)
    cs_timeline_image_paint (self->image, layout, cr);
  else if (self->image != NULL)
    cs_timeline_image_draw (self->image, layout, cr, style);
}
