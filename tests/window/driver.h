#pragma once

#include "widgets.h"

G_BEGIN_DECLS

typedef struct
{
  GtkWidget *window;
} Fixture;

typedef void (*WindowTest) (Fixture *fixture, gconstpointer data);

/* Call first: it starts the application, which lasts as long as the test program. */
void start_application (int *argc, char ***argv);

/* @test gets an empty window of its own. */
void add_window_test (const char *name, WindowTest test);

/* The example's folder, or for a @name the file in it. */
char *dup_example_path (const char *name);

void start_opening (const Fixture *fixture, const char *path);

/* Returns when no tab is loading, and the result is drawn. */
void open_and_wait (const Fixture *fixture, const char *path);

G_END_DECLS
