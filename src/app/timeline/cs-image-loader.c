#include "app/timeline/cs-image-loader.h"

#include "app/state/cs-steps.h"
#include "app/timeline/cs-trace-request.h"
#include "app/widgets/cs-drawing.h"

/* About a twentieth of a second's reading. */
#define MANY_RECORDS 4000000

struct _CsImageLoader
{
  GObject parent_instance;

  CsTimelineState *state;
  CsJob *leader; /* NULL unless it is a thumbnail */
  CsJob *job;
  CsTraceRequest *asked;
  gboolean is_coarse;      /* the latest work that was started */
  gboolean needs_refining; /* the coarse image is there, and the fine one is not */
  guint refine_source;

  CsTimelineImage *image;
  CsTraceRequest *shown;     /* what the image answers */
  CsTimelineImage *backdrop; /* coarse, for what an earlier image does not cover */
};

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

/* An earlier image stands in only if it differs in no more than the part that it shows. */
static gboolean
is_better (const CsImageLoader *self, const CsTimelineImage *coarse)
{
  const CsTraceRequest *shown = self->shown;
  const CsTraceRequest *asked = self->asked;

  return self->image != NULL && shown->cut == asked->cut
         && shown->options.marked == asked->options.marked && shown->colors == asked->colors
         && shown->palette == asked->palette
         && get_cell_length (self->image->raster) < get_cell_length (coarse->raster);
}

static void
refine (CsImageLoader *self)
{
  self->is_coarse = FALSE;
  cs_job_start (self->job, cs_trace_request_copy (self->asked));
}

static gboolean
follow_leader_cb (gpointer user_data)
{
  CsImageLoader *self = user_data;

  self->refine_source = 0;
  if (self->needs_refining && cs_job_is_busy (self->leader))
    cs_job_cancel (self->job);
  else if (self->needs_refining && !cs_job_is_busy (self->job))
    refine (self);
  return G_SOURCE_REMOVE;
}

/* Not at once, since the leader is idle for a moment between its own two passes. */
static void
follow_leader (CsImageLoader *self)
{
  if (self->needs_refining && self->refine_source == 0)
    self->refine_source = cs_add_steps (follow_leader_cb, self);
}

static void
image_made_cb (gpointer owner, gpointer image, const GError *error)
{
  CsImageLoader *self = owner;

  self->needs_refining = image != NULL && self->is_coarse;
  g_clear_pointer (&self->backdrop, cs_timeline_image_free);
  if (self->needs_refining && is_better (self, image))
    {
      self->backdrop = image;
    }
  else
    {
      g_clear_pointer (&self->image, cs_timeline_image_free);
      self->image = image;
      cs_trace_request_update (&self->shown, self->asked);
    }

  if (self->leader != NULL)
    follow_leader (self);
  else if (self->needs_refining)
    refine (self);
  g_signal_emit_by_name (self, "changed");
  cs_timeline_state_note_read (self->state, error);
}

static void
cs_image_loader_finalize (GObject *object)
{
  CsImageLoader *self = CS_IMAGE_LOADER (object);

  g_clear_handle_id (&self->refine_source, g_source_remove);
  g_clear_object (&self->job);
  g_clear_object (&self->leader);
  g_clear_object (&self->state);
  g_clear_pointer (&self->asked, cs_trace_request_free);
  g_clear_pointer (&self->shown, cs_trace_request_free);
  g_clear_pointer (&self->image, cs_timeline_image_free);
  g_clear_pointer (&self->backdrop, cs_timeline_image_free);

  G_OBJECT_CLASS (cs_image_loader_parent_class)->finalize (object);
}

static void
cs_image_loader_class_init (CsImageLoaderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_image_loader_finalize;

  cs_class_add_signal (klass, "changed", G_TYPE_NONE);
}

static void
cs_image_loader_init (CsImageLoader *self)
{
  static const CsJobFuncs funcs = { image_worker, image_made_cb, cs_trace_request_free,
                                    (GDestroyNotify) cs_timeline_image_free };

  self->job = cs_job_new (&funcs, self);
}

CsImageLoader *
cs_image_loader_new (CsTimelineState *state, CsJob *leader)
{
  CsImageLoader *self = g_object_new (CS_TYPE_IMAGE_LOADER, NULL);

  self->state = g_object_ref (state);
  if (g_set_object (&self->leader, leader))
    cs_follow (leader, "notify::busy", follow_leader, self);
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
  const CsHighlight *highlight = cs_highlighter_get (self->state->highlighter);
  CsTraceRequest requested = {
    .region = layout->region,
    .cut = cs_cut_loader_get_cut (self->state->cuts),
    .options = { cs_timeline_layout_count_columns (layout), cs_timeline_layout_count_bands (layout),
                 highlight != NULL ? highlight->marks : NULL },
    .colors = cs_page_colors_get (self->state->page->colors),
    .palette = cs_get_current_palette (),
  };

  /* So that a change of height alone reads nothing. */
  requested.options.height = MIN (requested.options.height, layout->region->tracks->len);
  if (!cs_trace_request_update (&self->asked, &requested))
    return;

  requested.options.is_coarse = cs_trace_region_estimate_records (layout->region) > MANY_RECORDS;
  self->is_coarse = requested.options.is_coarse;
  self->needs_refining = FALSE;
  cs_job_start (self->job, cs_trace_request_copy (&requested));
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

  if (self->image != NULL && self->leader != NULL)
    cs_timeline_image_paint (self->image, layout, cr);
  else if (self->image != NULL)
    cs_timeline_image_draw (self->image, layout, cr, style);
}
