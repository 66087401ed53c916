#include "config.h"

#include "app/shell/cs-application.h"

#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>
#include <stdlib.h>

#include "app/shell/cs-appearance.h"
#include "app/shell/cs-help-window.h"
#include "app/shell/cs-preferences-window.h"
#include "app/shell/cs-window.h"
#include "app/state/cs-locations.h"
#include "rpc/cs-address.h"

#define COMPARE_HINT "compare"
#define STUDY_HINT "study"
#define EXIT_USAGE 2

struct _CsApplication
{
  AdwApplication parent_instance;

  GSettings *settings;
};

G_DEFINE_FINAL_TYPE (CsApplication, cs_application, ADW_TYPE_APPLICATION)

/* For reports of faults, and so not translated. */
static char *
dup_versions (void)
{
  g_autofree char *system = g_get_os_info (G_OS_INFO_KEY_PRETTY_NAME);

  return g_strdup_printf (
    "Callscope %s\nGLib %u.%u.%u\nGTK %u.%u.%u (%s)\nlibadwaita %u.%u.%u\n%s\n", PACKAGE_VERSION,
    glib_major_version, glib_minor_version, glib_micro_version, gtk_get_major_version (),
    gtk_get_minor_version (), gtk_get_micro_version (),
    G_OBJECT_TYPE_NAME (gdk_display_get_default ()), adw_get_major_version (),
    adw_get_minor_version (), adw_get_micro_version (), system != NULL ? system : "");
}

static void
about_cb (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  GtkWindow *window = gtk_application_get_active_window (application);
  g_autofree char *versions = dup_versions ();

#if ADW_CHECK_VERSION(1, 5, 0)
#define SHOW_ABOUT(window, ...) adw_show_about_dialog (GTK_WIDGET (window), __VA_ARGS__)
#else
#define SHOW_ABOUT(window, ...) adw_show_about_window (window, __VA_ARGS__)
#endif
  SHOW_ABOUT (window, "application-name", g_get_application_name (), "application-icon",
              APPLICATION_ID, "version", PACKAGE_VERSION, "license-type", GTK_LICENSE_MIT_X11,
              "comments", _ ("See where a parallel program spent its time, and on which threads"),
              "debug-info", versions, "translator-credits", _ ("translator-credits"), NULL);
}

static void
preferences_cb (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  cs_preferences_window_present (gtk_application_get_active_window (application));
}

static void
help_cb (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  cs_help_window_present (gtk_application_get_active_window (application));
}

static void
new_window_cb (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  gtk_window_present (GTK_WINDOW (cs_window_new (application)));
}

/* Each window gets to save its size. */
static void
quit_cb (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (application));

  for (const GList *link = windows; link != NULL; link = link->next)
    gtk_window_close (link->data);
}

static void
add_actions (CsApplication *self)
{
  static const GActionEntry entries[] = {
    { "about", about_cb },
    { "help", help_cb },
    { "new-window", new_window_cb },
    { "preferences", preferences_cb },
    { "quit", quit_cb },
  };
  static const struct
  {
    const char *action;
    const char *keys[3];
  } shortcuts[] = {
    { "app.help", { "F1" } },
    { "app.new-window", { "<Control>n" } },
    { "app.preferences", { "<Control>comma" } },
    { "app.quit", { "<Control>q" } },
    { "win.open-file", { "<Control>o" } },
    { "win.open-folder", { "<Control><Shift>o" } },
    { "win.open-remote", { "<Control><Alt>o" } },
    { "win.offer-comparison", { "<Control>d" } },
    { "win.record", { "<Control><Shift>r" } },
    { "win.close-tab", { "<Control>w" } },
    { "win.split", { "<Control>m" } },
    { "win.switch-halves", { "<Control>F6" } },
    { "profile.page::overview", { "<Control>1" } },
    { "profile.page::profile", { "<Control>2" } },
    { "profile.page::flame", { "<Control>3" } },
    { "profile.page::timeline", { "<Control>4" } },
    { "profile.view::top-down", { "<Control>t" } },
    { "profile.view::bottom-up", { "<Control>b" } },
    { "profile.view::flat", { "<Control>l" } },
    { "profile.view::hotspots", { "<Control><Shift>h" } },
    { "profile.back", { "<Alt>Left", "Back" } },
    { "profile.forward", { "<Alt>Right", "Forward" } },
    { "profile.zoom-in", { "<Control>plus", "<Control>equal" } },
    { "profile.zoom-back", { "<Control>minus" } },
    { "profile.flatten", { "<Control>bracketleft" } },
    { "profile.unflatten", { "<Control>bracketright" } },
    { "profile.show-callers", { "<Control>u" } },
    { "profile.list-contexts", { "<Control>j" } },
    { "profile.own-code", { "<Alt>o" } },
    { "profile.fold-recursion", { "<Alt>f" } },
    { "profile.imbalance", { "<Control>i" } },
    { "profile.export-table", { "<Control>e" } },
    { "profile.export-picture", { "<Control>s" } },
    { "profile.search", { "<Control>f" } },
    { "profile.expand-all", { "<Control>period" } },
    { "profile.collapse-all", { "<Control>slash" } },
    { "profile.formulas", { "<Alt>m" } },
    { "profile.details::threads", { "<Control>5" } },
    { "profile.details::metrics", { "<Control>6" } },
    { "profile.details::calls", { "<Control>7" } },
    { "profile.show-details", { "F9" } },
    { "profile.show-source", { "<Shift>F9" } },
    { "profile.maximize::focused", { "F11" } },
    { "profile.maximize::source", { "<Shift>F11" } },
    { "profile.source::next", { "F4" } },
    { "profile.source::previous", { "<Shift>F4" } },
    { "profile.source::edit", { "F12" } },
    { "win.hot-path", { "<Control>h" } },
    { "win.choose-columns", { "<Control>k" } },
    { "win.move-focus(1)", { "F6" } },
    { "win.move-focus(-1)", { "<Shift>F6" } },
  };
  g_autoptr (GAction) color_scheme = g_settings_create_action (self->settings, "color-scheme");
  g_autoptr (GAction) text_size = g_settings_create_action (self->settings, "text-size");

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_action_map_add_action (G_ACTION_MAP (self), color_scheme);
  g_action_map_add_action (G_ACTION_MAP (self), text_size);
  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (self), shortcuts[i].action,
                                           shortcuts[i].keys);
}

static void
cs_application_startup (GApplication *application)
{
  CsApplication *self = CS_APPLICATION (application);

  /* GTK would end the program too, but without a word on what to do instead. */
  if (!gtk_init_check ())
    {
      g_printerr (
        "callscope: %s\n",
        _ ("cannot open a display; log in with “ssh -X”, or use callscope-cli in this terminal"));
      exit (EXIT_FAILURE);
    }

  G_APPLICATION_CLASS (cs_application_parent_class)->startup (application);

  gtk_source_init ();
  gtk_window_set_default_icon_name (APPLICATION_ID);
  self->settings = g_settings_new (APPLICATION_ID);
  cs_appearance_follow (self->settings);
  add_actions (self);
}

static CsWindow *
present_window (GApplication *application)
{
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (application));

  if (window == NULL)
    window = GTK_WINDOW (cs_window_new (GTK_APPLICATION (application)));
  gtk_window_present (window);
  return CS_WINDOW (window);
}

static void
cs_application_activate (GApplication *application)
{
  present_window (application);
}

/* Without GVfs, the name of an sftp:// file would not lead back to it. */
static GFile *
dup_openable (GFile *file)
{
  g_autofree char *location = cs_file_dup_location (file);

  return location != NULL && cs_is_address (location) ? g_file_new_for_uri (location)
                                                      : g_object_ref (file);
}

static void
cs_application_open (GApplication *application, GFile **given, int n_files, const char *hint)
{
  CsWindow *window = present_window (application);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

  for (int i = 0; i < n_files; i++)
    g_ptr_array_add (files, dup_openable (given[i]));

  if (g_str_equal (hint, COMPARE_HINT) && n_files == 2)
    cs_window_compare (window, files->pdata[0], files->pdata[1]);
  else if (g_str_equal (hint, STUDY_HINT))
    cs_window_study (window, (GFile *const *) files->pdata, n_files);
  else
    for (int i = 0; i < n_files; i++)
      cs_window_open (window, files->pdata[i]);
}

/* GApplication would open the arguments itself, but never with a hint. */
static int
open_arguments (GApplication *application, const char *const *arguments, const char *hint)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GError) error = NULL;

  if (!g_application_register (application, NULL, &error))
    {
      g_printerr ("callscope: %s\n", error->message);
      return EXIT_FAILURE;
    }

  for (guint i = 0; arguments[i] != NULL; i++)
    g_ptr_array_add (files, g_file_new_for_commandline_arg (arguments[i]));
  g_application_open (application, (GFile **) files->pdata, (int) files->len, hint);
  return EXIT_SUCCESS;
}

static int
cs_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  const gboolean compares = g_variant_dict_contains (options, "compare");
  const gboolean studies = g_variant_dict_contains (options, "study");
  g_autofree const char **arguments = NULL;

  if (g_variant_dict_contains (options, "version"))
    {
      g_print ("callscope %s\n", PACKAGE_VERSION);
      return EXIT_SUCCESS;
    }

  g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &arguments);
  if (compares && (arguments == NULL || g_strv_length ((char **) arguments) != 2))
    {
      g_printerr ("callscope: %s\n", _ ("--compare takes two profiles, REF and DEV"));
      return EXIT_USAGE;
    }
  if (studies && (arguments == NULL || compares))
    {
      g_printerr ("callscope: %s\n",
                  _ ("--study takes profiles, or a folder of them, and no --compare"));
      return EXIT_USAGE;
    }
  if (studies)
    return open_arguments (application, arguments, STUDY_HINT);
  return arguments != NULL ? open_arguments (application, arguments, compares ? COMPARE_HINT : "")
                           : -1;
}

static void
cs_application_finalize (GObject *object)
{
  g_clear_object (&CS_APPLICATION (object)->settings);

  G_OBJECT_CLASS (cs_application_parent_class)->finalize (object);
}

static void
cs_application_class_init (CsApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_application_finalize;
  application_class->startup = cs_application_startup;
  application_class->activate = cs_application_activate;
  application_class->open = cs_application_open;
  application_class->handle_local_options = cs_application_handle_local_options;
}

static void
cs_application_init (CsApplication *self)
{
  GApplication *application = G_APPLICATION (self);

  cs_locations_init ();
  g_application_add_main_option (application, "version", '\0', G_OPTION_FLAG_NONE,
                                 G_OPTION_ARG_NONE, _ ("Print the version and exit"), NULL);
  g_application_add_main_option (application, "compare", '\0', G_OPTION_FLAG_NONE,
                                 G_OPTION_ARG_NONE, _ ("Compare two profiles, REF and DEV"), NULL);
  g_application_add_main_option (application, "study", '\0', G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                 _ ("Show how a series of runs scales"), NULL);
  g_application_add_main_option (application, G_OPTION_REMAINING, '\0', G_OPTION_FLAG_NONE,
                                 G_OPTION_ARG_FILENAME_ARRAY, "", _ ("[PROFILE…]"));
  g_application_set_option_context_summary (
    application, _ ("See where a parallel program spent its time, and on which threads"));
}

CsApplication *
cs_application_new (void)
{
  return g_object_new (CS_TYPE_APPLICATION, "application-id", APPLICATION_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN, NULL);
}
