#include "config.h"

#include "cli/cs-picture-arguments.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"
#include "report/charts/cs-chart-export.h"

/* The bins are left to the commands, which count in them without a picture too. */
static const struct
{
  const char *placeholder; /* NULL for a flag */
  const char *help;
} descriptions[CS_PICTURE_BINS] = {
  [CS_PICTURE_SIZE] = { N_ ("WxH"), N_ ("The picture's size (default: 1600x900)") },
  [CS_PICTURE_TEXT_SIZE] = { N_ ("PERCENT"), N_ ("The size of the picture’s text (default: 100)") },
  [CS_PICTURE_TITLE] = { N_ ("TEXT"), N_ ("The picture’s title; empty for none") },
  [CS_PICTURE_NO_SUBTITLE] = { NULL, N_ ("Leave out the figures below the title") },
  [CS_PICTURE_X_LABEL] = { N_ ("TEXT"), N_ ("The label of the horizontal axis") },
  [CS_PICTURE_Y_LABEL] = { N_ ("TEXT"), N_ ("The label of the vertical axis") },
  [CS_PICTURE_X_MIN] = { N_ ("NUMBER"), N_ ("Where the horizontal axis starts") },
  [CS_PICTURE_X_MAX] = { N_ ("NUMBER"), N_ ("Where the horizontal axis ends") },
  [CS_PICTURE_X_LOG] = { NULL, N_ ("Make the horizontal axis logarithmic, and the bins too") },
  [CS_PICTURE_Y_MIN] = { N_ ("NUMBER"), N_ ("Where the vertical axis starts") },
  [CS_PICTURE_Y_MAX] = { N_ ("NUMBER"), N_ ("Where the vertical axis ends") },
  [CS_PICTURE_Y_LOG] = { NULL, N_ ("Make the vertical axis logarithmic") },
};

void
cs_picture_arguments_clear (CsPictureArguments *self)
{
  g_clear_pointer (&self->output, g_free);
  for (CsPictureField field = 0; field < CS_N_PICTURE_FIELDS; field++)
    g_clear_pointer (&self->texts[field], g_free);
  cs_picture_options_clear (&self->options);
}

void
cs_picture_arguments_offer (CsPictureArguments *self,
                            CsPictureFields fields,
                            GOptionContext *context)
{
  GOptionEntry entries[G_N_ELEMENTS (descriptions) + 2] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output,
      N_ ("Draw to an SVG, PDF or PNG file"), N_ ("FILE") },
  };

  for (CsPictureField field = 0; field < G_N_ELEMENTS (descriptions); field++)
    {
      const gboolean is_flag = descriptions[field].placeholder == NULL;

      entries[field + 1] = (GOptionEntry){
        .long_name = cs_picture_field_get_name (field),
        .flags = (fields & CS_FIELD (field)) != 0 ? G_OPTION_FLAG_NONE : G_OPTION_FLAG_HIDDEN,
        .arg = is_flag ? G_OPTION_ARG_NONE : G_OPTION_ARG_FILENAME,
        .arg_data = is_flag ? (gpointer) &self->flags[field] : (gpointer) &self->texts[field],
        .description = descriptions[field].help,
        .arg_description = descriptions[field].placeholder,
      };
    }
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

static gboolean
refuse (CsPictureField unsupported, CsPictureFields fields, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (CsPictureField field = 0; field < CS_N_PICTURE_FIELDS; field++)
    if ((fields & CS_FIELD (field)) != 0)
      g_string_append_printf (names, "%s--%s", names->len > 0 ? ", " : "",
                              cs_picture_field_get_name (field));
  return cs_fail (error, CS_ERROR_USAGE, _ ("this kind of picture has no --%s; it takes %s"),
                  cs_picture_field_get_name (unsupported), names->str);
}

static gboolean
blame (CsPictureField field, GError **error)
{
  g_prefix_error (error, "--%s: ", cs_picture_field_get_name (field));
  return FALSE;
}

static gboolean
check (const CsPictureArguments *self, const CsPictureOffer *offer, GError **error)
{
  CsPictureField bad_field;

  return cs_picture_options_check (&self->options, offer, &bad_field, error)
         || blame (bad_field, error);
}

gboolean
cs_picture_arguments_parse (CsPictureArguments *self, CsPictureFields fields, GError **error)
{
  self->options = CS_DEFAULT_PICTURE_OPTIONS;
  for (CsPictureField field = 0; field < CS_N_PICTURE_FIELDS; field++)
    {
      if (self->texts[field] == NULL && !self->flags[field])
        continue;
      if (self->output == NULL)
        return cs_fail (error, CS_ERROR_USAGE, _ ("--%s describes a picture; give -o FILE"),
                        cs_picture_field_get_name (field));
      if ((fields & CS_FIELD (field)) == 0)
        return refuse (field, fields, error);
      if (!cs_picture_options_set (&self->options, field, self->texts[field], error))
        return blame (field, error);
    }
  return self->output == NULL
         || (check (self, NULL, error) && cs_chart_check_export_path (self->output, error));
}

gboolean
cs_picture_arguments_draw (const CsPictureArguments *self,
                           CsChart *chart,
                           CsProgress *progress,
                           GError **error)
{
  const CsPictureOffer offer = cs_chart_get_offer (chart);
  g_autoptr (CsChart) adapted =
    check (self, &offer, error) ? cs_chart_adapt (chart, &self->options, progress, error) : NULL;

  return adapted != NULL && cs_chart_export (adapted, self->output, &self->options, error);
}
