#include "app/page/cs-pane-layout.h"

#include "app/state/cs-object.h"
#include "app/widgets/cs-divider.h"

#define ROOM_FOR_TABLE 650

typedef enum
{
  TABLE,
  DETAILS,
  SOURCE,
  N_PANES,
} Pane;

struct _CsPaneLayout
{
  GObject parent_instance;

  GtkPaned *paned;
  GtkPaned *side;
  GtkStack *details;
  GActionMap *actions;

  gboolean is_hidden[N_PANES];
  Pane maximized;    /* or N_PANES */
  char *chosen_page; /* of the details; NULL until the user chooses one */
};

G_DEFINE_FINAL_TYPE (CsPaneLayout, cs_pane_layout, G_TYPE_OBJECT)

static const char *const names[N_PANES + 1] = { "table", "details", "source", "" };
static const char *const show_actions[N_PANES] = { "show-table", "show-details", "show-source" };

static GtkWidget *
get_widget (const CsPaneLayout *self, Pane pane)
{
  return pane == SOURCE ? gtk_paned_get_end_child (self->side)
                        : gtk_paned_get_start_child (pane == TABLE ? self->paned : self->side);
}

static gboolean
is_shown (const CsPaneLayout *self, Pane pane)
{
  return self->maximized != N_PANES ? pane == self->maximized : !self->is_hidden[pane];
}

/* N_PANES if the focus is elsewhere. */
static Pane
find_focus (const CsPaneLayout *self)
{
  Pane pane = TABLE;

  while (pane < N_PANES && gtk_widget_get_focus_child (get_widget (self, pane)) == NULL)
    pane++;
  return pane;
}

static void
focus (const CsPaneLayout *self, Pane pane)
{
  GtkWidget *widget = get_widget (self, pane);

  if (find_focus (self) != pane
      && !(pane == DETAILS
           && gtk_widget_child_focus (GTK_WIDGET (self->details), GTK_DIR_TAB_FORWARD))
      && !gtk_widget_grab_focus (widget))
    gtk_widget_child_focus (widget, GTK_DIR_TAB_FORWARD);
}

static gboolean
get_flag (GtkWidget *widget, const char *property)
{
  gboolean value = FALSE;

  g_object_get (widget, property, &value, NULL);
  return value;
}

static void
set_state (const CsPaneLayout *self, const char *action, GVariant *state)
{
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, action)),
                             state);
}

/* A pane with nothing to say leaves its room to the other. If neither the threads nor the source
 * have anything, the metrics take it. */
static void
share_side (CsPaneLayout *self)
{
  const gboolean has_text =
    is_shown (self, SOURCE) && get_flag (get_widget (self, SOURCE), "has-text");
  const gboolean lacks_chart =
    get_flag (gtk_stack_get_child_by_name (self->details, "threads"), "compact");
  const char *page = self->chosen_page != NULL  ? self->chosen_page
                     : lacks_chart && !has_text ? "metrics"
                                                : "threads";

  if (gtk_stack_get_child_by_name (self->details, page) != NULL)
    gtk_stack_set_visible_child_name (self->details, page);
  set_state (self, "details", g_variant_new_string (page));

  if (!has_text)
    cs_divider_set_small_child (self->side, CS_SMALL_CHILD_END);
  else
    cs_divider_set_small_child (self->side, lacks_chart && g_str_equal (page, "threads")
                                              ? CS_SMALL_CHILD_START
                                              : CS_SMALL_CHILD_NONE);
}

static void
update (CsPaneLayout *self)
{
  const Pane focused = find_focus (self);
  const gboolean loses_focus = focused != N_PANES && !is_shown (self, focused);
  Pane first = TABLE;

  while (first < N_PANES && !is_shown (self, first))
    first++;
  if (first == N_PANES)
    {
      first = TABLE;
      self->is_hidden[TABLE] = FALSE;
    }

  /* GTK would move it on by itself, at the next frame. */
  if (loses_focus)
    gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (self->paned)), NULL);

  for (Pane pane = TABLE; pane < N_PANES; pane++)
    {
      gtk_widget_set_visible (get_widget (self, pane), is_shown (self, pane));
      set_state (self, show_actions[pane], g_variant_new_boolean (is_shown (self, pane)));
    }
  gtk_widget_set_visible (gtk_paned_get_end_child (self->paned),
                          is_shown (self, DETAILS) || is_shown (self, SOURCE));
  set_state (self, "maximize", g_variant_new_string (names[self->maximized]));
  share_side (self);

  if (loses_focus)
    focus (self, first);
}

static void
show (CsPaneLayout *self, Pane pane, gboolean is_requested)
{
  if (is_shown (self, pane) != is_requested)
    {
      self->maximized = N_PANES;
      self->is_hidden[pane] = !is_requested;
    }
  update (self);
}

static void
show_cb (GSimpleAction *action, GVariant *is_requested, gpointer self)
{
  for (Pane pane = TABLE; pane < N_PANES; pane++)
    if (g_str_equal (g_action_get_name (G_ACTION (action)), show_actions[pane]))
      show (self, pane, g_variant_get_boolean (is_requested));
}

static void
details_cb (GSimpleAction *action, GVariant *page, gpointer user_data)
{
  CsPaneLayout *self = user_data;

  g_free (self->chosen_page);
  self->chosen_page = g_variant_dup_string (page, NULL);
  show (self, DETAILS, TRUE);
}

/* Any name but a pane's stands for the maximized pane, or else the one with the focus. */
static void
maximize_cb (GSimpleAction *action, GVariant *name, gpointer user_data)
{
  CsPaneLayout *self = user_data;
  Pane chosen = self->maximized != N_PANES ? self->maximized : find_focus (self);

  for (Pane pane = TABLE; pane < N_PANES; pane++)
    if (g_str_equal (g_variant_get_string (name, NULL), names[pane]))
      chosen = pane;

  self->maximized = chosen != self->maximized ? chosen : N_PANES;
  update (self);
}

static void
cs_pane_layout_finalize (GObject *object)
{
  g_free (CS_PANE_LAYOUT (object)->chosen_page);

  G_OBJECT_CLASS (cs_pane_layout_parent_class)->finalize (object);
}

static void
cs_pane_layout_class_init (CsPaneLayoutClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_pane_layout_finalize;
}

static void
cs_pane_layout_init (CsPaneLayout *self)
{
  self->maximized = N_PANES;
}

CsPaneLayout *
cs_pane_layout_new (GtkPaned *paned, GtkPaned *side, GtkStack *details, GActionMap *actions)
{
  static const GActionEntry entries[] = {
    { .name = "details", .activate = details_cb, .parameter_type = "s", .state = "'threads'" },
    { .name = "maximize", .activate = maximize_cb, .parameter_type = "s", .state = "''" },
    { .name = "show-table", .state = "true", .change_state = show_cb },
    { .name = "show-details", .state = "true", .change_state = show_cb },
    { .name = "show-source", .state = "true", .change_state = show_cb },
  };
  CsPaneLayout *self = g_object_new (CS_TYPE_PANE_LAYOUT, NULL);

  self->paned = paned;
  self->side = side;
  self->details = details;
  self->actions = actions;
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);

  cs_divider_remember_end_size (paned, "side-pane-width", ROOM_FOR_TABLE);
  cs_divider_remember (side, "thread-pane-share");
  cs_follow (get_widget (self, SOURCE), "notify::has-text", share_side, self);
  cs_follow (gtk_stack_get_child_by_name (details, "threads"), "notify::compact", share_side, self);
  share_side (self);
  return self;
}

void
cs_pane_layout_reveal_table (CsPaneLayout *self)
{
  show (self, TABLE, TRUE);
}
