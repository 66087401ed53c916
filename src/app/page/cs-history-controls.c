#include "app/page/cs-history-controls.h"

#define BACK_BUTTON 8
#define FORWARD_BUTTON 9

static int
get_direction (GAction *action)
{
  return g_str_equal (g_action_get_name (action), "back") ? -1 : 1;
}

static void
go_cb (CsHistory *history, GVariant *parameter, GAction *action)
{
  cs_history_go (history, get_direction (action));
}

static void
update_action (GSimpleAction *action, CsHistory *history)
{
  g_simple_action_set_enabled (action,
                               cs_history_can_go (history, get_direction (G_ACTION (action))));
}

static CsMoveKind
choose_move_kind (guint key, GdkModifierType modifiers, GtkWidget *focus)
{
  /* The window's shortcuts do not come by here, but the key that starts them does. */
  if ((modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) != 0 || key == GDK_KEY_Control_L
      || key == GDK_KEY_Control_R)
    return CS_MOVE_JUMP;
  if (GTK_IS_EDITABLE (focus) ? key != GDK_KEY_Escape && key != GDK_KEY_Tab
                              : g_unichar_isgraph (gdk_keyval_to_unicode (key)))
    return CS_MOVE_TYPING;
  return (key >= GDK_KEY_Left && key <= GDK_KEY_Page_Down)
             || (key >= GDK_KEY_KP_Left && key <= GDK_KEY_KP_Page_Down)
           ? CS_MOVE_ARROWS
           : CS_MOVE_JUMP;
}

static gboolean
key_pressed_cb (CsHistory *history,
                guint key,
                guint code,
                GdkModifierType modifiers,
                GtkEventController *controller)
{
  GtkRoot *root = gtk_widget_get_root (gtk_event_controller_get_widget (controller));
  GdkEvent *event = gtk_event_controller_get_current_event (controller);
  const gboolean is_modifier = event != NULL && gdk_key_event_is_modifier (event);

  /* Shift is part of typing, and Alt may come while the search is still at work. */
  if (!is_modifier || key == GDK_KEY_Control_L || key == GDK_KEY_Control_R)
    cs_history_expect (history, choose_move_kind (key, modifiers, gtk_root_get_focus (root)));
  return GDK_EVENT_PROPAGATE;
}

static gboolean
is_double_click (GdkEvent *first, GdkEvent *second)
{
  double distance = 0;
  int most_time;
  int most_distance;

  g_object_get (gtk_settings_get_default (), "gtk-double-click-time", &most_time,
                "gtk-double-click-distance", &most_distance, NULL);
  return first != NULL && gdk_events_get_distance (first, second, &distance)
         && distance <= most_distance
         && gdk_button_event_get_button (first) == gdk_button_event_get_button (second)
         && gdk_event_get_time (second) - gdk_event_get_time (first) <= (guint) most_time;
}

/* A gesture would lose count of the clicks that widgets below it claim. */
static gboolean
event_cb (CsHistory *history, GdkEvent *event, GObject *controller)
{
  guint button;

  if (gdk_event_get_event_type (event) != GDK_BUTTON_PRESS)
    return GDK_EVENT_PROPAGATE;

  button = gdk_button_event_get_button (event);
  if (button == BACK_BUTTON || button == FORWARD_BUTTON)
    {
      cs_history_go (history, button == BACK_BUTTON ? -1 : 1);
      return GDK_EVENT_STOP;
    }

  cs_history_expect (history, is_double_click (g_object_get_data (controller, "press"), event)
                                ? CS_MOVE_CONTINUED
                                : CS_MOVE_JUMP);
  g_object_set_data_full (controller, "press", gdk_event_ref (event),
                          (GDestroyNotify) gdk_event_unref);
  return GDK_EVENT_PROPAGATE;
}

static void
add_controller (GtkWidget *widget, GtkEventController *controller)
{
  gtk_event_controller_set_name (controller, "history");
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (widget, controller);
}

void
cs_history_add_controls (CsHistory *history, GtkWidget *widget, GActionMap *actions)
{
  static const char *const names[] = { "back", "forward" };
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *buttons = gtk_event_controller_legacy_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GSimpleAction) action = g_simple_action_new (names[i], NULL);

      cs_follow (action, "activate", go_cb, history);
      cs_follow (history, "changed", update_action, action);
      update_action (action, history);
      g_action_map_add_action (actions, G_ACTION (action));
    }

  cs_follow (buttons, "event", event_cb, history);
  cs_follow (keys, "key-pressed", key_pressed_cb, history);
  add_controller (widget, buttons);
  add_controller (widget, keys);
}
