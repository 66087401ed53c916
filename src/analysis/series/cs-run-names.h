#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A run's name, such as "lulesh.p27.size25.r1", has parameters: each a word and a number. */

/* The name of the profile at @path, which for a file of the usual name is that of its folder. */
char *cs_run_dup_name (const char *path);

/* NaN if it has none such. */
double cs_run_name_get_parameter (const char *name, const char *parameter);

/* The names of those that follow a dot, as Extra-P writes them, but for the repetition "r". */
GStrv cs_run_name_list_parameters (const char *name);

G_END_DECLS
