#include "app/shell/cs-appearance.h"

#include <adwaita.h>

#include "app/state/cs-object.h"

static void
apply_color_scheme (GSettings *settings)
{
  g_autofree char *name = g_settings_get_string (settings, "color-scheme");
  AdwColorScheme scheme = ADW_COLOR_SCHEME_DEFAULT;

  if (g_str_equal (name, "light"))
    scheme = ADW_COLOR_SCHEME_FORCE_LIGHT;
  else if (g_str_equal (name, "dark"))
    scheme = ADW_COLOR_SCHEME_FORCE_DARK;
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (), scheme);
}

/* CSS takes any character as its number, so no name can end the string early. */
static void
append_family_rule (GString *css, const char *selector, GSettings *settings, const char *key)
{
  g_autofree char *family = g_settings_get_string (settings, key);

  if (*family == '\0')
    return;

  g_string_append_printf (css, "%s { font-family: \"", selector);
  for (const char *at = family; *at != '\0'; at = g_utf8_next_char (at))
    g_string_append_printf (css, "\\%06x", g_utf8_get_char (at));
  g_string_append (css, "\"; }");
}

static void
apply_fonts (GtkCssProvider *provider, const char *key, GSettings *settings)
{
  g_autoptr (GString) css = g_string_new (NULL);

  g_string_printf (css, ".scaled-text, textview { font-size: %d%%; }",
                   g_settings_get_int (settings, "text-size"));
  append_family_rule (css, ".scaled-text", settings, "table-font");
  append_family_rule (css, "textview.monospace", settings, "source-font");

#if GTK_CHECK_VERSION(4, 12, 0)
  gtk_css_provider_load_from_string (provider, css->str);
#else
  gtk_css_provider_load_from_data (provider, css->str, -1);
#endif
}

void
cs_appearance_follow (GSettings *settings)
{
  static const char *const font_changes[] = { "changed::text-size", "changed::table-font",
                                              "changed::source-font" };
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();

  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  g_signal_connect (settings, "changed::color-scheme", G_CALLBACK (apply_color_scheme), NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (font_changes); i++)
    cs_follow (settings, font_changes[i], apply_fonts, provider);
  apply_color_scheme (settings);
  apply_fonts (provider, NULL, settings);
}
