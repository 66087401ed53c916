#pragma once

#include "app/state/cs-timeline-state.h"
#include "report/timeline/cs-timeline-layout.h"
#include "window/tree-driver.h"

G_BEGIN_DECLS

/* Goes to the timeline, and gives its view once that is drawn. The others take the view. */
GtkWidget *show_timeline (const Fixture *fixture);

CsTimelineState *get_timeline_state (GtkWidget *view);

/* Returns when the image on show is of all that is requested. */
void wait_for_image (GtkWidget *view);

/* In the first widget of @type. */
void wait_for_text (const Fixture *fixture, GType type, const char *text);

/* Where things should be, worked out anew: a view that lags behind it misses the pointer. */
CsTimelineLayout *dup_layout (GtkWidget *view);
double get_x (GtkWidget *view, double seconds);

/* What a widget draws there, which is 0 for nothing. */
CsColor read_pixel (GtkWidget *canvas, double x, double y);
CsColor read_color (GtkWidget *view, double seconds, guint position);

CsColor get_procedure_color (GtkWidget *view, const char *name);

void move_pointer (GtkWidget *canvas, double x, double y);

/* A place is a time, and a position among the visible tracks. */
void point_at (GtkWidget *view, double seconds, guint position);
void click_at (GtkWidget *view, double seconds, guint position);
void drag_over (GtkWidget *view, double from, guint first, double to, guint last);

/* Negative @clicks are away from the user. */
void turn_wheel (GtkWidget *view, double clicks);

void choose_procedure (GtkWidget *pane, guint position);

G_END_DECLS
