#include "remote/cs-served-object.h"

/* Sources wrap one another, and so use the stack. */
#define MOST_BASES 16

struct _CsServedObject
{
  guint32 id;
  const CsRemoteStep *step;
  GVariant *arguments;
  GPtrArray *bases; /* of CsServedObject, each before the one that is made from it */

  GMutex lock;
  gpointer made; /* atomic */
};

static void
clear_object (gpointer data)
{
  CsServedObject *self = data;

  g_clear_object (&self->made);
  g_variant_unref (self->arguments);
  g_ptr_array_unref (self->bases);
  g_mutex_clear (&self->lock);
}

CsServedObject *
cs_served_object_ref (CsServedObject *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
cs_served_object_unref (CsServedObject *self)
{
  g_atomic_rc_box_release_full (self, clear_object);
}

CsServedObject *
cs_served_object_new (guint32 id,
                      CsServedObject *base,
                      const CsRemoteStep *step,
                      GVariant *arguments)
{
  CsServedObject *self;

  if (!g_variant_is_of_type (arguments, G_VARIANT_TYPE (step->arguments_type))
      || (base == NULL) != (step->get_base_type == NULL)
      || (base != NULL && base->bases->len >= MOST_BASES))
    return NULL;

  self = g_atomic_rc_box_new0 (CsServedObject);
  *self =
    (CsServedObject){ id, step, g_variant_ref (arguments),
                      g_ptr_array_new_with_free_func ((GDestroyNotify) cs_served_object_unref) };
  g_mutex_init (&self->lock);
  for (guint i = 0; base != NULL && i <= base->bases->len; i++)
    g_ptr_array_add (self->bases,
                     cs_served_object_ref (i < base->bases->len ? base->bases->pdata[i] : base));
  return self;
}

static CsServedObject *
get_link (CsServedObject *self, guint position)
{
  return position < self->bases->len ? self->bases->pdata[position] : self;
}

static gboolean
check_type (gpointer object, GType type, GError **error)
{
  return G_TYPE_CHECK_INSTANCE_TYPE (object, type) || cs_fail_as_malformed (error);
}

/* After a failure, such as a cancelled call, the next call tries again. */
static gpointer
make (CsServedObject *self, gpointer base, CsProgress *progress, GError **error)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);

  if (self->made == NULL
      && (base == NULL || check_type (base, self->step->get_base_type (), error)))
    g_atomic_pointer_set (&self->made, self->step->make (base, self->arguments, progress, error));
  return self->made;
}

gpointer
cs_served_object_get (CsServedObject *self, GType type, CsProgress *progress, GError **error)
{
  gpointer object = NULL;

  for (guint i = 0; i <= self->bases->len; i++)
    if ((object = make (get_link (self, i), object, progress, error)) == NULL)
      return NULL;
  return check_type (object, type, error) ? object : NULL;
}

GVariant *
cs_served_object_list_warnings (CsServedObject *self)
{
  GVariantBuilder list;

  g_variant_builder_init (&list, G_VARIANT_TYPE ("a(uus)"));
  for (guint i = 0; self != NULL && i <= self->bases->len; i++)
    {
      CsServedObject *link = get_link (self, i);
      gpointer made = g_atomic_pointer_get (&link->made);
      g_autoptr (CsWarnings) warnings =
        made != NULL && link->step->dup_warnings != NULL ? link->step->dup_warnings (made) : NULL;
      const CsWarning *warning;

      for (guint j = 0; warnings != NULL && (warning = cs_warnings_get (warnings, j)) != NULL; j++)
        g_variant_builder_add (&list, "(uus)", link->id, warning->flags, warning->message);
    }
  return g_variant_builder_end (&list);
}
