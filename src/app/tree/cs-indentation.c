#include "app/tree/cs-indentation.h"
#include "app/state/cs-object.h"

#define WIDEST_STEP 14
#define NARROWEST_PROPORTIONAL_STEP 10
#define NARROWEST_STEP 2
#define ROOM_FOR_NAME 230

struct _CsIndentation
{
  GObject parent_instance;

  GtkBitset *depths; /* those that take a step */
  int step;
};

G_DEFINE_FINAL_TYPE (CsIndentation, cs_indentation, G_TYPE_OBJECT)

static void
cs_indentation_finalize (GObject *object)
{
  g_clear_pointer (&CS_INDENTATION (object)->depths, gtk_bitset_unref);

  G_OBJECT_CLASS (cs_indentation_parent_class)->finalize (object);
}

static void
cs_indentation_class_init (CsIndentationClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_indentation_finalize;

  cs_class_add_signal (klass, "changed", G_TYPE_NONE);
}

static void
cs_indentation_init (CsIndentation *self)
{
  self->depths = gtk_bitset_new_empty ();
}

CsIndentation *
cs_indentation_new (void)
{
  return g_object_new (CS_TYPE_INDENTATION, NULL);
}

void
cs_indentation_fit (CsIndentation *self,
                    const CsListing *listing,
                    guint first,
                    guint end,
                    int width)
{
  const int room = MAX (width - ROOM_FOR_NAME, width / 4);
  g_autoptr (GtkBitset) depths = gtk_bitset_new_empty ();
  guint deepest;
  int n_steps;
  int step;

  for (guint position = first; position < end; position++)
    gtk_bitset_add (depths, cs_listing_get (listing, position).depth);

  deepest = gtk_bitset_get_maximum (depths);
  if (deepest <= (guint) room / NARROWEST_PROPORTIONAL_STEP)
    gtk_bitset_add_range_closed (depths, 0, deepest);

  n_steps = (int) gtk_bitset_get_size (depths) - 1;
  step = CLAMP (room / MAX (n_steps, 1), NARROWEST_STEP, WIDEST_STEP);
  if (step == self->step && gtk_bitset_equals (depths, self->depths))
    return;

  gtk_bitset_unref (self->depths);
  self->depths = g_steal_pointer (&depths);
  self->step = step;
  g_signal_emit_by_name (self, "changed");
}

int
cs_indentation_get_offset (const CsIndentation *self, guint depth)
{
  if (depth == 0)
    return 0;
  return self->step * (int) gtk_bitset_get_size_in_range (self->depths, 0, depth - 1);
}
