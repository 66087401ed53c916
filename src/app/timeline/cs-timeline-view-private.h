#pragma once

#include "app/timeline/cs-image-loader.h"
#include "app/timeline/cs-timeline-gestures.h"
#include "app/timeline/cs-timeline-view.h"

G_BEGIN_DECLS

struct _CsTimelineView
{
  GtkWidget parent_instance;

  CsTimelineState *state;
  CsImageLoader *loader;
  CsTimelineGestures *gestures;
  CsTimelineLayout *layout;
  GdkTexture *picture;

  /* The corner that stays while keys extend the selection. */
  gboolean has_anchor;
  CsTraceMoment anchor;
};

void cs_timeline_view_bind_keys (GtkWidgetClass *widget_class);

G_END_DECLS
