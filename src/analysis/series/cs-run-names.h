#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A run's name, such as "lulesh.p27.size25.r1", contains parameters. Each is a word and a
 * number. */

/* The name of the profile at @path. For a file with a standard name, that is its folder's name. */
char *cs_run_dup_name (const char *path);

/* The value of @parameter in @name, or NaN if there is none. */
double cs_run_name_get_parameter (const char *name, const char *parameter);

/* The names of the parameters that follow a dot, as Extra-P writes them, except the repetition
 * "r". */
GStrv cs_run_name_list_parameters (const char *name);

G_END_DECLS
