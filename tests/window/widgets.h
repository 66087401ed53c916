#pragma once

#include <adwaita.h>

/* Panes that only templates refer to have no header. */
#define CS_TYPE_BREADCRUMBS (cs_breadcrumbs_get_type ())
GType cs_breadcrumbs_get_type (void);
#define CS_TYPE_CALLS_PANE (cs_calls_pane_get_type ())
GType cs_calls_pane_get_type (void);
#define CS_TYPE_COLUMN_CHOOSER (cs_column_chooser_get_type ())
GType cs_column_chooser_get_type (void);
#define CS_TYPE_FILTER_BUTTON (cs_filter_button_get_type ())
GType cs_filter_button_get_type (void);
#define CS_TYPE_FILTER_CHIPS (cs_filter_chips_get_type ())
GType cs_filter_chips_get_type (void);
#define CS_TYPE_TRACK_CHOOSER (cs_track_chooser_get_type ())
GType cs_track_chooser_get_type (void);
#define CS_TYPE_NARROWING_BANNER (cs_narrowing_banner_get_type ())
GType cs_narrowing_banner_get_type (void);
#define CS_TYPE_OVERVIEW_PAGE (cs_overview_page_get_type ())
GType cs_overview_page_get_type (void);
#define CS_TYPE_STATISTICS_PANE (cs_statistics_pane_get_type ())
GType cs_statistics_pane_get_type (void);
#define CS_TYPE_THREAD_CHOOSER (cs_thread_chooser_get_type ())
GType cs_thread_chooser_get_type (void);

G_BEGIN_DECLS

/* Runs the main loop until @condition holds. A wait that is in vain fails the test. */
#define WAIT_UNTIL(condition)                                                                      \
  do                                                                                               \
    {                                                                                              \
      const guint wait_deadline = add_deadline (G_STRLOC ": waited in vain until " #condition);    \
                                                                                                   \
      while (!(condition))                                                                         \
        g_main_context_iteration (NULL, TRUE);                                                     \
      g_source_remove (wait_deadline);                                                             \
    }                                                                                              \
  while (0)

/* Returns a source that ends the program with @message, unless it is removed in time. */
guint add_deadline (const char *message);

/* Returns when all that has changed in the window of @widget is laid out and drawn. */
void wait_for_frame (GtkWidget *widget);

/* The mapped widgets of @type at or below @top, in the order of the widget tree. */
GPtrArray *list_widgets (GtkWidget *top, GType type);

/* The first of those, or NULL. */
gpointer find_widget (GtkWidget *top, GType type);

/* The first at or below @top, mapped or not, that has this @id in its template; or NULL. */
gpointer find_by_id (GtkWidget *top, const char *id);

/* The texts of the mapped labels and inscriptions below @top, joined by "|". */
char *dup_texts (GtkWidget *top);

gboolean shows_text (GtkWidget *top, const char *part);

/* Offers @key to the key controllers of @widget itself. Returns whether it was handled. */
gboolean press_key (GtkWidget *widget, guint key);

G_END_DECLS
