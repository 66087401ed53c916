#pragma once

#include "report/colors/cs-procedure-colors.h"

G_BEGIN_DECLS

#define CS_COLORS_KEY "procedure-colors"

/* The stored overrides, as an array of CsColorOverride. */
GPtrArray *cs_color_settings_load (GSettings *settings);

/* Stores a color. A new pattern goes first, and a known one keeps its place. */
void cs_color_settings_set (GSettings *settings, const char *pattern, CsColor color);
void cs_color_settings_remove (GSettings *settings, const char *pattern);

G_END_DECLS
